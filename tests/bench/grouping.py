"""Does grouping grow in step with the messages? python -m tests.bench.grouping DATA [--sizes 5000 50000]

Real messages are drawn again and again, each time with a third of their words swapped for others, so that most
wordings are new. Times are CPU seconds of grouping alone. A wording is embedded at most once, so the embeddings are
counted, and stood in for by sums of random word vectors.
"""

import argparse
import os
import random
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np

from tracker.lib.batches import batches
from tracker.wording import embedding
from training.messages import read_rows

MESSAGES_A_CONVERSATION = 10


@cache
def word_vector(word):
    return np.random.default_rng(list(word.encode())).standard_normal(embedding.DIMENSIONS, dtype=np.float32)


def stand_in(texts):
    rows = np.array([sum(map(word_vector, text.lower().split() or ["."])) for text in texts])
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def quotes(said, count):
    from tracker.models import Quote

    chance = random.Random(0)
    vocabulary = [word for message in said for saying in message for word in saying.part.split()]
    for number in range(count):
        for index, saying in enumerate(chance.choice(said)):
            text = " ".join(chance.choice(vocabulary) if chance.random() < 1 / 3 else w for w in saying.part.split())
            occasion = str(number // MESSAGES_A_CONVERSATION)
            yield Quote(key=f"{number}.{index}", text=text, occasion=occasion, score=saying.score, order=saying.order)


def measure(said, count):
    from tracker.repeats.pool import Pool

    pool, seconds, sentences = Pool(), 0.0, 0
    for batch in batches(quotes(said, count), 1_500):
        start = time.process_time()
        pool.add(batch)
        seconds, sentences = seconds + time.process_time() - start, sentences + len(batch)
    work = f"{sentences:,} sentences, {len(pool.grouper.embedder.unstored):,} embedded"
    print(f"{count:,} messages: {seconds:.1f} s, {1000 * seconds / count:.2f} ms each ({work})", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="holds messages.jsonl")
    parser.add_argument("--sizes", type=int, nargs="+", default=[5_000, 50_000])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CORRECTIONLOOP_HOME=folder, CORRECTIONLOOP_ENV_FILES="", DATABASE_URL="", SUPABASE_DB_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "correctionloop.settings"
        import django

        django.setup()
        from tracker.repeats.reading import sayings
        from tracker.storage.schema import ensure_ready

        ensure_ready()
        embedding.embed = stand_in
        rows = read_rows(options.data / "messages.jsonl")
        said = [[each for each in sayings(row["text"], 0.05) if not each.talk] for row in rows]
        for count in options.sizes:
            measure(said, count)


if __name__ == "__main__":
    main()
