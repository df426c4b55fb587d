"""Marks, counted."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from tracker.lib.text import counted
from tracker.models import Mark

OUTCOMES = ("kept", "broken", "stopped", "unknown", "reminded")


class Tally:
    def __init__(self, marks: Iterable[Mark]) -> None:
        shown = (mark for mark in marks if mark.outcome != Mark.Outcome.MOOT)
        self.marks = sorted(shown, key=lambda mark: (mark.started_at, mark.conversation_id))
        counts = Counter(mark.outcome for mark in self.marks)
        self.kept, self.broken, self.stopped, self.unknown, self.reminded = (counts[name] for name in OUTCOMES)
        self.excused = counts["excused"]
        self.chances = len(self.marks) - self.excused
        self.decided = [mark for mark in self.marks if mark.is_decided]
        # Kept, or stopped by a live watch.
        self.held = sum(mark.is_kept for mark in self.decided)

    @property
    def score(self) -> str:
        return f"{self.held:,} of {counted(len(self.decided), 'chance')}"

    @property
    def hits(self) -> list[Mark]:
        """The conversations in which the predicate caught something, newest first."""
        return [mark for mark in reversed(self.marks) if mark.hits]

    @property
    def parts(self) -> list[tuple[str, int]]:
        return [(name, count) for name in (*OUTCOMES, "excused") if (count := getattr(self, name))]

    def __str__(self) -> str:
        return ", ".join(f"{count:,} {name}" for name, count in self.parts) or "no chance"

    def counts(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in (*OUTCOMES, "excused")}

    def as_json(self) -> dict[str, Any]:
        chances = (mark for mark in self.marks if mark.outcome != Mark.Outcome.EXCUSED)
        return {**self.counts(), "conversations": [mark_json(mark) for mark in chances]}


def mark_json(mark: Mark) -> dict[str, Any]:
    found = {"id": mark.conversation.native_id, "outcome": str(mark.outcome), "call": mark.call, "at": mark.at}
    return found | {"partial": mark.partial} | ({"reason": mark.reading["reason"]} if mark.reading else {})
