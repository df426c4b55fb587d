"""Wiring the loop into an agent or the scheduler. Every change is planned first, so a refusal leaves all as it was."""

import time
from functools import partial

from correctionloop import home
from correctionloop.unattended.pinned import read_pinned, write_pinned
from tracker.agents.install.plan import Plan, Step
from tracker.agents.install.variables import keep_settings


def with_settings(plan: Plan, target: str, *, include_headless: bool = False) -> Plan:
    """`plan`, after the steps that let an unattended run find the database and the model that are in use now."""
    variables, steps = keep_settings()
    pinned = read_pinned()
    if target not in pinned.installed or pinned.variables != variables:
        pinned.variables = variables
        pinned.installed.setdefault(target, time.time())
        names = ", ".join(sorted(variables))
        steps.append(Step(f"keep {names} in the data folder, for you alone to read", partial(write_pinned, pinned)))
    if include_headless and not home.saved("include_headless"):
        steps.append(Step("capture headless conversations too", partial(home.save, "include_headless", True)))
    return Plan(steps + plan.steps, plan.notes)


def without_settings(plan: Plan, target: str) -> Plan:
    pinned = read_pinned()
    if pinned.installed.pop(target, None) is None:
        return plan
    what = f"strike {target} from what is installed" if pinned.installed else "forget the variables kept at install"
    return Plan([*plan.steps, Step(what, partial(write_pinned, pinned))], plan.notes)
