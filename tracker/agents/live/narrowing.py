"""A narrower predicate for a watch that the person keeps overruling."""

import copy
from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker import predicates
from tracker.models import Firing
from tracker.predicates.language import listed

# It surfaces when this many of the latest questions were overruled, and they are at least half.
OVERRULED, LATEST = 3, 10
Match = dict[str, list[str]]


class Narrower(NamedTuple):
    predicate: dict[str, Any]
    # Of the overruled calls, how many it lets through.
    spared: int
    overruled: int


def latest_questions(key: str) -> list[Firing]:
    return list(Firing.objects.filter(watch__key=key, effect=Firing.Effect.ASKED).order_by("-at")[:LATEST])


def is_overruled_often(key: str) -> bool:
    asked = latest_questions(key)
    return sum(each.overruled for each in asked) >= max(OVERRULED, len(asked) / 2)


def narrower(predicate: dict[str, Any], key: str, breaches: list[dict[str, Any]]) -> Narrower | None:
    """Excepts what the overruled calls share, as long as the watch still catches what it was made for.

    `breaches` are the circumstances of the calls that it would have caught in the past.
    """
    asked = latest_questions(key)
    overruled = [each.circumstances for each in asked if each.overruled]
    upheld = [each.circumstances for each in asked if not each.overruled]
    named = {value for name in ("run", "write", "branch") for value in predicates.parse(predicate).values(name)}
    best, spared = None, 1
    for match in [match for call in overruled for match in _marks_of(call)]:
        count = sum(match in _marks_of(call) for call in overruled)
        is_the_rule = not named.isdisjoint(*match.values()) or (
            not upheld and all(match in _marks_of(call) for call in (*overruled, *breaches)) and "skill" not in match
        )
        if count > spared and not is_the_rule and not any(match in _marks_of(call) for call in upheld):
            best, spared = match, count
    return Narrower(_excepting(predicate, best), spared, len(overruled)) if best else None


def _marks_of(call: dict[str, Any]) -> Iterator[Match]:
    """What sets a call apart, the most telling first."""
    if call.get("skill"):
        yield {"skill": [call["skill"]]}
    if run := call.get("run"):
        yield from ({"run": [f"{' '.join(run.split()[:2])} {flag}"]} for flag in call.get("flags", ()))
        yield {"run": [run]}
    if (path := call.get("path")) and call.get("kind") in ("write", "delete"):
        yield {call["kind"]: [path]}
        yield from [{call["kind"]: [f"{path.rpartition('/')[0]}/**"]}] * ("/" in path)
    if branch := call.get("branch"):
        yield {"branch": [f"{branch.partition('/')[0]}/*" if "/" in branch else branch]}


def _excepting(predicate: dict[str, Any], exception: Match) -> dict[str, Any]:
    narrowed = copy.deepcopy(predicate)
    for match in listed(narrowed.get("when") or narrowed["broken_if"]):
        match["not"] = [*listed(match.get("not")), exception]
    return predicates.parse(narrowed).data
