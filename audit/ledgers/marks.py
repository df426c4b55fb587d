"""A checksum of each field that a file may change, by which an edit there is told from one made here."""

import zlib
from collections.abc import Mapping

from tracker.lib.text import one_line

# The column in which an export gives its own marks. They are stored by position, so fields are only ever appended.
COLUMN = "as_exported"
TEXTS = (
    *("title", "what_to_change", "scenario", "expected", "cause", "pattern_key", "area", "priority"),
    *("watch", "entry_type", "rule_class", "prevention", "verification", "rollback"),
)
FIELDS = ("skill", "status", *TEXTS)
_PREFIX = "v1:"

Marks = dict[str, str]


def mark(text: str | None) -> str:
    return f"{zlib.crc32(one_line(text).encode('utf-8', 'replace')):x}" if text and text.strip() else ""


def dump(values: Mapping[str, str | None]) -> str:
    return _PREFIX + ":".join(mark(values.get(name)) for name in FIELDS)


def load(text: str) -> Marks:
    return dict(zip(FIELDS, text.split(":")[1:], strict=False)) if text.startswith(_PREFIX) else {}
