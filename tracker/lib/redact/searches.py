"""Runs, of many searches, only those that a text gives cause for."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tracker.lib.pattern_set import PatternSet
from tracker.lib.redact.values import Span


class Search(NamedTuple):
    # An RE2 pattern that occurs, in any case, in every text where `find` finds something. A repeat that often
    # runs long, such as `.*`, multiplies the states of the whole set and slows every search.
    trigger: str
    # Takes the text, and its copy in lower-case ASCII, where each character has the same position.
    find: Callable[[str, str], Iterable[Span]]


class Searches:
    def __init__(self, *searches: Search) -> None:
        self._searches = searches
        self._triggers = PatternSet(f"(?i){search.trigger}" for search in searches)

    def spans_in(self, text: str) -> list[Span]:
        triggered = self._triggers.found_in(text)
        if not triggered:
            return []
        lowered = text.encode("ascii", "replace").lower().decode()
        return sorted(span for number in triggered for span in self._searches[number].find(text, lowered))
