"""Which of a file's new entries are edits of those that have left it, where no id says so."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import TypeVar

Old = TypeVar("Old", bound=Hashable)
New = TypeVar("New", bound=Hashable)

# The share of its letters that a title keeps: on the same line, and anywhere else in the file.
ALIKE, NEARLY_THE_SAME = 0.6, 0.85
# A word in more titles than this says nothing about which one is meant.
_COMMON = 50
_COMPARED = 5


@dataclass(frozen=True)
class Look:
    title: str
    # A checksum of the text under the title; empty if there is none.
    detail: str
    day: datetime.date | None
    line: int | None = None

    @cached_property
    def words(self) -> set[str]:
        return set(re.findall(r"\w+", self.title.lower()))


def letters_kept(title: str, other: str) -> float:
    return SequenceMatcher(None, title.lower(), other.lower()).ratio()


def edits(gone: Mapping[Old, Look], fresh: Mapping[New, Look]) -> dict[New, Old]:
    """The surest pairs first, and each entry in one at most."""
    found: dict[New, Old] = {}
    left = set(gone)
    for _, new, old in sorted(_candidates(gone, fresh), key=lambda each: -each[0]):
        if new not in found and old in left:
            found[new] = old
            left.remove(old)
    return found


def _candidates(gone: Mapping[Old, Look], fresh: Mapping[New, Look]) -> Iterator[tuple[float, New, Old]]:
    having: dict[Hashable, list[Old]] = defaultdict(list)
    for old, look in gone.items():
        for sign in _signs(look):
            having[sign].append(old)
    # A text that several entries share, such as "see above", identifies none of them.
    shared = {
        detail for side in (gone, fresh) for detail, n in Counter(e.detail for e in side.values()).items() if n > 1
    }
    for new, look in fresh.items():
        near = Counter(old for sign in _signs(look) if len(having[sign]) <= _COMMON for old in having[sign])
        for old in dict.fromkeys([*having["detail", look.detail][:1], *dict(near.most_common(_COMPARED))]):
            if sureness := _sureness(gone[old], look, shared):
                yield sureness, new, old


def _signs(look: Look) -> list[Hashable]:
    return [("detail", look.detail), ("line", look.line), *sorted(look.words)]


def _sureness(old: Look, new: Look, shared: set[str]) -> float:
    """Zero for another entry."""
    kept = letters_kept(old.title, new.title)
    if old.detail == new.detail and old.detail and old.detail not in shared:
        return 1 + kept
    if old.day and new.day and old.day != new.day:
        return 0
    fewer, more = sorted((old.words, new.words), key=len)
    needed = ALIKE if old.line and old.line == new.line else NEARLY_THE_SAME
    return kept if kept >= needed or (len(fewer) > 1 and fewer <= more and 2 * len(fewer) >= len(more)) else 0
