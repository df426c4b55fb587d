"""Puts new wordings with those that say the same: by key, then by their words, then by meaning.

Each is compared with a few neighbours from an index, so the work grows with the number of new wordings alone.
"""

import math
from collections.abc import Callable

from tracker.repeats.embedder import Embedder
from tracker.repeats.groups import Wording, apart, likeness, rough_likeness, shared_words
from tracker.repeats.neighbours import Index, Pair
from tracker.repeats.sameness import (
    LEAST_ALIKE,
    NEAR,
    PROMISING,
    RETYPED,
    WORDS_ALONE,
    enough,
    join_unless_opposed,
    retyped,
)
from tracker.repeats.settling import Settler, spokesmen


class Grouper:
    def __init__(self) -> None:
        self._index, self.embedder = Index(), Embedder()
        self.settler = Settler(self.embedder)

    def know(self, wordings: list[Wording]) -> None:
        """Wordings whose groups are settled."""
        self._index.weigh(wordings)
        for wording in wordings:
            self._index.add(wording)
        self.settler.know(wordings)

    def place(self, new: list[Wording], said_again: list[Wording]) -> Callable[[], None]:
        """By their words at once, and by meaning when the result is called. They are embedded meanwhile."""
        self._index.weigh(new)
        pairs: list[Pair] = []
        for wording in new:
            pairs += self._index.near(wording)
            self._index.add(wording)
        pairs += [pair for wording in said_again for pair in self._index.near(wording)]
        pairs.sort(key=lambda pair: -pair[0])
        unequal = [both for shared, *both in pairs if shared >= NEAR and sum(bool(w.group.titles) for w in both) == 1]
        self.embedder.embed(each for both in unequal for one in both for each in one.group.latest_titles() or [one])
        for shared, one, other in pairs:
            if retyped(one, other, shared) and apart(one, other) and _mean_shared(one, other) >= RETYPED - 0.1:
                join_unless_opposed(one, other)
        pairs = [pair for pair in pairs if _worth_a_look(*pair)]
        english = [wording for _, *both in pairs if all(each.english for each in both) for wording in both]
        titles = [title for wording in english for title in wording.group.latest_titles()]
        embedded = self.embedder.begin([*english, *titles, *spokesmen([*new, *said_again])])

        def finish() -> None:
            embedded()
            self._by_meaning(pairs)

        return finish

    def _by_meaning(self, pairs: list[Pair]) -> None:
        measured = [(likeness([one], [other]), shared, one, other) for shared, one, other in pairs]
        refused: set[tuple[int, ...]] = set()
        for alike, shared, one, other in sorted(measured, key=lambda each: -(each[0] or each[1])):
            ours, theirs = one.group, other.group
            sizes = (id(ours), len(ours.wordings), id(theirs), len(theirs.wordings))
            if (alike or shared) < LEAST_ALIKE or not apart(one, other) or sizes in refused:
                continue
            if alike is None:
                several = len(one.weights.keys() & other.weights.keys()) > 1
                close = several and shared >= WORDS_ALONE and _mean_shared(one, other) >= WORDS_ALONE - 0.15
            else:
                # In a small group one stray wording would outweigh a good match. Plain requests get no such favour.
                promising = max(one.score, other.score) >= PROMISING
                share = promising / math.sqrt(len(ours.wordings) * len(theirs.wordings))
                whole = likeness(ours.sample(), theirs.sample()) or 0.0
                close = share * alike + (1 - share) * whole >= enough(ours, theirs)
            if not (close and join_unless_opposed(one, other)):
                refused.add(sizes)


def _mean_shared(one: Wording, other: Wording) -> float:
    return shared_words(one.group.sample(), other.group.sample())


def _worth_a_look(shared: float, one: Wording, other: Wording) -> bool:
    """Embedding is the slow part, so it is spent on what reads like a rule or has been said twice."""
    if not (one.asks and other.asks):
        return False
    worth = sum(each.score >= PROMISING or len(each.group.occasions) > 1 for each in (one, other))
    if worth < 2 and shared < (NEAR if worth else WORDS_ALONE + 0.1):
        return False
    if not apart(one, other):
        return False
    if not (one.english and other.english):
        return True
    alike = rough_likeness(one, other, shared)
    return alike >= LEAST_ALIKE and alike >= enough(one.group, other.group)
