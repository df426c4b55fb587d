"""What a diagnosis says."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from tracker.rules.hooks import Bearing
from tracker.rules.lines import Line


class Why(StrEnum):
    """In the order in which they are worth acting on."""

    WRONG_FACT = "wrong_fact"
    CONTRADICTED = "contradicted"
    FIXED_SINCE = "fixed_since"
    IGNORED = "ignored"
    REMOVED = "removed"
    NOT_LOADED = "not_loaded"
    HOOKED = "hooked"
    NEVER_WRITTEN = "never_written"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Why.WRONG_FACT: "Written with a wrong fact",
    Why.CONTRADICTED: "Contradicted by another line",
    Why.FIXED_SINCE: "Likely fixed",
    Why.IGNORED: "Written, loaded and ignored",
    Why.REMOVED: "Removed by an edit",
    Why.NOT_LOADED: "Written where the agent did not load it",
    Why.HOOKED: "Held only by a hook",
    Why.NEVER_WRITTEN: "Never written",
}


@dataclass(frozen=True, slots=True)
class Cause:
    kind: Why
    sentence: str
    lines: list[Line] = field(default_factory=list)
    commit: str = ""


@dataclass(frozen=True, slots=True)
class Diagnosis:
    # Never empty. The first is the one to act on.
    causes: list[Cause]
    # Lines that ask for the very act in a special case. A fix must leave them be.
    exceptions: list[Line] = field(default_factory=list)
    hooks: list[Bearing] = field(default_factory=list)
    # The person's own sentence, to add where the agent reads it; and that file, if it is not the issue's own.
    restore: str = ""
    restore_in: Path | None = None
    # False when the files are on another machine, and only the issue's own was seen, as last reported.
    is_complete: bool = True

    @property
    def cause(self) -> Why:
        return self.causes[0].kind

    def has(self, kind: Why) -> bool:
        return any(cause.kind == kind for cause in self.causes)

    @property
    def summary(self) -> str:
        return " ".join(cause.sentence for cause in self.causes)

    @property
    def lines(self) -> list[Line]:
        """Those that are in the files now, each once."""
        present = (line for cause in self.causes if cause.kind != Why.REMOVED for line in cause.lines)
        found: dict[str, Line] = {}
        for line in present:
            found.setdefault(line.place, line)
        return list(found.values())

    @property
    def mends(self) -> list[Line]:
        return [line for cause in self.causes if cause.kind == Why.WRONG_FACT for line in cause.lines if line.new]
