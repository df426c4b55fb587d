"""Puts new wordings with those that say the same: by key, then by their words, then by meaning.

Each is compared with a few neighbours from an index, so the work grows with the number of new wordings alone.
"""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean

from tracker.repeats.groups import Group, Wording, likeness, packed, shared_words
from tracker.repeats.terms import Weights
from tracker.wording import conflicts, embedding
from tracker.wording.grouping import siblings
from tracker.wording.imperative import trimmed
from tracker.wording.opposites import at_odds

# The latest wordings of each term that are looked at, and the neighbours kept.
POSTINGS, NEIGHBOURS = 120, 8
# Cosines of words: any relation at all, a near one, and the same thing retyped.
RELATED, NEAR, RETYPED = 0.18, 0.45, 0.72
# Where no embedding can help, words alone must do.
WORDS_ALONE = 0.5
# By words and meaning: enough for any two groups, and for two that both read like rules.
ALIKE, ALIKE_RULES = 0.62, 0.47
SURE = 0.7
# From this score on, a wording reads like a rule.
PROMISING = 0.2
_NUMBER = re.compile(r"\d+")

Pair = tuple[float, Wording, Wording]


class Grouper:
    def __init__(self) -> None:
        self._weights = Weights()
        self._postings: dict[str, list[Wording]] = defaultdict(list)
        # Wordings that were embedded, whose vectors the caller has yet to store.
        self.embedded: list[Wording] = []

    def know(self, wordings: list[Wording]) -> None:
        """Wordings whose groups are settled."""
        self._weigh(wordings)
        for wording in wordings:
            self._index(wording)

    def place(self, new: list[Wording], said_again: list[Wording]) -> None:
        self._weigh(new)
        pairs: list[Pair] = []
        for wording in new:
            pairs += self._neighbours(wording)
            self._index(wording)
        pairs += [pair for wording in said_again for pair in self._neighbours(wording)]
        pairs.sort(key=lambda pair: -pair[0])
        for shared, one, other in pairs:
            if shared >= RETYPED and _apart(one, other) and _mean_shared(one, other) >= RETYPED - 0.1:
                _join(one, other)
        self._by_meaning([pair for pair in pairs if _apart(*pair[1:]) and _worth_a_look(*pair)])
        repeated = {each.group for each in (*new, *said_again) if len(each.group.occasions) > 1}
        self.embed(group.wordings[0] for group in repeated if not any(each.vector for each in group.wordings))

    def embed(self, wordings: Iterable[Wording]) -> None:
        missing = [each for each in dict.fromkeys(wordings) if each.vector is None and each.english]
        vectors = embedding.embed([trimmed(each.text) or each.text for each in missing]) if missing else None
        if vectors is not None:
            for wording, vector in zip(missing, vectors, strict=True):
                wording.vector = packed(vector)
            self.embedded += missing

    def _by_meaning(self, pairs: list[Pair]) -> None:
        self.embed(wording for _, *both in pairs if all(each.english for each in both) for wording in both)
        measured = [(likeness([one], [other]), shared, one, other) for shared, one, other in pairs]
        refused: set[tuple[int, ...]] = set()
        for alike, shared, one, other in sorted(measured, key=lambda each: -(each[0] or each[1])):
            ours, theirs = one.group, other.group
            sizes = (id(ours), len(ours.wordings), id(theirs), len(theirs.wordings))
            if (alike or shared) < ALIKE_RULES or not _apart(one, other) or sizes in refused:
                continue
            if alike is None:
                close = shared >= WORDS_ALONE and _mean_shared(one, other) >= WORDS_ALONE - 0.15
            else:
                close = (likeness(ours.sample(), theirs.sample()) or 0.0) >= _enough(ours, theirs)
            if not (close and _join(one, other)):
                refused.add(sizes)

    def _weigh(self, wordings: list[Wording]) -> None:
        for wording in wordings:
            self._weights.count(wording.terms)
        for wording in wordings:
            wording.weights = self._weights.vector(wording.terms)

    def _index(self, wording: Wording) -> None:
        for term in _index_terms(wording):
            self._postings[term].append(wording)

    def _neighbours(self, wording: Wording) -> Iterator[Pair]:
        shared: dict[Wording, float] = defaultdict(float)
        for term in _index_terms(wording):
            weight = wording.weights.get(term, 0.5)
            for other in self._postings[term][-POSTINGS:]:
                shared[other] += weight * other.weights.get(term, 0.5)
        related = (other for other, cosine in shared.items() if cosine >= RELATED and other.group is not wording.group)
        for other in heapq.nlargest(NEIGHBOURS, related, key=shared.__getitem__):
            yield max(shared_words([wording], [other]), RELATED), wording, other


def join_by_key(one: Wording, other: Wording) -> None:
    """Something surer than their words says that these are one: a pattern key, an issue, a failure's shape."""
    if _apart(one, other):
        one.group.join(other.group)


def surely_alike(wording: Wording, others: list[Wording], *, judged: bool) -> bool:
    """Near enough to one of `others` to be counted with nobody asked. What a judge kept apart must be retyped."""
    for other in others[-POSTINGS:]:
        if wording is other:
            return True
        shared = shared_words([wording], [other])
        near = shared >= 0.9 if judged else shared >= RETYPED or (likeness([wording], [other]) or 0.0) >= SURE
        if near and not _opposed(wording, other):
            return True
    return False


def _index_terms(wording: Wording) -> tuple[str, ...]:
    """Wordings of a well-known rule may share no word, so its name is one more term."""
    return (*wording.terms, wording.commonplace) if wording.score >= 0.1 and wording.commonplace else wording.terms


def _apart(one: Wording, other: Wording) -> bool:
    return one.group is not other.group and one.group.may_join(other.group)


def _mean_shared(one: Wording, other: Wording) -> float:
    return shared_words(one.group.sample(), other.group.sample())


def _worth_a_look(shared: float, one: Wording, other: Wording) -> bool:
    """Embedding is the slow part, so it is spent on what reads like a rule or has been said twice."""
    worth = sum(each.score >= PROMISING or len(each.group.occasions) > 1 for each in (one, other))
    return worth == 2 or shared >= (NEAR if worth else WORDS_ALONE + 0.1)


def _enough(ours: Group, theirs: Group) -> float:
    promise = min(fmean(each.score for each in group.sample()) for group in (ours, theirs))
    return ALIKE - (ALIKE - ALIKE_RULES) * min(1.0, promise / PROMISING)


def _join(one: Wording, other: Wording) -> bool:
    ours, theirs = one.group.sample(), other.group.sample()
    pairs = [(one, other), *((a, b) for a in ours for b in theirs)]
    if any(_opposed(a, b) for a, b in pairs if not a.weights.keys().isdisjoint(b.weights)):
        return False
    if min(one.score, other.score) >= PROMISING and one.english and other.english and siblings(one.text, other.text):
        return False
    one.group.join(other.group)
    return True


def _opposed(one: Wording, other: Wording) -> bool:
    # In a request, a number names this time's ticket or version.
    rules = max(one.score, other.score) >= PROMISING
    a, b = (each.text if rules else _NUMBER.sub("", each.text) for each in (one, other))
    return at_odds(a, b) or conflicts(a, b)
