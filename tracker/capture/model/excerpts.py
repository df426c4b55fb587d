"""Cutting text to a size in bytes, which tracks tokens better than characters do across languages."""

import re

from tracker.text import one_line

CUT = "[…]"
# Paths that are the same on every machine stay whole.
_ABSOLUTE_PATH = re.compile(
    r"(?:file://|(?<![\w/.:~*<)}-]))(?:/(?!(?:usr|etc|bin|dev|opt|api)/)|[A-Za-z]:[\\/]+)(?:[\w.@+~-]+[\\/]+)+([\w.@+~-]*)"
)


def size(text: str) -> int:
    return len(_encoded(text))


def head(text: str, limit: int) -> str:
    return text if size(text) <= limit else _encoded(text)[: max(limit, 0)].decode(errors="ignore") + CUT


def tail(text: str, limit: int) -> str:
    return text if size(text) <= limit else CUT + _encoded(text)[size(text) - limit :].decode(errors="ignore")


def both_ends(text: str, limit: int) -> str:
    """People put their own words before or after what they paste."""
    if size(text) <= limit:
        return text
    return head(text, limit * 3 // 5) + tail(text, limit * 2 // 5).removeprefix(CUT)


def portable(text: str) -> str:
    """On one line, and without the folders that would make a request differ from machine to machine."""
    return _ABSOLUTE_PATH.sub(r"…/\1", one_line(text))


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
