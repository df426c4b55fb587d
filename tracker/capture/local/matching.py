"""Finding the earlier rule that a new one repeats, rewords or contradicts."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tracker.capture.local.gist import gist
from tracker.capture.local.similarity import TextIndex
from tracker.capture.types import Match, Rule
from tracker.capture.wording import conflicts, rule_key
from tracker.capture.wording.keys import without_opening
from tracker.capture.wording.tokens import stems

LIKELY = 0.3
NEIGHBOURS = 8


def match_rules(new: Sequence[Rule], known: Sequence[Rule]) -> list[Match]:
    """Compare `new[i]` with `[*known, *new[:i]]`."""
    rules = [*known, *new]
    if len(rules) < 2 or not new:
        return [Match() for _ in new]
    index = TextIndex([gist(rule.quote) or rule.title for rule in rules])
    first_with: dict[str, int] = {}
    matches = []
    for position, rule in enumerate(rules):
        keys = _identities(rule)
        if position >= len(known):
            same = next((first_with[key] for key in keys if key in first_with), None)
            matches.append(_match(rule, rules, same, index.row(position)[:position]))
        for key in keys:
            first_with.setdefault(key, position)
    return matches


@lru_cache(maxsize=20_000)
def _identities(rule: Rule) -> tuple[str, ...]:
    """Keys that make two rules one. `don't do that` has none: it means something else each time."""
    text = rule.quote or rule.title
    keys = [f"pattern:{rule.pattern_key.strip().casefold()}"] if rule.pattern_key.strip() else []
    return (*keys, rule_key(text)) if stems(without_opening(text)) else tuple(keys)


def _match(rule: Rule, rules: Sequence[Rule], same: int | None, closeness: np.ndarray) -> Match:
    nearest = [int(other) for other in np.argsort(-closeness, kind="stable")[:NEIGHBOURS]]
    opposed = [other for other in nearest if other != same and _opposed(rule, rules[other])]
    if same is not None and conflicts(rule.quote, rules[same].quote):
        return Match(conflicts=same)
    if same is not None:
        return Match(same=same)
    likely = next((other for other in nearest if other not in opposed and closeness[other] >= LIKELY), None)
    return Match(likely=likely, conflicts=opposed[0] if opposed else None)


def _opposed(a: Rule, b: Rule) -> bool:
    return conflicts(a.quote, b.quote) or conflicts(a.title, b.title)
