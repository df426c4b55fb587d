"""Two lines in the user's crontab."""

import shlex
import shutil
from functools import partial

from tracker.agents.install.plan import Plan, Step, shown_diff
from tracker.agents.install.schedule.jobs import ScheduledRun, call, require
from tracker.lib.errors import Refusal
from tracker.lib.text import one_line
from tracker.skillfiles.editing.diffs import lines_of

MARK = "# correctionloop:schedule"


def is_available() -> bool:
    return shutil.which("crontab") is not None


def install(jobs: list[ScheduledRun]) -> Plan:
    notes = ["cron skips a job while the machine sleeps; the morning job makes up for a missed capture."]
    if not is_available():
        notes = ["No `crontab` program was found: install cron, or give these lines to a scheduler of your own."]
    return Plan(_rewrite([_line(job) for job in jobs], "set two lines in your crontab"), notes)


def remove() -> list[Step]:
    return _rewrite([], "take our lines out of your crontab")


def _line(job: ScheduledRun) -> str:
    # cron reads a bare % as a line break. Outside the quotes, `\%` means the same to cron and to the shell.
    command = " ".join("\\%".join(map(shlex.quote, part.split("%"))) for part in job.command)
    return f"{job.at.minute} {job.at.hour} * * * {command} {MARK}\n"


def _rewrite(ours: list[str], summary: str) -> list[Step]:
    before = _current()
    lines = lines_of(before)
    if [line for line in lines if line.rstrip().endswith(MARK)] == ours:
        return []
    theirs = "".join(line.removesuffix("\n") + "\n" for line in lines if not line.rstrip().endswith(MARK))
    after = theirs + "".join(ours)
    if not is_available():
        return [Step(summary, partial(_refuse, after), after)]
    return [Step(summary, partial(require, "crontab", "-", stdin=after), shown_diff(before, after, "crontab"))]


def _current() -> str:
    if not is_available():
        return ""
    listed = call("crontab", "-l")
    if listed.returncode == 0:
        return listed.stdout
    # Any other failure must not pass for an empty crontab, which we would then write over the real one.
    if listed.stderr.strip() and not any(words in listed.stderr.lower() for words in ("no crontab", "no such file")):
        raise Refusal(f"Your crontab cannot be read: {one_line(listed.stderr)}")
    return ""


def _refuse(lines: str) -> None:
    raise Refusal(f"No scheduler was found. Install cron, or have a scheduler of your own run these:\n{lines.strip()}")
