"""What a capture or a `record` tells its caller."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

from tracker.corrections.outcome import Outcome

# Called with a stage's name, the items done, and the items in all.
Progress = Callable[[str, int, int], None]


@dataclass
class CaptureReport:
    looked_in: list[str] = field(default_factory=list)
    judge: str = ""
    files: int = 0
    read: int = 0
    unchanged: int = 0
    conversations: int = 0
    messages: int = 0
    bad_lines: int = 0
    unreadable_messages: int = 0
    discarded: int = 0
    pending: int = 0
    skipped: list[dict[str, str]] = field(default_factory=list)
    findings: list[Outcome] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Each of these makes the command exit 1.
    failures: list[str] = field(default_factory=list)

    def skip(self, path: object, reason: str) -> None:
        self.skipped.append({"path": str(path), "reason": reason})

    def skip_counts(self) -> Counter[str]:
        return Counter(entry["reason"] for entry in self.skipped)

    def outcome_counts(self) -> Counter[str]:
        return Counter(finding.outcome for finding in self.findings if finding.outcome != "none")

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"findings": [asdict(finding) for finding in self.findings]}

    def summary(self) -> dict[str, Any]:
        """For CaptureRun.summary: counts instead of lists, and no captured text."""
        counts = {name: value for name, value in vars(self).items() if isinstance(value, int)}
        return counts | {
            "looked_in": self.looked_in[:50],
            "skipped": dict(self.skip_counts().most_common(20)),
            "outcomes": dict(self.outcome_counts()),
            "warnings": self.warnings[:50],
            "failures": self.failures[:50],
        }
