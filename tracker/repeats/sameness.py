"""When two wordings, or two groups, say the same thing."""

import math
import re
from collections import Counter
from itertools import starmap
from statistics import fmean

import numpy as np

from tracker.repeats.groups import Group, Wording, likeness, shared_words
from tracker.wording import conflicts
from tracker.wording.commonplaces import as_one_word, negates
from tracker.wording.grouping import siblings
from tracker.wording.opposites import at_odds

# Cosines of words: any relation at all, a near one, and the same thing retyped.
RELATED, NEAR, RETYPED = 0.18, 0.45, 0.72
# Where no embedding can help, words alone must do.
WORDS_ALONE = 0.5
# By words and meaning: enough for any two groups, for two that read like rules, and for two that plainly are.
ALIKE, ALIKE_RULES, ALIKE_CLEAR_RULES = 0.62, 0.52, 0.5
SURE = 0.7
# How alike sentences in which a model found no rule must be to one that it worded.
FITS_TITLE = 0.55
# Two groups that were each said this often have their own wordings, and are one only if very alike.
ESTABLISHED = 8
# How rare a term must be to relate two wordings by itself.
TELLING = 0.45
# An order and a complaint look less alike than two orders do, so they may fall this much short.
OTHER_FORM = 0.07
LEAST_ALIKE = ALIKE_CLEAR_RULES - OTHER_FORM
# Whole groups: the cosine of their centres, and their likeness, to be one.
ONE_MEANING, ONE_ESTABLISHED_MEANING, ALIKE_GROUPS = 0.7, 0.8, 0.4
# Of many pairs of wordings, this share may look opposed because one was misread.
MISREAD = 0.1
# From this score on, a wording reads like a rule.
PROMISING = 0.18
_NUMBER = re.compile(r"\d+")
_NAMING_NUMBER = re.compile(r"(?i)#\d+|\b(?:last|next|issue|pr|ticket|step|phase) \d+|\d+(?= (?:most )?recent)")
# In a request, also a ticket's key, a version or a numbered piece of work.
_THIS_TIMES_NUMBER = re.compile(
    rf"{_NAMING_NUMBER.pattern}|(?:[a-z][-/]|\b(?:build|task|item|line|option|plan|story|epic)s? )\d[\d.-]*"
    r"|\bv?\d+\.\d+\.\d+"
)


def retyped(one: Wording, other: Wording, shared: float) -> bool:
    """`shared` is the cosine of their words, which one rare word could make high."""
    ours, theirs = one.weights.keys(), other.weights.keys()
    mostly = ours == theirs or len(ours & theirs) * 2 >= max(len(ours | theirs), 4)
    return shared >= RETYPED and one.asks == other.asks and mostly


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
    if _only_mentions(ours, theirs) or _only_mentions(theirs, ours):
        return SURE
    low, high = _promises(ours, theirs)
    # A clear rule and a plain request that are about one thing are still two things.
    promise = math.sqrt(low * high) if high < 2 * PROMISING or high < 3 * low else low
    bar = float(np.interp(promise, (0, PROMISING, 2 * PROMISING), (ALIKE, ALIKE_RULES, ALIKE_CLEAR_RULES)))
    forms = {any(each.protests for each in group.sample()) for group in (ours, theirs)}
    return bar - OTHER_FORM * (len(forms) > 1 and promise >= 2 * PROMISING)


def _only_mentions(plain: Group, rule: Group) -> bool:
    """`commit it to main` has the words of `branch off main`."""
    sample = plain.sample()
    unnamed = not any(each.commonplace for each in sample) and fmean(each.score for each in sample) < PROMISING
    return unnamed and bool(well_known(rule.sample()))


def _promises(*groups: Group) -> list[float]:
    """How much each reads like a rule, the least first."""
    return sorted(fmean(each.score for each in group.sample()) for group in groups)


def one_meaning(ours: Group, theirs: Group, cosine: float) -> bool:
    established = min(len(ours.occasions), len(theirs.occasions)) >= ESTABLISHED
    low, high = _promises(ours, theirs)
    # Rules differ in finer points than requests do, and a rule is not the request that it is about.
    both_rules = all(max(each.score for each in group.sample()) >= 2 * PROMISING for group in (ours, theirs))
    one_kind = both_rules or high <= 2 * low
    if not (cosine >= ONE_ESTABLISHED_MEANING or high < PROMISING or (one_kind and not established)):
        return False
    alike = likeness(ours.sample(), theirs.sample()) or 0.0
    return alike >= (ALIKE_GROUPS if _speaks_of(ours, theirs) or _speaks_of(theirs, ours) else ALIKE_RULES)


def _speaks_of(ours: Group, theirs: Group) -> bool:
    """Whether every term that the second is about comes up in the first. `update the PR` is no `create a PR`."""
    said, sample = {term for each in ours.sample() for term in each.terms}, theirs.sample()
    uses = Counter(term for each in sample for term in each.terms)
    usual = {term for term, times in uses.items() if times * 2 >= len(sample)}
    return len(usual) > 1 and usual <= said


def join_unless_opposed(one: Wording, other: Wording) -> bool:
    if _strays_from(one.group, other.group) or _strays_from(other.group, one.group):
        return False
    ours, theirs = one.group.sample(), other.group.sample()
    related = [(a, b) for a in ours for b in theirs if not a.weights.keys().isdisjoint(b.weights)]
    test = _contradict if well_known(ours) & well_known(theirs) else _opposed
    if test(one, other) or sum(starmap(test, related)) > MISREAD * len(related):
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


def _strays_from(worded: Group, plain: Group) -> bool:
    """`create a PR` is like the words `lint before you create a PR`, and is no reminder of that rule."""
    # Many wordings say what a rule is as well as its title does.
    if plain.titles or not worded.titles or len(worded.occasions) >= ESTABLISHED:
        return False
    sample = plain.sample()
    fits = (likeness([title], sample) or shared_words([title], sample) for title in worded.latest_titles())
    # A title is in English whatever was said, and retyped words are the same rule however it was worded.
    return all(each.english for each in sample) and max(fits) < FITS_TITLE and not _all_retyped(worded, sample)


def _all_retyped(group: Group, wordings: list[Wording]) -> bool:
    said = group.sample()
    return all(any(each.weights.keys() >= other.weights.keys() for other in said) for each in wordings)


def _contradict(one: Wording, other: Wording) -> bool:
    return shared_words([one], [other]) >= WORDS_ALONE and _opposed(one, other)


def _opposed(one: Wording, other: Wording) -> bool:
    texts = [one.text, other.text]
    if one.commonplace and one.commonplace == other.commonplace and any(map(negates, texts)):
        texts = list(map(as_one_word, texts))
    if max(one.score, other.score) >= PROMISING:
        ignored = _NAMING_NUMBER
    else:
        # In a few words, a number is usually their point.
        ignored = _THIS_TIMES_NUMBER if max(len(one.terms), len(other.terms)) <= 3 else _NUMBER
    a, b = (ignored.sub("", text) for text in texts)
    return at_odds(a, b) or conflicts(a, b)
