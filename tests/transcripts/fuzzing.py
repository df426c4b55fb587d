"""Damages the samples at random. For a long run: python -m tests.transcripts.fuzzing ROUNDS"""

import gzip
import json
import random
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.transcripts.records import claude_session, codex_session, lines
from tests.transcripts.samples import SAMPLES
from tracker.transcripts import UnreadableTranscript, read
from tracker.transcripts.report import describe

SEEDS = [*SAMPLES.values(), *[lines(claude_session()), lines(codex_session())] * 4]
ODD_VALUES = (
    None,
    True,
    -1,
    1e300,
    10**30,
    "",
    "\ud800",
    "\0",
    "user",
    "x " * 3000,
    [],
    [None],
    [[]],
    {},
    {"type": {}},
)


def with_odd_values(value, rng):
    if rng.random() < 0.04:
        return rng.choice(ODD_VALUES)
    if isinstance(value, dict):
        return {key: with_odd_values(item, rng) for key, item in value.items() if rng.random() > 0.02}
    return [with_odd_values(item, rng) for item in value] if isinstance(value, list) else value


def damaged(text, rng):
    if text[0] in "[{" and rng.random() < 0.7:
        values = text.splitlines() if "}\n{" in text else [text]
        return "".join(json.dumps(with_odd_values(json.loads(value), rng)) + "\n" for value in values).encode()
    raw = bytearray(gzip.compress(text.encode()) if rng.random() < 0.1 else text.encode())
    for _ in range(rng.randint(1, 5)):
        start, other = rng.randrange(len(raw) + 1), rng.randrange(len(raw) + 1)
        raw[start : start + rng.choice((0, 1, 30, 999))] = rng.choice((rng.randbytes(2), raw[other : other + 40], b""))
    return bytes(raw)


def fuzz(path, rounds):
    """Returns how many files could be read. Anything but a clean refusal or a storable result raises."""
    readable = 0
    for seed in range(rounds):
        rng = random.Random(seed)
        content, cursor = damaged(rng.choice(SEEDS), rng), None
        with suppress(UnreadableTranscript):
            for end in (rng.randrange(len(content) + 1), len(content)):
                path.write_bytes(content[:end])
                reading = read(path, cursor)
                cursor = json.loads(json.dumps(reading.cursor, ensure_ascii=False, allow_nan=False).encode())
                report = describe(path, reading, 300)
                assert all(message["text"].encode() and message["line"] > 0 for message in report["messages"])
            readable += 1
    return readable


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(fuzz(Path(folder, "file"), int(sys.argv[1])), "readable, no crash")
