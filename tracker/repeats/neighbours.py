"""Finds the few wordings that are worth comparing with a new one, at a cost that does not grow with their number."""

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
# Once its rarest terms have found this many wordings, the commoner ones are not looked up.
CANDIDATES = 150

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
        shared: dict[Wording, float] = {}
        so_far, score, weights = shared.get, wording.score, wording.weights
        heaviest = sorted(_index_terms(wording).items(), key=itemgetter(1), reverse=True)
        for term, weight in heaviest[: PROBES if wording.asks else 2]:
            for other, its_weight in chain(self._rules.get(term, ()), self._others.get(term, ())):
                shared[other] = so_far(other, 0.0) + weight * its_weight
            if len(shared) >= CANDIDATES:
                break
        seen = {wording.group}
        # A rule is likelier to be repeated by another rule than by the many plain requests that share its words.
        related = {
            one: cosine + (one.score if one.score < score else score)
            for one, cosine in shared.items()
            if cosine >= RELATED
        }
        for other in sorted(related, key=related.__getitem__, reverse=True):
            if len(seen) > NEIGHBOURS:
                return
            if other.group not in seen:
                seen.add(other.group)
                common = [term for term in weights if term in other.weights]
                if len(common) != 1 or min(score, other.score) >= 2 * PROMISING or rarity(*common) >= TELLING:
                    yield max(sum([weights[term] * other.weights[term] for term in common]), RELATED), wording, other


def _postings() -> dict[str, deque[tuple[Wording, float]]]:
    return defaultdict(lambda: deque(maxlen=POSTINGS))


def _index_terms(wording: Wording) -> dict[str, float]:
    """Wordings of a well-known rule may share no word, so its name is one more term."""
    named = wording.asks and wording.score >= 0.1 and wording.commonplace
    return wording.weights | {wording.commonplace: 0.5} if named else wording.weights
