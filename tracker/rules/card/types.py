"""A report card, and one rule on it."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from tracker import loading, predicates
from tracker.models import Issue, Mark, Skill
from tracker.rules.facts import StaleFact
from tracker.rules.lines import Line
from tracker.rules.splitting import guards_against_harm
from tracker.skillfiles.passages import Passage
from tracker.watches import Tally

OFTEN = 2


@dataclass
class CardRule:
    passage: Passage
    # The rule as it reads alone, with its wrong facts mended.
    statement: str
    key: str
    stale: list[StaleFact]
    predicate: dict[str, Any] | None = None
    # "plain" or "model".
    origin: str = ""
    tally: Tally = field(default_factory=lambda: Tally([]))
    conversations: int = 0
    # Conversations that broke a skill's written rule without having loaded the skill. They are not in the tally.
    broken_unloaded: int = 0
    # When git last saw the line change.
    written_at: datetime | None = None
    duplicates: list[Line] = field(default_factory=list)
    contradictions: list[Line] = field(default_factory=list)
    issue: Issue | None = None

    @property
    def kept(self) -> int:
        return self.tally.kept

    @property
    def broken(self) -> int:
        return self.tally.broken

    @property
    def chances(self) -> int:
        return self.tally.chances

    @property
    def breaches(self) -> list[Mark]:
        """Newest first."""
        return [mark for mark in self.tally.hits if mark.outcome == Mark.Outcome.BROKEN]

    def predates(self, mark: Mark) -> bool:
        """Whether that happened before the line was written."""
        return self.written_at is not None and mark.at < self.written_at

    @property
    def broken_before(self) -> int:
        return sum(map(self.predates, self.breaches))

    @property
    def is_often_broken(self) -> bool:
        """A step that seems to have been skipped may have been taken by a subagent whose log is missing."""
        may_be_unseen = "unless_earlier" in (self.predicate or {})
        certain = [mark for mark in self.breaches if not self.predates(mark) and not (may_be_unseen and mark.partial)]
        return len(certain) + self.broken_unloaded >= OFTEN

    @property
    def state(self) -> str:
        if self.predicate is None:
            return "unmeasured"
        if self.broken or self.kept:
            return "broken" if self.broken else "kept"
        return "undecided" if self.chances else "no chance"

    @property
    def record(self) -> str:
        if self.predicate is None:
            return "not measured"
        if not self.chances:
            return f"no chance in {self.conversations:,} conversation{'' if self.conversations == 1 else 's'}"
        return str(self.tally)

    @property
    def sentence(self) -> str:
        return predicates.sentence(predicates.parse(self.predicate, checked=True)) if self.predicate else ""

    @property
    def guards_harm(self) -> bool:
        return guards_against_harm(self.statement)

    @property
    def is_said_twice(self) -> bool:
        """To the same agent at the same time. Two subagents that each have the rule do not count."""
        return any(line.loaded for line in self.duplicates)

    @property
    def is_notable(self) -> bool:
        return bool(self.predicate or self.stale or self.is_said_twice or self.contradictions)


@dataclass(frozen=True, slots=True)
class Detail:
    """A section of a file that is always loaded, which few conversations had a use for."""

    heading: str
    line: int
    end: int
    tokens: int
    needed_in: int
    conversations: int
    # The paths that it is about, if it is about some.
    globs: tuple[str, ...]
    evidence: str


@dataclass
class Card:
    skill: Skill
    # None when the file is on another machine, and its text is as that machine last reported it.
    path: Path | None
    file: str
    text: str
    # "start", "path" or "use": when an agent loads it. "never" if no client in use does.
    when: str
    rules: list[CardRule]
    stale: list[StaleFact]
    warnings: list[str] = field(default_factory=list)
    conversations: int = 0
    details: list[Detail] = field(default_factory=list)

    @property
    def tokens(self) -> int:
        return loading.tokens(self.text)

    @property
    def counts(self) -> dict[str, int]:
        states = [rule.state for rule in self.rules]
        return {
            "rules": len(states),
            **{state.replace(" ", "_"): states.count(state) for state in ("kept", "broken", "no chance", "unmeasured")},
            "broken_unloaded": sum(bool(rule.broken_unloaded) for rule in self.rules),
            "duplicates": sum(rule.is_said_twice for rule in self.rules),
            "contradictions": sum(bool(rule.contradictions) for rule in self.rules),
            "stale": len(self.stale),
        }
