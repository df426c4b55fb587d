"""Does grouping grow in step with the messages? python -m tests.bench.grouping DATA [--sizes 5000 50000]

Real messages are drawn again and again, each time with a third of their words swapped for others, so that most
wordings are new. Times are CPU seconds from stored messages to stored cards. A wording is embedded at most once, so the
embeddings are counted, and stood in for by sums of random word vectors.
"""

import argparse
import os
import random
import re
import tempfile
import time
from datetime import timedelta
from functools import cache, partial
from pathlib import Path

import numpy as np
from django.db import transaction
from django.utils import timezone

from correctionloop.garbage import collect_seldom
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


def store_messages(texts, count):
    from tracker.models import Conversation, Message
    from tracker.models.inserting import insert_all

    chance, start = random.Random(0), timezone.now()
    vocabulary = [word for text in texts for word in text.split() if word.isalpha()]

    def swapped(word):
        return chance.choice(vocabulary) if chance.random() < 1 / 3 else word[0]

    for numbers in batches(range(count), MESSAGES_A_CONVERSATION):
        key = str(numbers[0])
        shared = {"conversation": Conversation.objects.create(key=key, occasion=key), "score": 0.05}
        said = {number: re.sub(r"[A-Za-z]+", swapped, chance.choice(texts)[:2000]) for number in numbers}
        insert_all(
            [Message(key=str(n), text=text, said_at=start - timedelta(minutes=n), **shared) for n, text in said.items()]
        )


def measure(texts, count):
    from tracker.models import Message, Quote
    from tracker.repeats.gathering import Gatherer

    with transaction.atomic():
        store_messages(texts, count)
        start = time.process_time()
        Gatherer().gather(Message.objects.all())
        seconds = time.process_time() - start
        work = f"{Quote.objects.count():,} sentences, {Quote.objects.exclude(vector=None).count():,} embedded"
        transaction.set_rollback(True)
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
        collect_seldom()
        from tracker.storage.schema import ensure_ready

        ensure_ready()
        embedding.begin_embedding = lambda texts: partial(stand_in, texts)
        texts = [row["text"] for row in read_rows(options.data / "messages.jsonl")]
        for count in options.sizes:
            measure(texts, count)


if __name__ == "__main__":
    main()
