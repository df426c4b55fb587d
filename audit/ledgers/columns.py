"""An issue's columns as text, for exports, and back again."""

from datetime import UTC, datetime
from typing import Any

from audit.ledgers.entries import MAX_BODY, safe
from audit.ledgers.reading.dates import day_of, moment
from tracker.models import Issue

TEXTS = (
    *("title", "what_to_change", "kind", "scenario", "expected", "cause", "pattern_key", "area", "priority", "gap"),
    *("written_rule", "watch", "watch_match", "entry_type", "rule_class", "prevention", "verification", "rollback"),
    "external_id",
)
TIMES = ("filed_at", "last_heard_at", "saved_at", "reopened_at", "snoozed_until", "closed_at", "archived_at")


def stamp(at: datetime | None) -> str:
    return at.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if at else ""


def dump(issue: Issue) -> dict[str, str]:
    # A row that outside SQL wrote, or an older release, may hold a secret.
    texts = {name: safe(getattr(issue, name) or "") for name in TEXTS}
    times = {name: stamp(getattr(issue, name)) for name in TIMES}
    return {**texts, "date_filed": str(issue.date_filed), **times, "likely_fixed": "yes" if issue.likely_fixed else ""}


def load_texts(columns: dict[str, str]) -> dict[str, Any]:
    """A value that is not among a column's choices leaves it at its default."""
    values: dict[str, Any] = {"likely_fixed": columns.get("likely_fixed") == "yes"}
    for name in TEXTS:
        if not columns.get(name):
            continue
        field: Any = Issue._meta.get_field(name)
        text = columns[name][: field.max_length or MAX_BODY]
        if not field.choices or (text := text.strip().lower()) in dict(field.choices):
            values[name] = text
    day = day_of(columns.get("date_filed") or columns.get("filed_at", ""))
    return values | ({"date_filed": day} if day else {})


def load_times(columns: dict[str, str]) -> dict[str, datetime]:
    return {name: at for name in TIMES if columns.get(name) and (at := moment(columns[name]))}
