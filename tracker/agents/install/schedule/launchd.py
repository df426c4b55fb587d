"""launchd agents. One that was due during sleep runs on waking."""

import os
import plistlib
from pathlib import Path

from tracker.agents.install.plan import Plan, Step, TextFile
from tracker.agents.install.schedule.jobs import JOB_NAMES, ScheduledRun, running


def install(jobs: list[ScheduledRun]) -> Plan:
    plan = Plan()
    for job in jobs:
        file = _plist(job.name)
        agent = {
            "Label": _label(job.name),
            "ProgramArguments": job.command,
            "StartCalendarInterval": {"Hour": job.at.hour, "Minute": job.at.minute},
            "ProcessType": "Background",
        }
        plan.steps += [_unload(job.name)] if file.exists else []
        plan.steps += file.write(plistlib.dumps(agent).decode(), f"write {file.path}")
        plan.steps.append(running("launchctl", "bootstrap", f"gui/{os.getuid()}", str(file.path)))
    return plan


def remove() -> list[Step]:
    return [step for name in JOB_NAMES if _plist(name).exists for step in (_unload(name), *_plist(name).delete())]


def _label(name: str) -> str:
    return f"correctionloop.{name}"


def _plist(name: str) -> TextFile:
    return TextFile(Path.home() / "Library" / "LaunchAgents" / f"{_label(name)}.plist")


def _unload(name: str) -> Step:
    return running("launchctl", "bootout", f"gui/{os.getuid()}/{_label(name)}", may_fail=True)
