"""When two wordings, or two groups, say the same thing."""

import math
import re
from statistics import fmean

import numpy as np

from tracker.repeats.groups import Group, Wording, likeness, shared_words
from tracker.wording import conflicts
from tracker.wording.grouping import siblings
from tracker.wording.opposites import at_odds
from tracker.wording.similarity import rarity

# Cosines of words: any relation at all, a near one, and the same thing retyped.
RELATED, NEAR, RETYPED = 0.18, 0.45, 0.72
# Where no embedding can help, words alone must do.
WORDS_ALONE = 0.5
# By words and meaning: enough for any two groups, for two that read like rules, and for two that plainly are.
ALIKE, ALIKE_RULES, ALIKE_CLEAR_RULES = 0.62, 0.47, 0.42
SURE = 0.7
# Two groups that were each said this often have their own wordings, and are one only if very alike.
ESTABLISHED = 8
# How rare a term must be to relate two wordings by itself.
TELLING = 0.45
# Rules about one thing this rare may be so much less alike.
RARE, SAME_SUBJECT = 0.7, 0.06
# Whole groups: the cosine of their centres, and their likeness, to be one. The latest so many are compared.
ONE_MEANING, ALIKE_GROUPS, COMPARED_WHOLE = 0.74, 0.4, 2_000
# From this score on, a wording reads like a rule.
PROMISING = 0.18
_NUMBER = re.compile(r"\d+")
_NAMING_NUMBER = re.compile(r"(?i)#\d+|\b(?:last|next|issue|pr|ticket|step|phase) \d+")


def surely_alike(wording: Wording, others: list[Wording], *, judged: bool) -> bool:
    """Near enough to one of `others` to be counted with nobody asked. What a judge kept apart must be retyped."""
    for other in others[-200:]:
        if wording is other:
            return True
        shared = shared_words([wording], [other])
        near = shared >= 0.9 if judged else shared >= RETYPED or (likeness([wording], [other]) or 0.0) >= SURE
        if near and not _opposed(wording, other):
            return True
    return False


def enough(ours: Group, theirs: Group) -> float:
    if min(len(ours.occasions), len(theirs.occasions)) >= ESTABLISHED:
        return ALIKE
    low, high = sorted(fmean(each.score for each in group.sample()) for group in (ours, theirs))
    # A clear rule and a plain request that are about one thing are still two things.
    promise = math.sqrt(low * high) if high < 2 * PROMISING or high < 3 * low else low
    bar = float(np.interp(promise, (0, PROMISING, 2 * PROMISING), (ALIKE, ALIKE_RULES, ALIKE_CLEAR_RULES)))
    subject = _subject(ours)
    return bar - SAME_SUBJECT * bool(subject and promise >= PROMISING and subject == _subject(theirs))


def _subject(group: Group) -> str:
    """The rare term that weighs most in it, if every wording has it."""
    sample = group.sample()
    shared = set.intersection(*(set(each.weights) for each in sample))
    heaviest = max(sorted(shared), key=lambda term: sum(each.weights[term] for each in sample), default="")
    return heaviest if heaviest and rarity(heaviest) >= RARE else ""


def one_meaning(ours: Group, theirs: Group, cosine: float) -> bool:
    established = min(len(ours.occasions), len(theirs.occasions)) >= ESTABLISHED
    return (not established or cosine >= 0.85) and (likeness(ours.sample(), theirs.sample()) or 0.0) >= ALIKE_GROUPS


def join_unless_opposed(one: Wording, other: Wording) -> bool:
    ours, theirs = one.group.sample(), other.group.sample()
    pairs = [(one, other), *((a, b) for a in ours for b in theirs)]
    # `not on main` and `branch off main` only look opposed.
    test = _contradict if well_known(ours) & well_known(theirs) else _opposed
    if any(test(a, b) for a, b in pairs if not a.weights.keys().isdisjoint(b.weights)):
        return False
    few = min(len(ours), len(theirs)) < 3
    if (
        few
        and min(one.score, other.score) >= PROMISING
        and one.english
        and other.english
        and siblings(one.text, other.text)
    ):
        return False
    one.group.join(other.group)
    return True


def well_known(wordings: list[Wording]) -> set[str]:
    """The well-known rule that most of these state, if there is one."""
    names = [each.commonplace for each in wordings]
    return {name for name in names if name and names.count(name) * 2 >= len(names)}


def _contradict(one: Wording, other: Wording) -> bool:
    return shared_words([one], [other]) >= WORDS_ALONE and _opposed(one, other)


def _opposed(one: Wording, other: Wording) -> bool:
    # In a request, a number names this time's ticket or version.
    rules = max(one.score, other.score) >= PROMISING
    a, b = ((_NAMING_NUMBER if rules else _NUMBER).sub("", each.text) for each in (one, other))
    return at_odds(a, b) or conflicts(a, b)
