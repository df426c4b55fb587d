"""Finds the few wordings that are worth comparing with a new one, at a cost that does not grow with their number."""

import heapq
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import chain
from operator import itemgetter

from tracker.repeats.groups import Wording
from tracker.repeats.sameness import PROMISING, RELATED, TELLING
from tracker.repeats.terms import Weights
from tracker.wording.similarity import rarity

# The terms of a wording that are looked up, the latest wordings kept for each, and the neighbours taken.
PROBES, POSTINGS, NEIGHBOURS = 5, 60, 6

# The cosine of their words, and two wordings.
Pair = tuple[float, Wording, Wording]


class Index:
    def __init__(self) -> None:
        self._weights = Weights()
        # Clear rules and cards in view are kept apart, so that months of plain requests cannot push them out.
        self._rules, self._others = _postings(), _postings()

    def weigh(self, wordings: list[Wording]) -> None:
        for wording in wordings:
            self._weights.count(wording.terms)
        for wording in wordings:
            wording.weights = self._weights.vector(wording.terms)

    def add(self, wording: Wording) -> None:
        postings = self._rules if wording.score >= 2 * PROMISING or wording.group.shown else self._others
        for term, weight in _index_terms(wording).items():
            postings[term].append((wording, weight))

    def near(self, wording: Wording) -> Iterator[Pair]:
        """The nearest wording of each of a few other groups."""
        shared: dict[Wording, float] = defaultdict(float)
        heaviest = heapq.nlargest(PROBES if wording.asks else 2, _index_terms(wording).items(), key=itemgetter(1))
        for term, weight in heaviest:
            for other, its_weight in chain(self._rules[term], self._others[term]):
                shared[other] += weight * its_weight
        seen = {wording.group}
        # A rule is likelier to be repeated by another rule than by the many plain requests that share its words.
        related = {one: cosine + min(one.score, wording.score) for one, cosine in shared.items() if cosine >= RELATED}
        for other in sorted(related, key=related.__getitem__, reverse=True):
            if len(seen) > NEIGHBOURS:
                return
            if other.group not in seen:
                seen.add(other.group)
                common = wording.weights.keys() & other.weights.keys()
                clear = min(wording.score, other.score) >= 2 * PROMISING
                if len(common) != 1 or clear or rarity(*common) >= TELLING:
                    cosine = sum(wording.weights[term] * other.weights[term] for term in common)
                    yield max(cosine, RELATED), wording, other


def _postings() -> dict[str, deque[tuple[Wording, float]]]:
    return defaultdict(lambda: deque(maxlen=POSTINGS))


def _index_terms(wording: Wording) -> dict[str, float]:
    """Wordings of a well-known rule may share no word, so its name is one more term."""
    named = wording.asks and wording.score >= 0.1 and wording.commonplace
    return wording.weights | {wording.commonplace: 0.5} if named else wording.weights
