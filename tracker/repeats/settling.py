"""Compares whole groups once they have grown: two may have met from different ends, or share no word."""

from collections import Counter

import numpy as np

from tracker.judges.titles import points_back
from tracker.repeats.embedder import Embedder
from tracker.repeats.groups import Group, Wording, apart, join_by_key
from tracker.repeats.sameness import (
    ONE_MEANING,
    join_unless_opposed,
    one_meaning,
    well_known,
)

# The groups, of those last added to, that are compared.
COMPARED = 2_000
# A sequel came after the same sentence this many times, and in this share of all. The cosine of a related one.
SEQUEL_TIMES, SEQUEL_SHARE, SEQUEL_MEANING = 3, 0.8, 0.5


class Settler:
    """Groups are held by one of their wordings, since a group that is joined to another is left behind."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._repeated: list[Wording] = []

    def know(self, wordings: list[Wording]) -> None:
        self._remember([each for each in wordings if each.vector and _is_repeated(each.group)])

    def settle(self, touched: list[Wording]) -> None:
        grown = spokesmen(touched)
        self._embedder.embed(grown)
        for wording in grown:
            _rejoin_clause(wording.group)
            _join_sequel(wording)
        self._remember(grown)
        self._by_centre({wording.group for wording in grown})
        self._by_name({wording.group for wording in grown})

    def _remember(self, wordings: list[Wording]) -> None:
        latest = {each.group: each for each in reversed([*self._repeated, *wordings]) if each.vector}
        self._repeated = list(latest.values())[:COMPARED][::-1]

    def _by_centre(self, grown: set[Group]) -> None:
        ours = [each for each in self._repeated if each.group in grown]
        if not ours:
            return
        centres, all_centres = (np.array([each.group.centre for each in side]) for side in (ours, self._repeated))
        cosines = centres @ all_centres.T
        for row, column in sorted(np.argwhere(cosines >= ONE_MEANING).tolist(), key=lambda at: -cosines[*at]):
            one, other = ours[row], self._repeated[column]
            if apart(one, other) and one_meaning(one.group, other.group, cosines[row, column]):
                join_unless_opposed(one, other)

    def _by_name(self, grown: set[Group]) -> None:
        first: dict[str, Wording] = {}
        for one in self._repeated:
            for name in well_known(one.group.sample()):
                if apart(one, other := first.setdefault(name, one)) and {one.group, other.group} & grown:
                    join_unless_opposed(one, other)


def spokesmen(wordings: list[Wording]) -> list[Wording]:
    """One for each of their groups that was said more than once."""
    return [_spokesman(group) for group in dict.fromkeys(each.group for each in wordings) if _is_repeated(group)]


def _is_repeated(group: Group) -> bool:
    return len(group.occasions) > 1 and any(each.asks and each.terms for each in group.wordings)


def _spokesman(group: Group) -> Wording:
    return max(group.wordings, key=lambda each: (each.vector is not None, len(each.quotes)))


def _rejoin_clause(group: Group) -> None:
    """Clauses that are only ever said together are one thing after all."""
    leads = [before.group for each in group.wordings for before in each.clauses_before]
    always = len(leads) == sum(len(each.quotes) for each in group.wordings) and len(set(leads)) == 1
    if always and leads[0].occasions == group.occasions:
        join_by_key(group.wordings[0], leads[0].wordings[0])


def _join_sequel(wording: Wording) -> None:
    """A sentence that hardly comes but after one other, and goes on about the same things, finishes that rule."""
    group = wording.group
    leads = Counter(before.group for each in group.wordings for before in each.sentences_before)
    for lead, times in leads.most_common(1):
        usually = times >= max(SEQUEL_TIMES, SEQUEL_SHARE * sum(len(each.quotes) for each in group.wordings))
        # A model's or a person's title says better where a rule ends.
        if usually and not group.titles and apart(wording, first := _spokesman(lead)) and _goes_on(first, wording):
            join_unless_opposed(first, wording)


def _goes_on(first: Wording, second: Wording) -> bool:
    if second.commonplace not in ("", first.commonplace):
        return False
    if len(second.terms) <= 3 and points_back(second.text):
        return True
    ours, theirs = first.group.centre, second.group.centre
    related = ours is not None and theirs is not None and ours @ theirs >= SEQUEL_MEANING
    return related and len(set(first.terms) & set(second.terms)) > 1
