"""An issue's record: its marks before and after the fix, and what they amount to."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import takewhile
from typing import Any

from tracker.lib.text import counted
from tracker.models import Issue, Mark, Watch
from tracker.watches import odds
from tracker.watches.tally import Tally, mark_json


@dataclass(frozen=True, slots=True)
class Outlook:
    """How far real use is from proving the fix."""

    # Kept chances in a row that would prove it; None if none would.
    required: int | None
    run: int
    sentence: str

    @property
    def needed(self) -> int | None:
        return None if self.required is None else max(self.required - self.run, 0)


class Record:
    def __init__(self, issue: Issue, watch: Watch, marks: Iterable[Mark]) -> None:
        self.issue, self.watch = issue, watch
        self.fixed_at: datetime | None = issue.last_fix_at
        self.whole = Tally(marks)
        self.before = Tally(mark for mark in self.whole.marks if not self.is_after(mark))
        self.after = Tally(mark for mark in self.whole.marks if self.is_after(mark))

    def is_after(self, mark: Mark) -> bool:
        return self.fixed_at is not None and mark.started_at > self.fixed_at and not mark.old_text

    @property
    def in_force(self) -> bool:
        return (
            self.fixed_at is not None
            and not self.issue.closed_with_no_fix
            and bool(self.issue.saved_at or not self.issue.is_open)
        )

    @cached_property
    def counted(self) -> list[Mark]:
        """The chances that close or reopen the issue: under this fix, and since this predicate was accepted."""
        if not (self.in_force and self.watch.is_accepted):
            return []
        since, newest = self.watch.counts_from, self.watch.counts_after
        return [
            mark
            for mark in self.after.decided
            if mark.conversation_id > newest and (since is None or mark.started_at > since)
        ]

    @property
    def run(self) -> list[Mark]:
        return list(takewhile(lambda mark: mark.is_kept, reversed(self.counted)))[::-1]

    @property
    def relapse(self) -> list[Mark]:
        """The breaches that show the fix failed, if there are enough of them."""
        breaches = 1 if self.watch.origin == Watch.Origin.MATCH else odds.RELAPSE
        broken = [mark.outcome == Mark.Outcome.BROKEN for mark in self.counted]
        return [self.counted[position] for position in odds.relapse_in(broken, breaches)]

    @property
    def baseline(self) -> Tally:
        return Tally(self.before.decided[-odds.BASELINE :])

    @property
    def headline(self) -> str:
        before, after = self.before, self.after
        if "when" not in self.watch.predicate and self.whole.decided:
            return self._breaches_only
        if self.fixed_at is None:
            return f"Kept {before.score} so far." if before.decided else "No chance to keep or break it yet."
        if not after.decided:
            since = (
                "No chance since the fix shows whether it is kept." if after.chances else "No chance since the fix yet."
            )
            return f"{since} Before it, kept {before.score}." if before.decided else since
        if not before.decided:
            return f"Kept {after.score} since the fix, with none before it to compare."
        return f"Kept {after.score}, against {before.held:,} of {len(before.decided):,} before the fix."

    @property
    def _breaches_only(self) -> str:
        """With no `when`, a conversation that never came near the rule is no credit to the fix."""
        before, after = (
            f"{len(side.decided) - side.held:,} of {counted(len(side.decided), 'conversation')}"
            for side in (self.before, self.after)
        )
        if self.fixed_at is None:
            return f"Broken in {before} so far."
        since = f"Broken in {after} since the fix" if self.after.decided else "No conversation since the fix yet"
        return f"{since}; before it, in {before}." if self.after.decided else f"{since}. Before it, broken in {before}."

    @cached_property
    def outlook(self) -> Outlook:
        required = odds.run_needed([mark.is_kept for mark in self.before.decided])
        if obstacle := self._obstacle(required):
            return Outlook(None, len(self.run), f"Real use cannot prove this rule: {obstacle}.")
        assert required is not None
        return Outlook(required, len(self.run), self._progress(required))

    def _obstacle(self, required: int | None) -> str:
        if "when" not in self.watch.predicate:
            return "its predicate has no “when”, so a quiet conversation shows nothing"
        if not (self.whole.broken or self.whole.stopped):
            return "its predicate has never caught a breach"
        if required is None:
            return f"it was already kept in {self.baseline.score}, so {odds.LONGEST_RUN} more in a row could be luck"
        return ""

    def _progress(self, required: int) -> str:
        proof, run = self.issue.closing_proof, len(self.run)
        if proof and proof.level == proof.Level.OBSERVED:
            return "Real use proved the fix."
        result = "close it" if self.issue.is_open else "prove it in real use"
        if not self.in_force:
            return f"After {'the next' if self.fixed_at else 'a'} fix, a run of kept chances will {result}" + (
                "." if self.fixed_at else f": {required} in a row, as things stand."
            )
        if not self.watch.is_accepted:
            return f"Once the predicate is accepted, {required} kept chances in a row will {result}."
        if run >= required:
            return f"It was kept {run} times in a row, which is enough."
        return f"It needs {counted(required - run, 'more kept chance')} in a row to {result} ({run} of {required})."

    def as_json(self) -> dict[str, Any]:
        chances = (mark for mark in self.whole.marks if mark.outcome != Mark.Outcome.EXCUSED)
        return {
            "before": self.before.counts(),
            "after": self.after.counts(),
            "fixed_at": self.fixed_at,
            "run": self.outlook.run,
            "needed": self.outlook.needed,
            "summary": f"{self.headline} {self.outlook.sentence}",
            "conversations": [mark_json(mark) | {"after": self.is_after(mark)} for mark in chances],
        }


def stored_record(issue: Issue, watch: Watch) -> Record:
    return Record(issue, watch, issue.marks.select_related("conversation"))


def kept_since_fix(issue: Issue) -> int:
    return issue.marks.since_fix().kept().count()
