"""Gathering the wordings of one rule."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from tracker.wording import conflicts
from tracker.wording.commonplaces import commonplace
from tracker.wording.similarity import TextIndex, similarities
from tracker.wording.tokens import stems, words

__all__ = ["group_similar", "similarities"]

SAME_GROUP = 0.48
SYNONYMS = 0.4


def group_similar(texts: Sequence[str]) -> list[list[int]]:
    """Every index in exactly one group, the largest group first. Opposites never share one."""
    if len(texts) < 2:
        return [[0]] if texts else []
    index = TextIndex(texts)
    groups: list[list[int]] = []
    group_of = np.zeros(len(texts), dtype=int)
    for position, text in enumerate(texts):
        fits = _fits(index.row(position)[:position], group_of[:position], len(groups))
        close = sorted(np.flatnonzero(fits >= SAME_GROUP), key=lambda group: -fits[group])
        agreeing = (group for group in close if _may_join(text, [texts[other] for other in groups[group]]))
        group_of[position] = home = next(agreeing, len(groups))
        if home == len(groups):
            groups.append([])
        groups[home].append(position)
    return sorted(groups, key=lambda group: -len(group))


def _may_join(text: str, members: list[str]) -> bool:
    return not any(conflicts(text, member) for member in members) and not all(siblings(text, m) for m in members)


def siblings(a: str, b: str) -> bool:
    """One sentence with another thing put in it: `ask before adding one`, `ask before removing one`."""
    if commonplace(a) and commonplace(a) == commonplace(b):
        return False
    first, second = words(a), words(b)
    changes = [step for step in SequenceMatcher(None, first, second).get_opcodes() if step[0] != "equal"]
    if len(changes) != 1:
        return False
    _, start, end, other_start, other_end = changes[0]
    ours, theirs = " ".join(first[start:end]), " ".join(second[other_start:other_end])
    framed = len(first) - (end - start) >= 2
    return framed and bool(stems(ours) and stems(theirs)) and similarities(ours, [theirs])[0] < SYNONYMS


def _fits(closeness: np.ndarray, group_of: np.ndarray, count: int) -> np.ndarray:
    """Halfway between a group's nearest member and its average: the nearest alone would chain unrelated rules."""
    nearest = np.zeros(count)
    np.maximum.at(nearest, group_of, closeness)
    return (nearest + np.bincount(group_of, closeness, count) / np.bincount(group_of, minlength=count)) / 2
