"""Conditions that other apps set on a GO."""

from collections.abc import Callable

from tracker.models import Issue, Proposal

Condition = Callable[[Proposal, list[Issue]], None]
_conditions: list[Condition] = []


def register_condition(check: Condition) -> None:
    """`check` gets the proposal and the issues that it has edits for, and raises Refusal to stop the GO."""
    if check not in _conditions:
        _conditions.append(check)


def check_conditions(proposal: Proposal, issues: list[Issue]) -> None:
    for check in _conditions:
        check(proposal, issues)
