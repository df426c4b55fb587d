"""The entries of an import that become one issue."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from audit.ledgers import columns, marks
from audit.ledgers.entries import Entry, Recurrence, Tracked, standing_of
from audit.ledgers.ids import text_hash
from audit.ledgers.likeness import Look
from audit.models import ImportedRow
from tracker.capture.keys import occasion_key
from tracker.lib.text import fingerprint, one_line
from tracker.models import Project


@dataclass(eq=False)
class Problem:
    """The entries and recurrences of one ledger that share a pattern key, or one row of an export."""

    entry: Entry
    tracked: Tracked
    project: Project | None
    path: Path
    count: int = 0
    tasks: dict[str, str] = field(default_factory=dict)
    # The issue that it is, once that is known.
    issue_id: int | None = None

    def hear(self, count: int, tasks: list[str]) -> None:
        """Hearing it again on a task that is counted already adds nothing."""
        named = {occasion_key(task): task[:200] for task in tasks}
        fresh = {key: task for key, task in named.items() if key not in self.tasks}
        self.count += max(count - len(named) + len(fresh), 0)
        self.tasks |= fresh

    def recur(self, recurrence: Recurrence) -> None:
        self.hear(1, [recurrence.task])
        last = self.tracked.columns.get("last_heard_at", "")
        self.tracked.columns["last_heard_at"] = max(last, recurrence.at)

    @cached_property
    def values(self) -> dict[str, Any]:
        """The issue's columns, as the file gives them."""
        entry = self.entry
        values: dict[str, Any] = {"title": entry.title, "external_id": "" if self.tracked.skill else entry.id}
        values |= ({"date_filed": entry.date} if entry.date else {}) | columns.load_texts(self.tracked.columns)
        return values | {"title": one_line(values["title"]) or entry.title}

    @property
    def is_named(self) -> bool:
        """Whether the file gives it an id or a key that lasts when its words change."""
        if self.tracked.skill:
            return bool(self.entry.id)
        return not self.tracked.has_no_id or bool(self.values.get("pattern_key"))

    @property
    def look(self) -> Look:
        values = self.values
        return Look(
            values["title"], marks.mark(values.get("what_to_change")), values.get("date_filed"), self.entry.line
        )

    @cached_property
    def row(self) -> ImportedRow:
        """Not stored yet, and without its issue."""
        said = self.values | {"skill": self.tracked.skill, "status": standing_of(self.tracked.status)}
        return ImportedRow(
            source=fingerprint(self.path),
            name=fingerprint(self.entry.id) if self.entry.id else "",
            line=self.entry.line,
            marks=marks.dump(said),
            exported=self.tracked.columns.get(marks.COLUMN, "")[:1000],
        )


def problem_key(entry: Entry, tracked: Tracked) -> str:
    """A row that we exported is one issue already, whatever its key."""
    if tracked.skill or tracked.merged_into:
        return f"{id(entry)}"
    key = tracked.columns.get("pattern_key")
    return text_hash(key) if key else fingerprint(entry.id, entry.title)
