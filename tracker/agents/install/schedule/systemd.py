"""systemd user timers. `Persistent` runs one that was missed."""

import os
import re
from pathlib import Path

from tracker.agents.install.plan import Plan, Step, TextFile
from tracker.agents.install.schedule.jobs import JOB_NAMES, ScheduledRun, call, running

_SYSTEMCTL = ("systemctl", "--user")
_TIMERS = [f"correctionloop-{name}.timer" for name in JOB_NAMES]


def is_available() -> bool:
    """Containers and WSL often have the program and no user manager."""
    return call(*_SYSTEMCTL, "show-environment").returncode == 0


def install(jobs: list[ScheduledRun]) -> Plan:
    steps = []
    for job in jobs:
        for suffix, text in (("service", _service(job)), ("timer", _timer(job))):
            unit = _unit(job.name, suffix)
            steps += unit.write(text, f"write {unit.path}")
    steps += [running(*_SYSTEMCTL, "daemon-reload"), running(*_SYSTEMCTL, "enable", "--now", *_TIMERS)]
    return Plan(steps, ["The timers run while you are logged in; `loginctl enable-linger` lifts that limit."])


def remove() -> list[Step]:
    deletions = [step for name in JOB_NAMES for suffix in ("timer", "service") for step in _unit(name, suffix).delete()]
    if not deletions:
        return []
    stop = running(*_SYSTEMCTL, "disable", "--now", *_TIMERS, may_fail=True)
    return [stop, *deletions, running(*_SYSTEMCTL, "daemon-reload", may_fail=True)]


def _unit(name: str, suffix: str) -> TextFile:
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return TextFile(config / "systemd" / "user" / f"correctionloop-{name}.{suffix}")


def _service(job: ScheduledRun) -> str:
    # When both were missed, they start together on waking, and the briefing should include the capture.
    order = "After=correctionloop-capture.service\n" if job.name == "surface" else ""
    return (
        f"[Unit]\nDescription=Correction Loop {job.name}\n{order}\n"
        f"[Service]\nType=oneshot\nNice=10\nExecStart={' '.join(map(_quoted, job.command))}\n"
    )


def _timer(job: ScheduledRun) -> str:
    return (
        f"[Unit]\nDescription=Correction Loop {job.name}, daily\n\n"
        f"[Timer]\nOnCalendar=*-*-* {job.at:%H:%M}:00\nPersistent=true\n\n"
        "[Install]\nWantedBy=timers.target\n"
    )


def _quoted(argument: str) -> str:
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    return '"' + argument.translate({ord("\\"): "\\\\", ord('"'): '\\"', ord("%"): "%%", ord("$"): "$$"}) + '"'
