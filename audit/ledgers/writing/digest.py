"""DIGEST.md: a ledger for people to read. The same rows always give the same text."""

from typing import Any

from audit.ledgers.entries import as_count, as_text
from tracker.lib.markdown import inert
from tracker.lib.text import counted

_HEADINGS = {
    "ineffective": "Came back",
    "open": "Open",
    "watching": "Saved and watched",
    "enforced": "Guarded",
    "resolved": "Resolved",
    "wont_fix": "Not to be fixed",
}


def digest(rows: list[dict[str, Any]]) -> str:
    entries = counted(len(rows), "entry", "entries")
    lines = [
        "# Learnings digest",
        "",
        f"Generated from the ledger's {entries} by `correctionloop export`. Do not edit.",
    ]
    for status, heading in _HEADINGS.items():
        own = [
            row for row in rows if (row.get("status") if as_text(row.get("status")) in _HEADINGS else "open") == status
        ]
        if own:
            own.sort(key=lambda row: (-as_count(row.get("recurrence")), as_text(row.get("id"))))
            lines += ["", f"## {heading} ({len(own)})", "", *map(_line, own)]
    return "\n".join(lines) + "\n"


def _line(row: dict[str, Any]) -> str:
    notes = [
        as_text(row.get("id")),
        as_text(row.get("area")),
        f"heard {counted(as_count(row.get('recurrence')), 'time')}",
    ]
    notes += [f"in {as_text(row['promoted_to'])}"] if row.get("promoted_to") else []
    return f"- {inert(as_text(row.get('summary')))} ({inert(', '.join(filter(None, notes)))})"
