"""Whole captures, as a user runs them, against `json.loads` on every line of the same generated transcripts.

python -m tests.bench.capture [DATA] [--megabytes 530] [--files 10000]

With DATA, the messages are real ones from its messages.jsonl, seven a megabyte, and the skills one of its libraries.

Times are wall-clock and include starting Python. The database is created beforehand. Memory is read from Linux's /proc.
"""

import argparse
import json
import os
import resource
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

from correctionloop.home import own_command
from tests.bench.generate_transcripts import generate
from tests.bench.reading import parse_every_line
from training.messages import read_rows

TOPICS = "commits changelog dependencies tests releases reviews migrations docs styling deploys".split()  # noqa: SIM905


class Installation:
    def __init__(self, home):
        cache = os.environ.get("HF_HOME", Path.home() / ".cache" / "huggingface")
        kept = {name: value for name, value in os.environ.items() if name.startswith(("PATH", "HF_", "SSL_"))}
        self.home, self.data = home, home / "data"
        self.environment = kept | {"HOME": str(home), "HF_HOME": str(cache), "CORRECTIONLOOP_HOME": str(self.data)}
        self.environment["CORRECTIONLOOP_ENV_FILES"] = ""
        for topic in TOPICS:
            (folder := home / ".claude" / "skills" / topic).mkdir(parents=True)
            (folder / "SKILL.md").write_text(f"---\nname: {topic}\ndescription: How we do {topic}.\n---\n")

    def reset(self):
        shutil.rmtree(self.data, ignore_errors=True)
        self.run("migrate")

    def has_cards(self):
        try:
            with closing(sqlite3.connect(f"file:{next(self.data.glob('*.sqlite3'))}?mode=ro", uri=True)) as database:
                return bool(database.execute("SELECT 1 FROM tracker_repeat WHERE state = 'waiting'").fetchone())
        except (StopIteration, sqlite3.Error):
            return False

    def run(self, *arguments):
        """Seconds, the peak megabytes of all its processes together, and the output."""
        with tempfile.TemporaryFile() as output:
            start = time.perf_counter()
            child = subprocess.Popen(own_command(*arguments), env=self.environment, stdout=output)
            peak, self.first_card = 0, None
            while child.poll() is None:
                peak = max(peak, resident_megabytes(child.pid))
                if self.first_card is None and self.has_cards():
                    self.first_card = time.perf_counter() - start
                time.sleep(0.1)
            seconds = time.perf_counter() - start
            if child.returncode:
                raise SystemExit(f"{' '.join(arguments)} failed")
            output.seek(0)
            return seconds, peak, output.read()


def resident_megabytes(pid):
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6 + sum(map(resident_megabytes, children))


def baseline_seconds(paths):
    """CPU time, which other work on the machine does not lengthen."""
    start = time.process_time()
    for path in paths:
        parse_every_line(path)
    return time.process_time() - start


def children_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def first_captures(user, megabytes, data):
    real = read_rows(data / "messages.jsonl")[: round(7 * megabytes)] if data else ()
    paths = generate(user.home / "large", megabytes, len(real), real=real)
    if data:
        shutil.copytree(min((data / "skills").glob("*/")), user.home / ".claude" / "skills", dirs_exist_ok=True)
    print(f"{megabytes:,.0f} MB in {len(paths):,} files")
    for label, flags in (("without the judge", ["--no-judge"]), ("with the local judge", [])):
        user.reset()
        before, spent = baseline_seconds(paths), children_seconds()
        seconds, peak, output = user.run("capture", str(user.home / "large"), "--json", *flags)
        spent = children_seconds() - spent
        # A shared machine's speed drifts, so the baseline is taken on both sides of each capture.
        baseline = (before + baseline_seconds(paths)) / 2
        report = json.loads(output)
        found = f"{report['messages']:,} messages, {len(report['findings']):,} findings"
        times = (
            f"{seconds:.1f} s, baseline {baseline:.1f} s, ratio {seconds / baseline:.2f} (CPU {spent / baseline:.2f})"
        )
        first = f", first cards at {user.first_card / baseline:.2f}" if user.first_card else ""
        print(f"  {label}: {times}{first}, peak {peak:.0f} MB ({found})", flush=True)


def quiet_night(user, files):
    folder = user.home / ".claude" / "projects"
    for number in range(files):
        record = {"type": "user", "uuid": f"u{number}", "sessionId": f"s{number}", "cwd": f"/srv/app{number % 50}"}
        (path := folder / f"app{number % 50}" / f"s{number}.jsonl").parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(record | {"message": {"role": "user", "content": "run the tests"}}) + "\n")
    user.reset()
    user.run("capture")
    rounds = [(user.run("check")[0], user.run("capture")[0]) for _ in range(5)]
    check, night = map(min, zip(*rounds, strict=True))
    print(f"nothing new in {files:,} files: {night:.2f} s, check {check:.2f} s, ratio {night / check:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", nargs="?", type=Path, help="holds messages.jsonl and skills/")
    parser.add_argument("--megabytes", type=float, default=530, help="0 leaves the first captures out")
    parser.add_argument("--files", type=int, default=10_000, help="0 leaves the quiet night out")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        user = Installation(Path(folder))
        if arguments.megabytes:
            first_captures(user, arguments.megabytes, arguments.data)
        if arguments.files:
            quiet_night(user, arguments.files)


if __name__ == "__main__":
    main()
