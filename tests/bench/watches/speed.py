"""What predicates cost: a preview against `check`, and a first capture with 50 of them against one with none.

    python -m tests.bench.watches.speed [DATA] [--conversations 1000] [--megabytes 300]

With DATA, the conversations are copies of its histories; otherwise they are generated. Times are CPU seconds.
"""

import argparse
import gzip
import json
import re
import resource
import tempfile
from itertools import cycle, islice
from pathlib import Path

from tests.bench.capture import Installation
from tests.bench.generate_transcripts import MESSAGES_PER_FILE, generate

ROUNDS = 3
BRANCH = {"when": {"run": ["git commit"], "not": {"skill": ["release"]}}, "broken_if": {"branch": ["main", "master"]}}
SET_UP = """
import json
from tracker import issues, watches
from tracker.skills import memory_skill
for number, predicate in enumerate(json.loads({!r})):
    issue = issues.open_issue(memory_skill(None), title=f"Rule {{number}}", what_to_change="", actor="bench")
    watches.accept(issue, predicate, actor="bench")
    issues.mark_saved(issue, actor="bench")
"""


def fifty_predicates():
    """Each applies to every conversation. Real ones are mostly of one project, and cost less."""
    commands = ["git commit", "git push", "gh pr create", "npm publish", "git merge", "git tag", "make", "pytest"]
    endings = ["py", "ts", "md", "go", "json", "tsx"]
    forbidden = ["git stash", "npm install", "pip install", "git push --force", "rm -rf", "sudo", "gh pr merge", "yarn"]
    return [
        *({**BRANCH, "when": {"run": [command]}} for command in commands),
        *({"when": {"run": [command]}, "unless_earlier": {"run": ["pytest", "npm test"]}} for command in commands),
        *({"broken_if": {"run": [command]}} for command in forbidden),
        *({"when": {"run": [command, "pnpm", "uv"]}, "broken_if": {"run": [command]}} for command in forbidden),
        *({"when": {"write": [f"**/*.{end}"]}, "broken_if": {"text": [r"\bTODO\b"]}} for end in endings),
        *({"when": {"write": [f"**/*.{end}"]}, "broken_if": {"lines_over": 300}} for end in endings),
        *(
            {"when": {"end": True}, "since": {"write": [f"**/*.{end}"]}, "unless_earlier": {"run": ["make test"]}}
            for end in endings
        ),
    ]


def copy_histories(data, folder, count):
    """Each round of copies gets its own ids and year, so that it is not taken for a copy."""
    files = sorted((data / "histories").glob("*/transcripts/*.jsonl.gz"))
    folder.mkdir()
    for number, file in enumerate(islice(cycle(files), count)):
        text, turn = gzip.decompress(file.read_bytes()).decode(), number // len(files)
        text = re.sub(r"\b[0-9a-f]{2}(?=[0-9a-f]{6}-[0-9a-f]{4}-)", f"{turn:02x}", text)
        text = text.replace('"timestamp":"2026-', f'"timestamp":"{2026 - 4 * turn}-').replace("toolu_", f"toolu_{turn}")
        (folder / f"{number}.jsonl").write_text(text, encoding="utf-8")


def timed(user, *arguments):
    """CPU seconds, peak megabytes and output."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    _, peak, output = user.run(*map(str, arguments))
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, peak, output


def first_capture(user, chats, predicates):
    user.reset()
    user.run("shell", "-c", SET_UP.format(json.dumps(predicates)))
    return timed(user, "capture", chats, "--no-judge", "--json")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--conversations", type=int, default=1000)
    parser.add_argument("--megabytes", type=float, default=300, help="of generated transcripts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        user = Installation(Path(folder))
        chats, file = user.home / "chats", user.home / "branch.json"
        file.write_text(json.dumps(BRANCH))
        if options.data:
            copy_histories(options.data, chats, options.conversations)
        else:
            generate(chats, options.megabytes, options.conversations * MESSAGES_PER_FILE)
        # In turns, and the least of each, since other work on the machine only ever adds time.
        captures = [[first_capture(user, chats, each) for each in ([], fifty_predicates())] for _ in range(ROUNDS)]
        (without, _, _), (seconds, peak, output) = map(min, zip(*captures, strict=True))
        print(f"{json.loads(output)['conversations']:,} conversations")
        print(
            f"capture: {without:.1f} s, with predicates {seconds:.1f} s ({seconds / without - 1:+.0%}), {peak:.0f} MB"
        )
        rounds = [(timed(user, "check")[0], timed(user, "watch", "--try", file, "--json")[0]) for _ in range(3)]
        check, preview = map(min, zip(*rounds, strict=True))
        print(f"preview: {preview:.2f} s, check {check:.2f} s, ratio {preview / check:.2f}")


if __name__ == "__main__":
    main()
