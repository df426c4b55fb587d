"""What a ledger's row costs to import, at the usual size and ten times that, and how long another writer waits.

python -m tests.bench.ingest [ROWS]
"""

import json
import os
import sqlite3
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import django

STATUSES = ("open", "open", "watching", "resolved", "wont_fix")


def write_ledger(folder, size):
    path = folder / f"shop-{size}/.learnings/ledger.jsonl"
    path.parent.mkdir(parents=True)
    with path.open("w") as file:
        for n in range(size):
            row = {"summary": f"Check step {n} of {size} before a release", "pattern_key": f"release.{size}.{n}"}
            row |= {"details": "It was skipped, and the build broke. " * 4, "action": "Run the check first."}
            row |= {"status": STATUSES[n % 5], "recurrence": 1 + n % 3, "tasks": [f"#{n}"] * (n % 2)}
            print(json.dumps(row | {"first_seen": "2026-02-01T08:00:00Z"}), file=file)
    return path


def keep_writing(database, stop, waits):
    with closing(sqlite3.connect(database, timeout=600, isolation_level=None)) as other:
        while not stop.wait(0.2):
            started = time.monotonic()
            other.execute("BEGIN IMMEDIATE")
            other.execute("COMMIT")
            waits.append(time.monotonic() - started)


def main(folder, rows):
    os.environ.update(HOME=str(folder), CORRECTIONLOOP_HOME=str(folder / "data"), CORRECTIONLOOP_ENV_FILES="")
    os.environ.update(DJANGO_SETTINGS_MODULE="correctionloop.settings", DATABASE_URL="", SUPABASE_DB_URL="")
    django.setup()
    from audit.ledgers.ingest import ingest
    from tracker.storage.schema import ensure_ready

    ensure_ready()
    for size in (rows // 10, rows):
        path = write_ledger(folder, size)
        for label in ("first", "again"):
            stop, waits = threading.Event(), [0.0]
            writer = threading.Thread(target=keep_writing, args=(folder / "data/correctionloop.sqlite3", stop, waits))
            writer.start()
            started = time.process_time()
            try:
                ingest([path], actor="bench")
            finally:
                stop.set()
                writer.join()
            each = (time.process_time() - started) / size * 1000
            print(f"{size:>6,} rows, {label}: {each:.2f} ms of CPU a row; a writer waited {max(waits):.1f} s at most")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if len(sys.argv) > 1 else 5000)
