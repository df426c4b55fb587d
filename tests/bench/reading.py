"""Reading speed on one core, as a share of `json.loads` on every line; and how many known messages are found.

    python -m tests.bench.reading [DATA_FOLDER] [--megabytes 500]

DATA_FOLDER holds transcripts/real/, with human-messages.jsonl listing the messages in those files.
"""

import argparse
import json
import resource
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from tests.bench.generate_transcripts import generate
from tracker.lib.text import one_line
from tracker.transcripts import read


def parse_every_line(path):
    with path.open("rb") as file:
        for line in file:
            json.loads(line)


def cpu_seconds(work, path):
    start = time.process_time()
    work(path)
    return time.process_time() - start


def compare(label, paths, rounds=3):
    """The two take turns file by file, so that a busy machine slows both alike."""
    baseline = ours = 0.0
    for path in paths:
        times = [(cpu_seconds(parse_every_line, path), cpu_seconds(read, path)) for _ in range(rounds)]
        baseline += min(first for first, _ in times)
        ours += min(second for _, second in times)
    size = sum(path.stat().st_size for path in paths) / 1e6
    print(f"{label}: {size:,.0f} MB, baseline {baseline:.2f} s, reading {ours:.2f} s, ratio {ours / baseline:.2f}")


def report_recall(data):
    expected = defaultdict(list)
    for line in (data / "transcripts/real/human-messages.jsonl").read_text(encoding="utf-8").splitlines():
        entry = json.loads(line)
        expected[entry["file"]].append(one_line(entry["starts"]))
    missed = beyond = 0
    for name, openings in expected.items():
        found = [one_line(message.text) for each in read(data / name).transcripts for message in each.messages]
        for opening in openings:
            if match := next((text for text in found if text.startswith(opening)), None):
                found.remove(match)
            else:
                missed += 1
                print(f"  missed in {name}: {opening}")
        beyond += len(found)
    total = sum(map(len, expected.values()))
    print(f"found {total - missed} of {total} listed messages ({1 - missed / total:.1%}), and {beyond} beyond them")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--megabytes", type=float, default=500)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        compare("generated", generate(folder, arguments.megabytes))
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    if arguments.data:
        compare("real, long tool text cut", sorted(arguments.data.glob("transcripts/real/*/*.jsonl")))
        report_recall(arguments.data)


if __name__ == "__main__":
    main()
