"""What a large library of skills costs a capture: when none of them has changed, and when all have moved.

python -m tests.bench.skills [SKILLS_FOLDER] [--unchanged 1 200 2000] [--moved 100 1000]

Each skill is made of paragraphs from the SKILL.md files under the folder, or without one of made-up words.
Times are CPU seconds, and include starting Python.
"""

import argparse
import json
import random
import resource
import tempfile
from pathlib import Path

from tests.bench.capture import Installation


def paragraphs(folder):
    if folder:
        texts = (path.read_text("utf-8", "replace") for path in sorted(folder.rglob("SKILL.md")))
        return [part for text in texts for part in text.split("\n\n")[1:] if len(part) > 60 and "```" not in part]
    rng = random.Random(0)
    words = ["".join(rng.choices("bcdfglmnprst", k=3)) + rng.choice(["ate", "ion", "er"]) for _ in range(5000)]
    return [" ".join(rng.choices(words, k=30)) + "." for _ in range(3000)]


def write_library(folder, count, parts):
    rng = random.Random(count)
    for number in range(count):
        description = json.dumps(" ".join(rng.choice(parts).split()[:30]))
        (own := folder / f"skill-{number}").mkdir(parents=True)
        body = "\n\n".join(rng.choices(parts, k=25))
        (own / "SKILL.md").write_text(f"---\nname: skill-{number}\ndescription: {description}\n---\n\n{body}\n")


def correct(home, number):
    message = {"role": "user", "content": f"remember: always add dependencies with pnpm {number}, never with npm"}
    record = {"type": "user", "sessionId": f"chat-{number}", "uuid": f"turn-{number}", "cwd": str(home / "shop")}
    (folder := home / ".claude/projects/shop").mkdir(parents=True, exist_ok=True)
    (folder / f"chat-{number}.jsonl").write_text(json.dumps(record | {"message": message}) + "\n")


def cpu_seconds(installation, *arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    installation.run("capture", *arguments)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--unchanged", nargs="*", type=int, default=[1, 200, 2000])
    parser.add_argument("--moved", nargs="*", type=int, default=[100, 1000])
    options = parser.parse_args()
    parts = paragraphs(options.folder)
    for count, moves in [*((count, False) for count in options.unchanged), *((count, True) for count in options.moved)]:
        with tempfile.TemporaryDirectory() as folder:
            installation = Installation(home := Path(folder))
            write_library(library := home / ".claude/skills/library", count, parts)
            installation.run("capture")
            if moves:
                library.rename(library.with_name("moved"))
                print(f"Capture after moving {count:,} skills: {cpu_seconds(installation):.1f} s")
            else:
                correct(home, 1)
                print(f"Capture one correction with {count:,} unchanged skills: {cpu_seconds(installation):.1f} s")


if __name__ == "__main__":
    main()
