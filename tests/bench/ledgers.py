"""How near the number of entries read from each file comes to the number that a reader counted.

    python -m tests.bench.ledgers DATA_FOLDER

DATA_FOLDER/ledgers holds the files, and expected.tsv with the columns `file` and `entries`.
"""

import csv
import os
import sys
import time
from pathlib import Path

import django

TOLERANCE = 0.2


def main(data):
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "correctionloop.settings")
    django.setup()
    from audit.ledgers.reading.files import read_file

    folder = data / "ledgers"
    with (folder / "expected.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    near = exact = 0
    started = time.process_time()
    for row in rows:
        found, expected = len(read_file(folder / row["file"]).entries), int(row["entries"])
        is_near = abs(found - expected) <= TOLERANCE * expected
        near, exact = near + is_near, exact + (found == expected)
        print(f"{found:>4} of {expected:>4}  {'    ' if is_near else 'MISS'}  {row['file']}")
    seconds = time.process_time() - started
    print(f"{near} of {len(rows)} within {TOLERANCE:.0%}, {exact} exact, in {seconds:.2f} s of CPU")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
