"""Does every skill in a folder come through draft, GO and undo intact?

    python -m tests.bench.editing DATA_FOLDER

Works on copies, in a data folder of its own. Each SKILL.md gets a row of hostile text and a row with a postmortem.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

HOSTILE = "a | b\n---\n!`touch x` ```! $ARGUMENTS $1 @~/.ssh/id <!-- → 日本語"


def faults(path, number):
    from tracker import apply, issues
    from tracker.lib.text import decode
    from tracker.skillfiles.editing.quoting import active_parts
    from tracker.skillfiles.parse import read_skill
    from tracker.skills import plan_skill, register_file

    before, parsed, skill = path.read_bytes(), read_skill(path), plan_skill(f"skill-{number}")
    register_file(skill, path)
    for kind in ("user", "reality"):
        issues.open_issue(skill, title=HOSTILE, what_to_change="", scenario="NEEDLE", kind=kind, actor="bench")
    proposal = apply.draft(skill, actor="bench", rows=True)
    apply.go(proposal, actor="bench")
    after = path.read_bytes()
    remaining = iter(after.splitlines())
    checks = {
        "a line was changed": all(line in remaining for line in before.splitlines()),
        "the frontmatter reads differently": read_skill(path).frontmatter == parsed.frontmatter,
        "something new runs on load": active_parts(decode(after)) == active_parts(decode(before)),
        "a row is not in a table": rendered(read_skill(path).body).count("<td>NEEDLE</td>") == 2,
    }
    apply.undo(proposal, actor="bench")
    checks["undo left a difference"] = path.read_bytes() == before and list(path.parent.iterdir()) == [path]
    return [fault for fault, holds in checks.items() if not holds]


def rendered(markdown):
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table").render(markdown)


def main(data):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(HOME=scratch, CORRECTIONLOOP_HOME=f"{scratch}/data", CORRECTIONLOOP_MODEL="none")
        os.environ.update(DJANGO_SETTINGS_MODULE="correctionloop.settings", DATABASE_URL=f"sqlite:///{scratch}/db")
        import django

        django.setup()
        from tracker.storage.schema import ensure_ready

        ensure_ready()
        originals, damaged = sorted(path for path in data.rglob("*") if path.name.lower() == "skill.md"), 0
        for number, original in enumerate(originals):
            copy = Path(scratch, "skills", str(number), original.name)
            copy.parent.mkdir(parents=True)
            shutil.copyfile(original, copy)
            if found := faults(copy, number):
                damaged += 1
                print(f"{original}: {', '.join(found)}")
    print(f"{len(originals) - damaged} of {len(originals)} skills came through intact")
    return bool(damaged)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
