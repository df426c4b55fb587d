"""Puts new wordings with those that say the same: by key, then by their words, then by meaning.

Each is compared with a few neighbours from an index, so the work grows with the number of new wordings alone.
"""

import heapq
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from operator import itemgetter

import numpy as np

from tracker.repeats.groups import Group, Wording, centre, likeness, packed, rough_likeness, shared_words
from tracker.repeats.sameness import (
    ALIKE_CLEAR_RULES,
    COMPARED_WHOLE,
    NEAR,
    ONE_MEANING,
    PROMISING,
    RELATED,
    RETYPED,
    SAME_SUBJECT,
    TELLING,
    WORDS_ALONE,
    enough,
    join_unless_opposed,
    one_meaning,
    well_known,
)
from tracker.repeats.terms import Weights
from tracker.wording import embedding
from tracker.wording.imperative import trimmed
from tracker.wording.similarity import rarity

# The terms of a wording that are looked up, the latest wordings kept for each, and the neighbours taken.
PROBES, POSTINGS, NEIGHBOURS = 5, 80, 6

Pair = tuple[float, Wording, Wording]


class Grouper:
    def __init__(self) -> None:
        self._weights = Weights()
        self._postings: dict[str, deque[tuple[Wording, float]]] = defaultdict(lambda: deque(maxlen=POSTINGS))
        # Wordings that were embedded, whose vectors the caller has yet to store.
        self.embedded: list[Wording] = []
        self.problems: set[str] = set()
        # A wording of each group that was heard on several occasions.
        self._repeated: dict[Wording, None] = {}

    def know(self, wordings: list[Wording]) -> None:
        """Wordings whose groups are settled."""
        self._weigh(wordings)
        for wording in wordings:
            self._index(wording)
        self._repeated |= dict.fromkeys(each for each in wordings if each.vector and _is_repeated(each.group))

    def place(self, new: list[Wording], said_again: list[Wording]) -> None:
        self._weigh(new)
        pairs: list[Pair] = []
        for wording in new:
            pairs += self._neighbours(wording)
            self._index(wording)
        pairs += [pair for wording in said_again for pair in self._neighbours(wording)]
        pairs.sort(key=lambda pair: -pair[0])
        for shared, one, other in pairs:
            if (
                shared >= RETYPED
                and one.asks == other.asks
                and _apart(one, other)
                and _mean_shared(one, other) >= RETYPED - 0.1
            ):
                join_unless_opposed(one, other)
        self._by_meaning([pair for pair in pairs if _apart(*pair[1:]) and _worth_a_look(*pair)])

    def settle(self, touched: list[Wording]) -> None:
        """Compare whole groups, now that they have grown: two may have met from different ends, or share no word."""
        grown = [group for group in dict.fromkeys(each.group for each in touched) if _is_repeated(group)]
        self.embed(_spokesman(group) for group in grown)
        for group in grown:
            _rejoin_clause(group.wordings[0].group)
        self._repeated |= dict.fromkeys(_spokesman(group) for group in grown)
        groups = list(dict.fromkeys(each.group for each in self._repeated))[-COMPARED_WHOLE:]
        centres = [(group.wordings[0], vector) for group in groups if (vector := centre(group)) is not None]
        ours = {group.wordings[0].group for group in grown}
        table = np.array([vector for _, vector in centres])
        for one, vector in [each for each in centres if each[0].group in ours]:
            cosines = table @ vector
            for index in sorted(np.flatnonzero(cosines >= ONE_MEANING), key=lambda index: -cosines[index]):
                other = centres[index][0]
                if _apart(one, other) and one_meaning(one.group, other.group, cosines[index]):
                    join_unless_opposed(one, other)
        by_name: dict[str, Wording] = {}
        for one, _ in centres:
            for name in well_known(one.group.sample()):
                if _apart(one, other := by_name.setdefault(name, one)) and {one.group, other.group} & ours:
                    join_unless_opposed(one, other)

    def embed(self, wordings: Iterable[Wording]) -> None:
        missing = [each for each in dict.fromkeys(wordings) if each.vector is None and each.english]
        vectors = embedding.embed([trimmed(each.text) or each.text for each in missing]) if missing else None
        if vectors is not None:
            for wording, vector in zip(missing, vectors, strict=True):
                wording.vector = packed(vector)
            self.embedded += missing
        elif missing:
            self.problems.add(str(embedding.unavailable_reason()))

    def _by_meaning(self, pairs: list[Pair]) -> None:
        self.embed(wording for _, *both in pairs if all(each.english for each in both) for wording in both)
        measured = [(likeness([one], [other]), shared, one, other) for shared, one, other in pairs]
        refused: set[tuple[int, ...]] = set()
        for alike, shared, one, other in sorted(measured, key=lambda each: -(each[0] or each[1])):
            ours, theirs = one.group, other.group
            sizes = (id(ours), len(ours.wordings), id(theirs), len(theirs.wordings))
            if (alike or shared) < ALIKE_CLEAR_RULES - SAME_SUBJECT or not _apart(one, other) or sizes in refused:
                continue
            if alike is None:
                close = shared >= WORDS_ALONE and _mean_shared(one, other) >= WORDS_ALONE - 0.15
            else:
                close = (likeness(ours.sample(), theirs.sample()) or 0.0) >= enough(ours, theirs)
            if not (close and join_unless_opposed(one, other)):
                refused.add(sizes)

    def _weigh(self, wordings: list[Wording]) -> None:
        for wording in wordings:
            self._weights.count(wording.terms)
        for wording in wordings:
            wording.weights = self._weights.vector(wording.terms)

    def _index(self, wording: Wording) -> None:
        for term, weight in _index_terms(wording).items():
            self._postings[term].append((wording, weight))

    def _neighbours(self, wording: Wording) -> Iterator[Pair]:
        """The nearest wording of each of a few other groups."""
        shared: dict[Wording, float] = defaultdict(float)
        heaviest = heapq.nlargest(PROBES if wording.asks else 2, _index_terms(wording).items(), key=itemgetter(1))
        for term, weight in heaviest:
            for other, its_weight in self._postings[term]:
                shared[other] += weight * its_weight
        seen = {wording.group}
        for other in sorted(shared, key=shared.__getitem__, reverse=True):
            if len(seen) > NEIGHBOURS or shared[other] < RELATED:
                return
            if other.group not in seen:
                seen.add(other.group)
                common = wording.weights.keys() & other.weights.keys()
                clear = min(wording.score, other.score) >= 2 * PROMISING
                if len(common) != 1 or clear or rarity(*common) >= TELLING:
                    cosine = sum(wording.weights[term] * other.weights[term] for term in common)
                    yield max(cosine, RELATED), wording, other


def join_by_key(one: Wording, other: Wording) -> None:
    """Something surer than their words says that these are one: a pattern key, an issue, a failure's shape."""
    if _apart(one, other):
        one.group.join(other.group)


def _is_repeated(group: Group) -> bool:
    return len(group.occasions) > 1 and any(each.asks and each.terms for each in group.wordings)


def _spokesman(group: Group) -> Wording:
    return max(group.wordings, key=lambda each: (each.vector is not None, len(each.quotes)))


def _rejoin_clause(group: Group) -> None:
    """Clauses that are only ever said together are one thing after all."""
    leads = [before.group for each in group.wordings for before in each.follows]
    always = len(leads) == sum(len(each.quotes) for each in group.wordings) and len(set(leads)) == 1
    if always and leads[0].occasions == group.occasions:
        join_by_key(group.wordings[0], leads[0].wordings[0])


def _index_terms(wording: Wording) -> dict[str, float]:
    """Wordings of a well-known rule may share no word, so its name is one more term."""
    named = wording.asks and wording.score >= 0.1 and wording.commonplace
    return wording.weights | {wording.commonplace: 0.5} if named else wording.weights


def _apart(one: Wording, other: Wording) -> bool:
    return one.group is not other.group and one.group.may_join(other.group)


def _mean_shared(one: Wording, other: Wording) -> float:
    return shared_words(one.group.sample(), other.group.sample())


def _worth_a_look(shared: float, one: Wording, other: Wording) -> bool:
    """Embedding is the slow part, so it is spent on what reads like a rule or has been said twice."""
    if not (one.asks and other.asks):
        return False
    worth = sum(each.score >= PROMISING or len(each.group.occasions) > 1 for each in (one, other))
    if worth < 2 and shared < (NEAR if worth else WORDS_ALONE + 0.1):
        return False
    return not (one.english and other.english) or rough_likeness(one, other, shared) >= enough(one.group, other.group)
