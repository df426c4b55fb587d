"""Many families of English phrases, looked for in one pass."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Generic, TypeVar

import re2

Name = TypeVar("Name")
_LOOKAROUND = re.compile(r"\(\?<?[!=][^()]*\)")


class Phrases(Generic[Name]):
    """Each pattern matches whole words, in any case."""

    def __init__(self, patterns: Mapping[Name, str]) -> None:
        self._names = list(patterns)
        self._patterns = [rf"(?i)\b(?:{pattern})\b" for pattern in patterns.values()]

    def found_in(self, text: str) -> Iterator[Name]:
        """In the order that they were given."""
        for number in sorted(self._together.Match(text.encode("utf-8", "replace")) or ()):
            pattern = self._patterns[number]
            if number not in self._loosened or re.search(pattern, text):
                yield self._names[number]

    @cached_property
    def _loosened(self) -> set[int]:
        """RE2 knows no lookaround, so it only finds where these may match."""
        return {number for number, pattern in enumerate(self._patterns) if _LOOKAROUND.search(pattern)}

    @cached_property
    def _together(self) -> re2.Set:
        together = re2.Set.SearchSet()
        for pattern in self._patterns:
            together.Add(_LOOKAROUND.sub("", pattern))
        together.Compile()
        return together
