"""Choosing the skill that a correction belongs to, or none."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from tracker.capture import embedding
from tracker.capture.local import weights
from tracker.capture.local.gist import gist
from tracker.capture.local.language import is_english
from tracker.capture.local.similarity import rarity, word_vector
from tracker.capture.types import Case, SkillCard
from tracker.capture.wording.activities import activity_in
from tracker.capture.wording.tokens import stems, without_code
from tracker.text import clip_start, one_line

_BODY_LENGTH = 40_000
PASSAGES = 6


class Profile:
    """One skill, as routing sees it."""

    def __init__(self, card: SkillCard) -> None:
        self.card = card
        self._title = re.sub(r"[-_/]", " ", card.name.split("@")[0].split(":")[-1])
        self.name = set(stems(self._title))
        self.scope = word_vector(f"{self._title} {card.description[:1500]}")
        counts = Counter(stems(card.body[:_BODY_LENGTH]))
        # As in BM25: repeats count for less and less, and a long body needs more of them.
        damping = 0.6 + counts.total() / 700
        self.body = {term: count / (count + damping) for term, count in counts.items()}

    @cached_property
    def texts(self) -> list[str]:
        """The description, then passages from all through the body."""
        prose = one_line(re.sub(r"[#*|`>-]+", " ", without_code(self.card.body[:_BODY_LENGTH])))
        step = max(400, len(prose) // PASSAGES + 1)
        passages = [prose[start : start + 400] for start in range(0, len(prose), step)]
        return [f"{self._title}: {self.card.description or prose[:300]}", *passages]


profile_of = lru_cache(maxsize=2048)(Profile)


def evidence(case: Case, profiles: Sequence[Profile], meaning: bool) -> np.ndarray:
    """One row of features for each skill. None depends on the other skills, so any library size works."""
    message = gist(case.text)
    context = one_line(f"{gist(case.prev_user)[:200]} {clip_start(case.prev_assistant, 200)}")
    activity = activity_in(message)
    queries = [message, context, activity.scenario if activity else ""]
    columns = [[1.0, p.card.name in case.loaded, (p.card.name,) == case.loaded[-1:]] for p in profiles]
    blocks = [np.array(columns, dtype=float), *(_shared_words(query, profiles) for query in queries)]
    if meaning:
        blocks.append(_shared_meaning([*queries, f"{context} {message}".strip()], profiles))
    return np.hstack(blocks)


def _shared_words(query: str, profiles: Sequence[Profile]) -> np.ndarray:
    asked = word_vector(query)
    total = sum(rarity(term) for term in asked) + 1
    return np.array(
        [
            (
                len(profile.name & asked.keys()) / (len(profile.name) or 1),
                math.sqrt(sum(weight * profile.scope.get(term, 0.0) for term, weight in asked.items())),
                sum(rarity(term) * max(profile.body.get(term, 0.0), term in profile.scope) for term in asked) / total,
            )
            for profile in profiles
        ]
    )


def _shared_meaning(queries: list[str], profiles: Sequence[Profile]) -> np.ndarray:
    asked, offered = embedding.embed(queries), embedding.embed([text for p in profiles for text in p.texts])
    assert asked is not None and offered is not None
    cosines = offered @ asked.T * np.array([bool(query) for query in queries])
    starts = np.cumsum([0, *(len(profile.texts) for profile in profiles[:-1])])
    return np.hstack([cosines[starts], np.maximum.reduceat(cosines, starts)])


def variant(case: Case, meaning: bool) -> str:
    """Which set of weights fits what is known."""
    return f"{'meaning' if meaning else 'words'}-{'context' if case.prev_user or case.prev_assistant else 'bare'}"


def route(case: Case, folder: Path = weights.SHIPPED) -> str | None:
    profiles = [profile_of(card) for card in case.skills if card.kind != "memory"]
    if not profiles:
        return None
    meaning = is_english(case.text) and embedding.unavailable_reason() is None
    fit = evidence(case, profiles, meaning) @ np.array(weights.load("routing", folder)[variant(case, meaning)])
    best = int(fit.argmax())
    return profiles[best].card.name if fit[best] > 0 else None
