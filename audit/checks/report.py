"""What a check found, from the database or from a ledger file."""

from dataclasses import asdict, dataclass, field
from typing import Any

from audit.checks.wording import DELETED, EDITED, OK
from tracker.guards.running import BROKEN, CLEAN, FAILING

UNAPPROVED, OTHER_BRANCH, UNREACHABLE = "unapproved", "other_branch", "unreachable"


@dataclass(frozen=True, slots=True)
class GuardFinding:
    # An issue's number, or an entry's id in a ledger.
    issue: int | str
    command: str
    # clean, failing, broken or unapproved.
    outcome: str
    exit_code: int | None = None
    output: str = ""
    seen_failing: bool | None = None
    # For an unapproved guard: how to approve it.
    approval: str = ""


@dataclass(frozen=True, slots=True)
class RuleFinding:
    issue: int | str
    file: str
    # ok, edited, deleted, other_branch or unreachable.
    state: str
    rule: str


@dataclass
class Report:
    guards: list[GuardFinding] = field(default_factory=list)
    rules: list[RuleFinding] = field(default_factory=list)
    reopened: list[int] = field(default_factory=list)
    closed: list[int] = field(default_factory=list)
    # Lines of a ledger that could not be checked.
    bad_lines: list[str] = field(default_factory=list)

    def with_outcome(self, *outcomes: str) -> list[int | str]:
        return [guard.issue for guard in self.guards if guard.outcome in outcomes]

    def in_state(self, *states: str) -> list[int | str]:
        return [rule.issue for rule in self.rules if rule.state in states]

    @property
    def guards_worst_first(self) -> list[GuardFinding]:
        return sorted(self.guards, key=lambda guard: (FAILING, BROKEN, UNAPPROVED, CLEAN).index(guard.outcome))

    @property
    def violated(self) -> bool:
        return bool(self.with_outcome(FAILING) or self.in_state(DELETED))

    @property
    def doubtful(self) -> bool:
        """Something was not checked, or has changed without being broken."""
        return bool(self.with_outcome(BROKEN, UNAPPROVED) or self.in_state(EDITED, UNREACHABLE))

    @property
    def summary(self) -> str:
        guards = {name: len(self.with_outcome(name)) for name in (CLEAN, FAILING, BROKEN, UNAPPROVED)}
        names = {OK: "standing", DELETED: DELETED, EDITED: EDITED, OTHER_BRANCH: "on another branch"}
        rules = {name: len(self.in_state(state)) for state, name in (names | {UNREACHABLE: UNREACHABLE}).items()}
        return f"Guards: {_tally(guards)}. Saved rules: {_tally(rules)}."

    def as_json(self) -> dict[str, Any]:
        return {
            "ok": not (self.violated or self.bad_lines),
            "ran": len(self.with_outcome(CLEAN, FAILING, BROKEN)),
            "passed": len(self.with_outcome(CLEAN)),
            "regressed": self.with_outcome(FAILING),
            "broken_guards": self.with_outcome(BROKEN),
            "unapproved": self.with_outcome(UNAPPROVED),
            "homes": {
                "checked": len(self.rules),
                "deleted": self.in_state(DELETED),
                "drifted": self.in_state(EDITED),
                "other_branch": self.in_state(OTHER_BRANCH),
                "unreachable": self.in_state(UNREACHABLE),
            },
            **asdict(self),
        }


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count) or "none"
