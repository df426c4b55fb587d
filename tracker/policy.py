"""The thresholds that decide what surfaces. They are shared through the database, with their history."""

from typing import NamedTuple

from tracker.lib.errors import BadInput
from tracker.models import PolicyChange


class Threshold(NamedTuple):
    default: int
    lowest: int
    highest: int
    meaning: str


THRESHOLDS = {
    "backlog": Threshold(3, 1, 100, "open issues that surface a skill"),
    "min_recurrence": Threshold(3, 2, 5, "conversations that make an issue or a homeless rule recurring"),
    "min_recurrence_correction": Threshold(2, 2, 5, "the same, for a person's correction"),
    "inbox_size": Threshold(15, 5, 100, "corrections shown in the review inbox"),
    "attention_budget": Threshold(10, 1, 100, "rules that people are asked to watch by hand"),
    "probe_interval_days": Threshold(30, 1, 365, "days until a rule with no guard is due for a probe"),
    "area_budget": Threshold(25, 1, 1000, "open issues that one area may hold"),
    "token_budget": Threshold(0, 0, 1_000_000, "tokens past which a draft also prunes its file (0: never)"),
    "rollup_days": Threshold(30, 1, 3650, "idle days until a closed issue is archived"),
}


def current() -> dict[str, int]:
    defaults = {name: threshold.default for name, threshold in THRESHOLDS.items()}
    return defaults | dict(PolicyChange.objects.order_by("pk").values_list("name", "value"))


def change(name: str, value: int, *, actor: str, why: str = "") -> PolicyChange:
    if name not in THRESHOLDS:
        raise BadInput(f"There is no threshold named {name}. Choose from: {', '.join(THRESHOLDS)}.")
    threshold = THRESHOLDS[name]
    if not threshold.lowest <= value <= threshold.highest:
        raise BadInput(f"{name} must be from {threshold.lowest} to {threshold.highest}.")
    return PolicyChange.objects.create(name=name, previous=current()[name], value=value, why=why, actor=actor)
