"""What the figures imply for the thresholds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db import transaction

from audit.health.stats import Share, Stats
from tracker import policy
from tracker.lib.errors import BadInput
from tracker.models import Event, PolicyChange

FEWEST_VERDICTS = 4
FEWEST_ISSUES = 20
# The events that can change a figure by which `min_recurrence` is tuned.
_NEWS = ("filed", "saved", "held", "reopened", "closed")


@dataclass(frozen=True, slots=True)
class Advice:
    signal: str
    finding: str
    advice: str
    # Set only where a threshold should move.
    threshold: str | None = None
    previous: int | None = None
    value: int | None = None


def advise(stats: Stats) -> list[Advice]:
    return [*_recurrence_bar(stats), *_attention(stats), *_strength(stats)]


@transaction.atomic
def apply_advice(advice: list[Advice], *, actor: str) -> list[PolicyChange]:
    current = policy.current()
    return [
        policy.change(item.threshold, item.value, actor=actor, why=item.finding)
        for item in advice
        if item.threshold and item.value and current[item.threshold] == item.previous
    ]


def set_threshold(name: str, value: str, *, actor: str) -> PolicyChange:
    if not value.strip().isdecimal():
        raise BadInput(f"A threshold is a whole number, as in min_recurrence=3, not {value!r}.")
    return policy.change(name.strip(), int(value.strip()[:10]), actor=actor)


def _recurrence_bar(stats: Stats) -> Iterator[Advice]:
    applied = Share(stats.funnel["applied"], stats.funnel["filed"])
    # If both hold, letting in more rules that do not stick would be the worse mistake.
    if stats.hold_rate.of >= FEWEST_VERDICTS and stats.hold_rate.is_under(50):
        finding = f"Of the fixes put to the test, {stats.hold_rate} held."
        yield _step(Advice("low_hold_rate", finding, "Ask for more evidence before a rule is written."), stats, +1)
    elif applied.of >= FEWEST_ISSUES and applied.is_under(5):
        finding = f"Of the issues filed, {applied} led to a change."
        yield _step(Advice("low_promotion_rate", finding, "Surface recurring issues sooner."), stats, -1)


def _step(advice: Advice, stats: Stats, step: int) -> Advice:
    name = "min_recurrence"
    last = PolicyChange.objects.filter(name=name).order_by("pk").last()
    # The same figures must not move the bar twice.
    if last and not Event.objects.filter(action__in=_NEWS, at__gt=last.at).exists():
        return replace(advice, advice=f"{name} was set to {last.value}, and nothing has happened since.")
    return _move(advice, name, stats.policy[name], stats.policy[name] + step)


def _move(advice: Advice, name: str, previous: int, wanted: int) -> Advice:
    bounds = policy.THRESHOLDS[name]
    value = min(max(wanted, bounds.lowest), bounds.highest)
    if value == previous:
        return replace(advice, advice=f"{advice.advice} {name} is at its bound, {value}.")
    return replace(advice, threshold=name, previous=previous, value=value)


def _attention(stats: Stats) -> Iterator[Advice]:
    load, budget = stats.watch_list.count, stats.policy["attention_budget"]
    if load > budget:
        finding = f"{load:,} rules depend on someone watching them, against a budget of {budget}."
        advice = Advice("attention_over_budget", finding, "Guard or archive some, or plan for a longer review.")
        yield _move(advice, "attention_budget", budget, load)


def _strength(stats: Stats) -> Iterator[Advice]:
    if stats.guarded.of >= 2 and stats.guarded.is_under(50):
        finding = f"Of the fixes in force, {stats.guarded} have a guard."
        yield Advice(
            "low_enforcement", finding, "Where a command can check a rule, make that its guard (`audit enforce`)."
        )
    stated = Share(stats.proofs["stated"], sum(stats.proofs.values()))
    if stated.of >= 3 and 2 * stated.count > stated.of:
        finding = f"Of the closed issues, {stated} rest on a person's word alone."
        yield Advice("mostly_stated", finding, "Back them with a replay (`audit probe`) or a guard (`audit enforce`).")
