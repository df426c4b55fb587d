"""Many RE2 patterns, tried in one pass over a text."""

from collections.abc import Iterable
from functools import cached_property

import re2


class PatternSet:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = list(patterns)

    def found_in(self, text: str) -> list[int]:
        """The positions, in order, of the patterns that occur in `text`."""
        return sorted(self._compiled.Match(text.encode("utf-8", "replace")) or ())

    @cached_property
    def _compiled(self) -> re2.Set:
        together = re2.Set.SearchSet()
        for pattern in self._patterns:
            together.Add(pattern)
        together.Compile()
        return together
