"""The few skills of a large library that are worth indexing for one message."""

import math
from functools import lru_cache

import numpy as np

from tracker.judges.types import Case, SkillCard
from tracker.wording.similarity import rarity
from tracker.wording.tokens import stems

# Up to so many are all weighed.
WHOLE_LIBRARY = 120
KEPT = 40
# Past so many messages in one run, indexing the whole library once is the cheaper way.
MESSAGES = 25
_STEMS = 24
_BODY_LENGTH = 12_000


class Skimmer:
    """Looks for stems in the raw texts, which takes a hundredth of the time that indexing them does."""

    def __init__(self, cards: tuple[SkillCard, ...]) -> None:
        self.cards, self.messages = cards, 0
        self._summaries = [f"{card.name} {card.description}".lower() for card in cards]
        self._bodies = [card.body[:_BODY_LENGTH].lower() for card in cards]
        self._damping = np.array([0.6 + len(body) / 6000 for body in self._bodies])

    def best(self, text: str) -> set[int]:
        scores = np.zeros(len(self.cards))
        for stem in sorted(dict.fromkeys(stems(text)), key=rarity, reverse=True)[:_STEMS]:
            named = np.array([stem in summary for summary in self._summaries])
            counts = np.array([body.count(stem) for body in self._bodies])
            spread = math.log(1 + len(scores) / (1 + np.count_nonzero(counts + named)))
            scores += spread * (named + counts / (counts + self._damping))
        return set(np.argsort(-scores, kind="stable")[:KEPT].tolist())


_skimmer_of = lru_cache(maxsize=8)(Skimmer)


def shortlist(case: Case) -> tuple[SkillCard, ...]:
    """Those that were loaded, and those that share the most with the exchange."""
    if len(case.skills) <= WHOLE_LIBRARY:
        return case.skills
    skimmer = _skimmer_of(case.skills)
    skimmer.messages += 1
    if skimmer.messages > MESSAGES:
        return case.skills
    best = skimmer.best(f"{case.text[:600]} {case.prev_user[:200]} {case.prev_assistant[-200:]}")
    return tuple(card for index, card in enumerate(case.skills) if index in best or card.name in case.loaded)
