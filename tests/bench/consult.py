"""How often `suggest` finds a rule from another wording of it, and what it costs among many issues.

    python -m tests.bench.consult DATA_FOLDER [--issues 100000]

DATA_FOLDER holds dedupe.jsonl (pairs of wordings) and messages.jsonl (texts to fill the tracker with).
"""

import argparse
import json
import os
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import django


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def report_finding(pairs, skill):
    """One wording of every pair is an issue, and the other wording of a same-rule pair is the query."""
    from tracker.agents.consult import suggest
    from tracker.models import Issue

    filed = [Issue.objects.create(skill=skill, title=pair["b"]) for pair in pairs]
    asked = [(issue.pk, suggest(pair["a"])) for issue, pair in zip(filed, pairs, strict=True) if pair["same"]]
    first = sum(bool(found) and found[0].id == wanted for wanted, found in asked)
    listed = sum(wanted in [each.id for each in found] for wanted, found in asked)
    print(f"{len(asked)} rewordings among {len(filed)} issues: {first} found first, {listed} among the five listed")


def report_cost(texts, skill, total):
    from tracker.agents.consult import suggest
    from tracker.models import Issue

    rows = (Issue(skill=skill, title=text[:80], what_to_change=text[:400]) for text in islice(cycle(texts), total))
    Issue.objects.bulk_create(rows, batch_size=500)
    start = time.process_time()
    suggest("npm error ERESOLVE unable to resolve dependency tree while installing the test runner")
    print(f"one query among {Issue.objects.count():,} issues: {time.process_time() - start:.1f} s of CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--issues", type=int, default=100_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CORRECTIONLOOP_HOME=folder, DATABASE_URL=f"sqlite:///{folder}/bench.sqlite3")
        os.environ["DJANGO_SETTINGS_MODULE"] = "correctionloop.settings"
        django.setup()
        from tracker.models import Skill
        from tracker.storage.schema import ensure_ready

        ensure_ready()
        skill = Skill.objects.create(skill_name="bench")
        report_finding(read_lines(arguments.data / "dedupe.jsonl"), skill)
        report_cost([row["text"] for row in read_lines(arguments.data / "messages.jsonl")], skill, arguments.issues)


if __name__ == "__main__":
    main()
