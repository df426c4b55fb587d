"""Commands for the person to paste into PowerShell. `StartWhenAvailable` runs a task that was missed."""

import subprocess

from tracker.agents.install.plan import Plan
from tracker.agents.install.schedule.jobs import JOB_NAMES, ScheduledRun


def install(jobs: list[ScheduledRun]) -> Plan:
    return Plan(notes=["Nothing is scheduled until you paste this into PowerShell:", *map(_registration, jobs)])


def removal() -> Plan:
    commands = [f"Unregister-ScheduledTask -TaskName {_task(name)} -Confirm:$false" for name in JOB_NAMES]
    return Plan(notes=["Paste this into PowerShell:", *commands])


def _registration(job: ScheduledRun) -> str:
    program, *arguments = job.command
    action = f"-Execute {_quoted(program)} -Argument {_quoted(subprocess.list2cmdline(arguments))}"
    return (
        f"Register-ScheduledTask -Force -TaskName {_task(job.name)} -Action (New-ScheduledTaskAction {action}) "
        f"-Trigger (New-ScheduledTaskTrigger -Daily -At {job.at:%H:%M}) "
        "-Settings (New-ScheduledTaskSettingsSet -StartWhenAvailable -AllowStartIfOnBatteries)"
    )


def _task(name: str) -> str:
    return _quoted(f"Correction Loop {name}")


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
