"""What every reader gives."""

import datetime
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any

from tracker.lib.redact import redact
from tracker.lib.text import clip, fingerprint, one_line, storable

MAX_TITLE = 300
MAX_BODY = 100_000
MAX_COUNT = 1_000_000
MAX_DEPTH = 20


class Unreadable(ValueError):
    """A file or an entry cannot be read; the message says why."""


class Standing(StrEnum):
    OPEN = "open"
    SAVED = "saved"
    REOPENED = "reopened"
    CLOSED = "closed"
    WONT_FIX = "wont_fix"
    WITHDRAWN = "withdrawn"


_STATUSES = {
    Standing.OPEN: ("open", "pending", "in_progress", "pending_verify", "verified", "new", "active"),
    Standing.SAVED: ("watching", "enforced", "saved"),
    Standing.REOPENED: ("ineffective", "reopened"),
    Standing.CLOSED: ("resolved", "closed", "fixed", "done", "promoted", "promoted_to_skill"),
    Standing.WONT_FIX: ("wont_fix", "wontfix", "abandoned"),
    Standing.WITHDRAWN: ("withdrawn", "superseded", "obsolete"),
}


def standing_of(status: str) -> Standing:
    """A status that no known ledger uses leaves its issue open."""
    word = status.lower().replace("'", "").replace("-", "_").replace(" ", "_").strip("`*_")
    known = ((name, standing) for standing, names in _STATUSES.items() for name in names)
    return next((standing for name, standing in known if f"{word}_".startswith(f"{name}_")), Standing.OPEN)


@dataclass
class Tracked:
    """The state that makes an entry an issue."""

    status: str
    # Issue columns, as text.
    columns: dict[str, str]
    count: int = 1
    tasks: list[str] = field(default_factory=list)
    # The skill that an export of ours names, and the file that a ledger names.
    skill: str = ""
    home_file: str = ""
    guard: str = ""
    # The level and note of the proof that closed it.
    proof: tuple[str, str] | None = None
    merged_into: str = ""
    # An export of ours whose status no other tool has changed since.
    is_untouched: bool = False
    details: dict[str, Any] = field(default_factory=dict)


@dataclass
class Entry:
    title: str
    body: str = ""
    line: int = 1
    section: str = ""
    date: datetime.date | None = None
    id: str = ""
    tracked: Tracked | None = None
    # An export says where its entries came from.
    repo: str = ""
    source: str = ""
    in_corpus: bool = True

    def __post_init__(self) -> None:
        self.title = clip(one_line(safe(self.title)), MAX_TITLE)
        self.body = clip(safe(self.body).strip(), MAX_BODY)
        self.section, self.id = clip(safe(self.section), MAX_TITLE), safe(self.id)[:200]
        self.repo, self.source = safe(self.repo), safe(self.source)

    @cached_property
    def digest(self) -> str:
        return fingerprint(self.id, self.date, self.title, one_line(self.body))


@dataclass(frozen=True)
class Recurrence:
    pattern_key: str
    task: str
    at: str


@dataclass(frozen=True)
class Run:
    """A scored run from a history.json."""

    skill: str
    position: int
    scores: list[int]
    ran_at: datetime.datetime
    details: dict[str, Any]


@dataclass(frozen=True)
class Skipped:
    path: str
    line: int | None
    reason: str


@dataclass
class Reading:
    path: Path
    format: str = ""
    entries: list[Entry] = field(default_factory=list)
    recurrences: list[Recurrence] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    # Headings that were taken to be about the file or the project, not lessons.
    left_out: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def skip(self, line: int | None, reason: object) -> None:
        self.skipped.append(Skipped(storable(str(self.path)), line, clip(safe(str(reason)), MAX_TITLE)))


def safe(text: str) -> str:
    return redact(storable(text))


def safe_json(value: Any, label: str = "", depth: int = 0) -> Any:
    """Each text is redacted beside its key, since a key such as `password` is what gives a secret away."""
    if depth > MAX_DEPTH:
        raise Unreadable(f"it is nested past the limit of {MAX_DEPTH} levels")
    if isinstance(value, dict):
        return {safe(str(key)): safe_json(item, str(key), depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [safe_json(item, label, depth + 1) for item in value]
    if isinstance(value, str):
        prefix = f'"{label}": "' if label.isidentifier() else '"'
        return safe(f'{prefix}{value}"').removeprefix(prefix).removesuffix('"')
    # No database stores NaN or Infinity as JSON.
    return str(value) if isinstance(value, float) and value - value != 0 else value


def as_text(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {as_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        return "; ".join(map(as_text, value))
    return "" if value is None else str(value).strip()


def as_texts(value: Any) -> list[str]:
    return [text for text in map(as_text, value if isinstance(value, list) else [value]) if text]


def as_whole(value: Any) -> int | None:
    """Also from "3", 3.0 and 3E+00, as editors and spreadsheets leave them."""
    try:
        number = float(as_text(value))
    except ValueError:
        return None
    return int(number) if number.is_integer() else None


def as_count(value: Any) -> int:
    count = as_whole(as_text(value) or 1)
    if count is None or not 0 <= count <= MAX_COUNT:
        raise Unreadable(f"its count, {clip(as_text(value), 40)!r}, is not a whole number up to {MAX_COUNT:,}")
    return max(count, 1)
