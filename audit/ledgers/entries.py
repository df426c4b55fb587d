"""What every reader gives."""

import datetime
import re
import unicodedata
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
_THOUSANDS = re.compile(r"(?!\d+\.000\Z)[1-9]\d{0,2}(?:[,.'\s]\d{3})+")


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
    return known_standing(status) or Standing.OPEN


def known_standing(status: str) -> Standing | None:
    word = re.sub(r"[\W_]+", "_", re.sub("['’]", "", unicodedata.normalize("NFKC", status).lower())).strip("_")
    known = ((name, standing) for standing, names in _STATUSES.items() for name in names)
    return next((standing for name, standing in known if f"{word}_".startswith(f"{name}_")), None)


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
    # Its id was made from its words, and so changes with them.
    has_no_id: bool = False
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
    is_cut: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        self.title = clip(one_line(safe(self.title)), MAX_TITLE)
        body = safe(self.body).strip()
        self.body = clip(body, MAX_BODY)
        self.is_cut = max(map(len, (body, *(self.tracked.columns.values() if self.tracked else ())))) > MAX_BODY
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

    def warn(self, line: int, text: str) -> None:
        """Of an entry that is kept, but not as it was written."""
        self.warnings.append(safe(f"{self.path}, line {line}: {text}."))

    def warn_of_dates(self, unclear: list[str]) -> None:
        if unclear:
            self.warnings.append(
                f"{self.path}: {unclear[0]} could start with the day or the month, so such dates were not read. "
                "Write them as YYYY-MM-DD."
            )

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
    if isinstance(value, str) and value:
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
    """Also from "3", 3.0, 3E+00 and "1,200", as editors and spreadsheets leave them."""
    text = as_text(value)
    try:
        number = float(re.sub(r"\D", "", text) if isinstance(value, str) and _THOUSANDS.fullmatch(text) else text)
    except ValueError:
        return None
    return int(number) if number.is_integer() else None


def is_blank(text: str) -> bool:
    """Empty, or what people and spreadsheets write where they have no value."""
    return text.strip(" \xa0#.?-–—").lower() in ("", "n/a", "na", "none", "null", "nan", "unknown", "tbd")


def as_count(value: Any) -> int:
    count = 1 if is_blank(as_text(value)) else as_whole(value)
    if count is None or not 0 <= count <= MAX_COUNT:
        raise Unreadable(f"its count, {clip(as_text(value), 40)!r}, is not a whole number up to {MAX_COUNT:,}")
    return max(count, 1)
