"""Finding the earlier rule that a new one repeats, rewords or contradicts."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tracker.judges.local.gist import gist
from tracker.judges.types import Match, Rule
from tracker.wording import conflicts, rule_key
from tracker.wording.keys import literal_key, without_opening
from tracker.wording.similarity import TextIndex
from tracker.wording.tokens import stems

NEIGHBOURS = 8
LATEST = 150


def match_rules(new: Sequence[Rule], known: Sequence[Rule]) -> list[Match]:
    """Compare `new[i]` with `[*known, *new[:i]]`."""
    rules = [*known, *new]
    matches = _repeats(rules, len(known))
    unmatched = [position for position in range(max(1, len(known)), len(rules)) if position not in matches]
    if unmatched:
        texts = [gist(rule.quote) or rule.title for rule in rules]
        pool = _worth_embedding(texts, unmatched)
        index = TextIndex([texts[position] for position in pool])
        for position in unmatched:
            row = bisect_left(pool, position)
            matches[position] = _resemblance(rules[position], rules, pool, index.row(row)[:row])
    return [matches.get(position, Match()) for position in range(len(known), len(rules))]


def _repeats(rules: Sequence[Rule], start: int) -> dict[int, Match]:
    """The rules from `start` on that share a key with an earlier one."""
    first_with: dict[str, int] = {}
    matches = {}
    for position, rule in enumerate(rules):
        same = next((first_with[key] for key in _identities(rule) if key in first_with), None)
        if same is not None and position >= start:
            # A shared pattern key cannot make opposites one rule.
            matches[position] = Match(conflicts=same) if conflicts(rule.quote, rules[same].quote) else Match(same=same)
        for key in _identities(rule):
            first_with.setdefault(key, position)
    return matches


def _worth_embedding(texts: Sequence[str], asked: Sequence[int]) -> list[int]:
    """With many rules: the latest, and those that share most words with one that is asked about."""
    pool = {*asked, *range(max(0, len(texts) - LATEST), len(texts))}
    if len(pool) < len(texts):
        by_words = TextIndex(texts, meaning=False)
        for position in asked:
            pool.update(np.argsort(-by_words.row(position)[:position])[: 2 * NEIGHBOURS].tolist())
    return sorted(pool)


@lru_cache(maxsize=20_000)
def _identities(rule: Rule) -> tuple[str, ...]:
    """Keys that make two rules one. `don't do that` has none: it means something else each time."""
    text = rule.quote or rule.title
    keys = [f"pattern:{rule.pattern_key.strip().casefold()}"] if rule.pattern_key.strip() else []
    return (*keys, rule_key(text), literal_key(text)) if stems(without_opening(text)) else tuple(keys)


def _resemblance(rule: Rule, rules: Sequence[Rule], pool: Sequence[int], closeness: np.ndarray) -> Match:
    nearest = {pool[row]: closeness[row] for row in np.argsort(-closeness, kind="stable")[:NEIGHBOURS]}
    opposed = [other for other in nearest if _opposed(rule, rules[other])]
    # Among more rules, the nearest is nearer by chance.
    enough = 0.17 + 0.04 * math.log(max(1, len(closeness)))
    likely = next((other for other in nearest if other not in opposed and nearest[other] >= enough), None)
    return Match(likely=likely, conflicts=opposed[0] if opposed else None)


def _opposed(a: Rule, b: Rule) -> bool:
    return conflicts(a.quote, b.quote) or conflicts(a.title, b.title)
