"""Does the cost of a draft grow in line with its issues, and with its file?

    python -m tests.bench.drafting

Drafts with no model, in a data folder of its own, at a usual size and at ten times that. Times are CPU seconds of this
process and of git, without start-up, and include the report that `apply --json` prints.
"""

import os
import random
import tempfile
from pathlib import Path

# Issues, and lines of the file.
SIZES = [((60, 60), (600, 60)), ((10, 500), (10, 5000))]
WRITTEN, SAID = "{} each {} before the {} reaches a {}", "{} invoices as {}, with {} totals in {} currency"
VERBS = ("check", "sort", "name", "wrap", "log", "pin", "test", "trim", "cache", "index", "lint", "sign")


def sentence(rng, form):
    nouns = ("".join(rng.choices("bdfgklmnprst", k=3)) + rng.choice(("an", "or", "um")) for _ in range(3))
    return form.format(rng.choice(VERBS).title(), *nouns)


def seconds(*size):
    """In an empty database each time: a diagnosis would also read the files of the sizes before."""
    from django.db import transaction

    with transaction.atomic():
        spent = _seconds(*size)
        transaction.set_rollback(True)
    return spent


def _seconds(folder, kind, issue_count, line_count):
    from tracker import apply, issues
    from tracker.apply import report
    from tracker.skills import plan_skill, register_file

    rng, name = random.Random(0), f"{kind}-{issue_count}-{line_count}"
    path = folder / name / ("SKILL.md" if kind == "skill" else "CLAUDE.md")
    path.parent.mkdir()
    lines = (f"\n## Part {n}\n" if n % 20 == 0 else f"- {sentence(rng, WRITTEN)}." for n in range(line_count))
    path.write_text(f"---\nname: {name}\ndescription: Rules.\n---\n" + "\n".join(lines) + "\n")
    skill = plan_skill(name)
    skill.kind = kind
    skill.save()
    register_file(skill, path)
    for _ in range(issue_count):
        issues.open_issue(skill, title=sentence(rng, SAID), what_to_change="", actor="bench")
    start = sum(os.times()[:4])
    assert len(report.proposal_json(apply.draft(skill, actor="bench"))["issues"]) == issue_count
    return sum(os.times()[:4]) - start


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HOME=scratch, CORRECTIONLOOP_HOME=f"{scratch}/data", CORRECTIONLOOP_MODEL="none")
        os.environ.update(DJANGO_SETTINGS_MODULE="correctionloop.settings", DATABASE_URL=f"sqlite:///{scratch}/db")
        import django

        django.setup()
        from tracker.storage.schema import ensure_ready
        from tracker.wording.embedding import embed

        ensure_ready()
        seconds(Path(scratch), "skill", 1, 1)  # Pays for the imports.
        embed(["And this for loading the model."])
        for kind in ("skill", "memory"):
            for sizes in SIZES:
                usual, tenfold = (seconds(Path(scratch), kind, *size) for size in sizes)
                shown = " and ".join(f"{issues:,} issues on {lines:,} lines" for issues, lines in sizes)
                print(f"{kind:6} {shown}: {usual:.2f} and {tenfold:.2f} s ({tenfold / usual:.1f} times)")


if __name__ == "__main__":
    main()
