"""Cutting text to a size in bytes, which tracks tokens better than characters do across languages."""

import re

from tracker.lib.text import one_line
from tracker.llm import quote_untrusted

CUT = "[…]"
# Paths that are the same on every machine stay whole.
_ABSOLUTE_PATH = re.compile(
    r"(?:file://|(?<![\w/.:~*<)}-]))(?:/(?!(?:usr|etc|bin|dev|opt|api)/)|[A-Za-z]:[\\/]+)(?:[\w.@+~-]+[\\/]+)+([\w.@+~-]*)"
)


def size(text: str) -> int:
    """Its bytes in a prompt, escapes included."""
    return len(quote_untrusted(text).encode()) - 2


def head(text: str, limit: int) -> str:
    kept = _fitting(text, limit)
    return text if kept == len(text) else text[:kept] + CUT


def tail(text: str, limit: int) -> str:
    kept = _fitting(text[: -limit - 2 : -1], limit)
    return text if kept == len(text) else CUT + text[len(text) - kept :]


def both_ends(text: str, limit: int) -> str:
    """People put their own words before or after what they paste."""
    if size(text) <= limit:
        return text
    return head(text, limit * 3 // 5) + tail(text, limit * 2 // 5).removeprefix(CUT)


def portable(text: str) -> str:
    """On one line, and without the folders that would make a request differ from machine to machine."""
    return _ABSOLUTE_PATH.sub(r"…/\1", one_line(text))


def _fitting(text: str, limit: int) -> int:
    """How many characters from the start fit in `limit` bytes."""
    kept = min(len(text), limit)
    while (taken := size(text[:kept])) > limit:
        kept = kept * limit // taken
    return kept
