"""Runs the predicates of histories/watches.jsonl over those histories, and compares each conversation's outcome.

python -m tests.bench.predicates DATA_FOLDER [--show]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tracker import transcripts
from tracker.actions.history import actions_in
from tracker.actions.packing import Packed
from tracker.predicates import Actions, evaluate, parse


def read_history(history, home):
    """Each conversation's actions as they come back from storage, with the bytes read and stored."""
    subprocess.run([sys.executable, history.parent / "lay_out.py", history, home], check=True, capture_output=True)
    logs, sizes = {}, Counter()
    for path in transcripts.candidate_files(home / ".claude" / "projects"):
        sizes["transcripts"] += path.stat().st_size
        for transcript in transcripts.read(path, include_headless=True).transcripts:
            packed = Packed.of(actions_in(transcript)[0])
            sizes["log"] += len(packed.log)
            sizes["texts"] += len(packed.texts)
            logs[path.stem] = Actions(packed.actions())
    return logs, sizes


def compare(watch, logs, show):
    predicate, agreed, compared = parse(watch["predicate"]), 0, 0
    for name, actions in logs.items():
        ours, theirs = evaluate(predicate, actions), watch["outcomes"].get(name)
        if ours.outcome or theirs:
            compared += 1
            agreed += ours.outcome == theirs
            if show and ours.outcome != theirs:
                print(f"    {name[:8]} theirs {theirs}, ours {ours.outcome}: {ours.call[:90]}")
    print(f"  {watch['rule']}: {agreed} of {compared} ({agreed / compared:.0%})")
    return Counter(agreed=agreed, compared=compared)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--show", action="store_true", help="list each disagreement")
    options = parser.parse_args()
    folder = options.data.resolve() / "histories"
    watches = [json.loads(line) for line in (folder / "watches.jsonl").read_text().splitlines()]
    total = Counter()
    for name in dict.fromkeys(watch["history"] for watch in watches):
        with tempfile.TemporaryDirectory() as home:
            began = time.process_time()
            logs, sizes = read_history(folder / name, Path(home).resolve())
        shares = {part: sizes[part] / sizes["transcripts"] for part in ("log", "texts")}
        print(
            f"{name}: {sum(map(len, logs.values())):,} actions in {time.process_time() - began:.1f} s;"
            f" the log is {shares['log']:.1%} of the transcripts, and written text {shares['texts']:.1%}"
        )
        total += sum((compare(watch, logs, options.show) for watch in watches if watch["history"] == name), Counter())
    print(f"In all: {total['agreed']} of {total['compared']} ({total['agreed'] / total['compared']:.1%})")


if __name__ == "__main__":
    main()
