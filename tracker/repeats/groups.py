"""A wording, and a group of wordings that say one thing. They live for one capture, and know no database."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from tracker.repeats.terms import without_places
from tracker.wording.commonplaces import commonplace
from tracker.wording.imperative import complains, trimmed
from tracker.wording.language import is_english
from tracker.wording.sketches import sketch_of

WORDS_SHARE = 0.3
# Two wordings of one well-known rule are at least this alike.
COMMONPLACE = 0.4
# Sketches are more alike than embeddings are.
_SKETCH_EXCESS = 0.03
_SCALE = 400
# A wording of more terms than this holds more than a well-known rule.
_ONE_RULE = 9


def packed(vector: np.ndarray) -> bytes:
    return (vector * _SCALE).round().clip(-127, 127).astype(np.int8).tobytes()


def unpacked(stored: bytes) -> np.ndarray:
    return np.frombuffer(stored, np.int8).astype(np.float32) / _SCALE


@dataclass(eq=False)
class Wording:
    """One text, however often it was said."""

    text: str
    terms: tuple[str, ...]
    group: "Group"
    # How likely it states a rule, at best.
    score: float = 0.0
    # It asks for something, or a judge found a rule in it. Other wordings are grouped only when retyped.
    asks: bool = False
    vector: bytes | None = None
    weights: dict[str, float] = field(default_factory=dict)
    # The keys of its quotes, and whether those that are stored are on its group's card.
    quotes: list[str] = field(default_factory=list)
    carded: bool = False
    # What came just before it, each time that anything did: in its sentence, or as the sentence before.
    clauses_before: list["Wording"] = field(default_factory=list)
    sentences_before: list["Wording"] = field(default_factory=list)

    @cached_property
    def english(self) -> bool:
        return is_english(self.text)

    @cached_property
    def protests(self) -> bool:
        return self.text.endswith("?") or complains(self.text)

    @cached_property
    def plain(self) -> str:
        """What its meaning is read from."""
        return without_places(trimmed(self.text)).strip() or self.text

    @cached_property
    def sketch(self) -> np.ndarray:
        return sketch_of(self.plain)

    @cached_property
    def commonplace(self) -> str:
        return commonplace(self.text) if len(self.terms) <= _ONE_RULE else ""


@dataclass(eq=False)
class Group:
    card: int | None = None
    # A person has decided on its card.
    decided: bool = False
    # Its card is in view, or on an issue.
    shown: bool = False
    # The issue that holds it on each skill. Two issues on one skill were found to be two rules.
    issues: dict[str, int] = field(default_factory=dict)
    # The cards that a person took some of it off.
    barred: set[int] = field(default_factory=set)
    occasions: set[Hashable] = field(default_factory=set)
    wordings: list[Wording] = field(default_factory=list)
    # Those of its wordings that a model or a person gave as the rule.
    titles: list[Wording] = field(default_factory=list)
    # The cards that it has taken in.
    absorbed: list[int] = field(default_factory=list)

    def may_join(self, other: "Group") -> bool:
        if self.card in other.barred or other.card in self.barred:
            return False
        if any(other.issues.get(skill, issue) != issue for skill, issue in self.issues.items()):
            return False
        for one, another in ((self, other), (other, self)):
            # A card that waits must not vanish into one that was turned down.
            if one.decided and (another.decided or (another.shown and not one.issues)):
                return False
        return True

    def join(self, other: "Group") -> "Group":
        """The one group that both now are. Its card is the one decided on, else the one in view, else the older."""
        cards = sorted(
            (each for each in (self, other) if each.card), key=lambda g: (not g.decided, not g.shown, g.card)
        )
        kept, gone = (self, other) if len(self.wordings) >= len(other.wordings) else (other, self)
        kept.absorbed += [*gone.absorbed, *(each.card for each in cards[1:] if each.card)]
        kept.card = cards[0].card if cards else None
        kept.decided, kept.shown = self.decided or other.decided, self.shown or other.shown
        kept.issues |= gone.issues
        kept.barred |= gone.barred
        kept.occasions |= gone.occasions
        kept.wordings += gone.wordings
        kept.titles += gone.titles
        for wording in gone.wordings:
            wording.group = kept
        kept.changed()
        return kept

    def changed(self) -> None:
        vars(self).pop("centre", None)

    @cached_property
    def centre(self) -> np.ndarray | None:
        """Its meaning, at unit length."""
        vectors = [each.vector for each in self.wordings if each.vector][-40:]
        total = np.sum([unpacked(vector) for vector in vectors], axis=0)
        return total / np.linalg.norm(total) if vectors else None

    def latest_titles(self) -> list[Wording]:
        return self.titles[-12:]

    def quotes(self) -> list[str]:
        return [key for wording in self.wordings for key in wording.quotes]

    def sample(self, most: int = 12) -> list[Wording]:
        """Wordings from all through the group, so that a large one costs no more to compare."""
        return self.wordings[:: -(-len(self.wordings) // most)]


def apart(one: Wording, other: Wording) -> bool:
    """They are in two groups, which nothing forbids to be one."""
    return one.group is not other.group and one.group.may_join(other.group)


def join_by_key(one: Wording, other: Wording) -> None:
    """Something surer than their words says that these are one: a pattern key, an issue, a failure's shape."""
    if apart(one, other):
        one.group.join(other.group)


def shared_words(ours: list[Wording], theirs: list[Wording]) -> float:
    """The mean cosine of their words, over every pair."""
    total: dict[str, float] = defaultdict(float)
    for wording in ours:
        for term, weight in wording.weights.items():
            total[term] += weight
    shared = sum(total.get(term, 0.0) * weight for wording in theirs for term, weight in wording.weights.items())
    return shared / (len(ours) * len(theirs))


def likeness(ours: list[Wording], theirs: list[Wording]) -> float | None:
    """The same by words and meaning together. None if either side has no embedding."""
    first, second = ([unpacked(each.vector) for each in side if each.vector] for side in (ours, theirs))
    if not first or not second:
        return None
    meaning = float(np.sum(first, axis=0) @ np.sum(second, axis=0)) / (len(first) * len(second))
    alike = WORDS_SHARE * shared_words(ours, theirs) + (1 - WORDS_SHARE) * meaning
    names = [each.commonplace for each in theirs]
    well_known = sum(names.count(each.commonplace) for each in ours if each.commonplace) / (len(ours) * len(theirs))
    return alike + COMMONPLACE * well_known * (1 - alike)


def rough_likeness(one: Wording, other: Wording, shared: float) -> float:
    """A guess at `likeness` that takes no embedding. `shared` is the cosine of their words."""
    alike = WORDS_SHARE * shared + (1 - WORDS_SHARE) * float(one.sketch @ other.sketch) - _SKETCH_EXCESS
    return alike + COMMONPLACE * bool(one.commonplace and one.commonplace == other.commonplace) * (1 - alike)
