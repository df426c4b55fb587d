"""The nightly capture and the morning surface, in the platform's own scheduler."""

import sys
from contextlib import suppress
from datetime import time
from functools import partial

from correctionloop import home
from tracker.agents.install.plan import Plan, Step
from tracker.agents.install.schedule import cron, launchd, systemd, windows
from tracker.agents.install.schedule.jobs import ScheduledRun
from tracker.lib.errors import Refusal

SCHEDULERS = {"systemd": systemd.install, "cron": cron.install, "launchd": launchd.install, "windows": windows.install}
_REMOVALS = {"systemd": systemd.remove, "cron": cron.remove, "launchd": launchd.remove}
TIMES_SETTING, DEFAULT_TIMES = "schedule_times", ["02:00", "08:00"]


def platform_scheduler() -> str:
    if named := {"win32": "windows", "darwin": "launchd"}.get(sys.platform):
        return named
    return "systemd" if systemd.is_available() else "cron"


def plan_schedule(scheduler: str, capture_at: time | None, surface_at: time | None) -> Plan:
    """A time that is not given stays as it was, since `install` is also run just to take up a changed variable."""
    before = home.saved(TIMES_SETTING, DEFAULT_TIMES)
    capture_at, surface_at = capture_at or time.fromisoformat(before[0]), surface_at or time.fromisoformat(before[1])
    plan = SCHEDULERS[scheduler]([ScheduledRun("capture", capture_at), ScheduledRun("surface", surface_at)])
    if (times := [f"{capture_at:%H:%M}", f"{surface_at:%H:%M}"]) != before:
        plan.steps.append(Step("remember these times", partial(home.save, TIMES_SETTING, times)))
    if scheduler != "windows":
        _leave_others(plan, scheduler)
    plan.notes.append(
        f"Capture runs at {capture_at:%H:%M}, and at {surface_at:%H:%M} the briefing goes to "
        f"{home.data_folder() / 'briefing.md'}. To have it sent: `correctionloop config set briefing_email ADDRESS`, "
        "or `briefing_webhook URL`."
    )
    return plan


def plan_removal(scheduler: str) -> Plan:
    if scheduler == "windows":
        return windows.removal()
    plan = Plan(_REMOVALS[scheduler]())
    _leave_others(plan, scheduler)
    return plan


def _leave_others(plan: Plan, scheduler: str) -> None:
    """An earlier install may have used another scheduler, and the jobs must not run twice."""
    for name, remove in _REMOVALS.items():
        if name != scheduler:
            # One that this user may not use holds nothing of ours.
            with suppress(Refusal):
                plan.steps += remove()
