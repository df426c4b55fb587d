"""Many families of English phrases, looked for in one pass."""

import re
from collections.abc import Iterator, Mapping
from typing import Generic, TypeVar

from tracker.lib.pattern_set import PatternSet

Name = TypeVar("Name")
_LOOKAROUND = re.compile(r"\(\?<?[!=][^()]*\)")


class Phrases(Generic[Name]):
    """Each pattern matches whole words, in any case."""

    def __init__(self, patterns: Mapping[Name, str]) -> None:
        self._names = list(patterns)
        self._patterns = [rf"(?i)\b(?:{pattern})\b" for pattern in patterns.values()]
        # RE2 knows no lookaround, so it only finds where these may match.
        self._loosened = {number for number, pattern in enumerate(self._patterns) if _LOOKAROUND.search(pattern)}
        self._together = PatternSet(_LOOKAROUND.sub("", pattern) for pattern in self._patterns)

    def found_in(self, text: str) -> Iterator[Name]:
        """In the order that they were given."""
        for number in self._together.found_in(text):
            if number not in self._loosened or re.search(self._patterns[number], text):
                yield self._names[number]
