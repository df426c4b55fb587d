"""A set of skills, indexed for routing."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from tracker.judges.types import SkillCard
from tracker.lib.markdown import without_code
from tracker.lib.text import one_line
from tracker.wording.activities import activity_in
from tracker.wording.similarity import rarity, word_vector
from tracker.wording.sketches import sketch
from tracker.wording.tokens import stems

_BODY_LENGTH = 30_000
_PASSAGES = 6
_PASSAGE_LENGTH = 400


def prose_of(markdown: str) -> str:
    return one_line(re.sub(r"[#*|`>-]+", " ", without_code(markdown)))


class TermTable:
    """A weight for each term, kept as two arrays: hundreds of skills as dictionaries would take hundreds of MB."""

    def __init__(self, weights: Mapping[Any, float]) -> None:
        self.keys = np.fromiter(map(hash, weights), np.int64, len(weights))
        self.values = np.fromiter(weights.values(), np.float32, len(weights))


class TermIndex:
    """The tables of many skills, searched together."""

    def __init__(self, tables: Sequence[TermTable]) -> None:
        keys = np.concatenate([table.keys for table in tables])
        order = keys.argsort()
        self._size = len(tables)
        self._keys = keys[order]
        self._values = np.concatenate([table.values for table in tables])[order]
        self._owners = np.repeat(np.arange(len(tables), dtype=np.int32), [len(table.keys) for table in tables])[order]

    def dot(self, weights: Mapping[Any, float]) -> np.ndarray:
        """For each skill, the sum of its weights times these."""
        asked = TermTable(weights)
        starts = self._keys.searchsorted(asked.keys)
        counts = self._keys.searchsorted(asked.keys, "right") - starts
        found = np.arange(counts.sum()) + np.repeat(starts + counts - counts.cumsum(), counts)
        products = np.repeat(asked.values, counts) * self._values[found]
        return np.bincount(self._owners[found], products, self._size).astype(float)


class Profile:
    """One skill's words and meaning."""

    def __init__(self, card: SkillCard) -> None:
        self._body = card.body[:_BODY_LENGTH]
        title = re.sub(r"[-_/]", " ", card.name.split("@")[0].split(":")[-1])
        self.summary = f"{title}: {card.description[:1500] or one_line(self._body[:300])}"
        self.activity = activity_in(title) or activity_in(card.description[:60])
        self.scope = TermTable(word_vector(self.summary))
        self.coverage = TermTable(self._coverage())
        # From 1 for a few lines to 0 for many pages.
        self.brevity = 1 - math.log(min(max(len(card.body) + len(card.description), 400), 20_000) / 400, 50)

    def _coverage(self) -> dict[Hashable, float]:
        """How much the skill is about each stem, and each pair of stems, from 0 to 1."""
        named, found = stems(self.summary), stems(self._body)
        # As in BM25: repeats count for less and less, and a long body needs more of them.
        damping = 0.6 + len(found) / 700
        covered: dict[Hashable, float] = {term: count / (count + damping) for term, count in Counter(found).items()}
        return covered | dict.fromkeys([*named, *pairwise(named), *pairwise(found)], 1.0)

    @cached_property
    def passages(self) -> np.ndarray:
        """Vectors of the summary and of passages from all through the body."""
        prose = prose_of(self._body)
        step = max(_PASSAGE_LENGTH, len(prose) // _PASSAGES + 1)
        return sketch([self.summary, *(prose[start:][:_PASSAGE_LENGTH] for start in range(0, len(prose), step))])

    @cached_property
    def centre(self) -> np.ndarray:
        centre = self.passages.mean(axis=0) + 0.3 * self.passages[0]
        return centre / (np.linalg.norm(centre) or 1.0)


profile_of = lru_cache(maxsize=4096)(Profile)


class Library:
    def __init__(self, cards: Sequence[SkillCard]) -> None:
        self.names = [card.name for card in cards]
        self.profiles = [profile_of(card) for card in cards]
        self.brevity = np.array([profile.brevity for profile in self.profiles])
        self._scopes = TermIndex([profile.scope for profile in self.profiles])
        self._coverage = TermIndex([profile.coverage for profile in self.profiles])

    @cached_property
    def summaries(self) -> np.ndarray:
        return sketch([profile.summary for profile in self.profiles])

    def in_scope(self, text: str) -> np.ndarray:
        """How much `text` shares with each skill's name and description."""
        return np.sqrt(self._scopes.dot(word_vector(text)))

    def covers_words(self, text: str) -> np.ndarray:
        asked = {term: rarity(term) ** 2 for term in stems(text)}
        return self._coverage.dot(asked) / (sum(asked.values()) + 1)

    def covers_phrases(self, text: str) -> np.ndarray:
        asked = dict.fromkeys(pairwise(stems(text)), 1.0)
        return self._coverage.dot(asked) / (len(asked) + 2)


@lru_cache(maxsize=8)
def library_of(cards: tuple[SkillCard, ...]) -> Library | None:
    """The skills that a correction may be routed to. Only a person sends one to a memory file."""
    targets = [card for card in cards if card.kind != "memory"]
    return Library(targets) if targets else None
