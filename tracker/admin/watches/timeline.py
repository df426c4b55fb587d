"""A record as a row of marks: each chance, each time that the person said the rule, and each fix."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby

from tracker.models import Correction, Mark, Proposal
from tracker.watches import Record

# Of each stretch between two fixes.
MOST_SHOWN = 60
# An issue's history notes a save this soon after it.
_SAVING = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Point:
    at: datetime
    mark: Mark | None = None
    said: Correction | None = None

    @property
    def anchor(self) -> str:
        return f"mark-{self.mark.conversation_id}" if self.mark else f"quote-{self.said and self.said.pk}"


@dataclass(frozen=True, slots=True)
class Stretch:
    # The fix that it follows, counted from 1; 0 before the first.
    number: int
    fixed_at: datetime | None
    proposal: Proposal | None
    points: list[Point]
    left_out: int


def stretches(record: Record) -> list[Stretch]:
    fixes = record.issue.fixes
    starts = {mark.conversation_id: mark.started_at for mark in record.whole.marks}
    points = [Point(mark.started_at, mark=mark) for mark in record.whole.marks]
    latest = record.issue.corrections.select_related("project").order_by("-said_at", "-pk")[: 4 * MOST_SHOWN]
    # One mark for each conversation in which it was said, beside that conversation's own.
    for said in {correction.occasion: correction for correction in latest}.values():
        points.append(Point(starts.get(said.conversation_id or 0, said.said_at), said=said))
    points.sort(key=lambda point: (_stretch_of(point, fixes), point.at, _side(point)))
    found = {number: list(group) for number, group in groupby(points, lambda point: _stretch_of(point, fixes))}
    saved = Proposal.objects.filter(items__issue=record.issue, state=Proposal.State.SAVED).only("skill")
    shown = []
    for number, fixed_at in enumerate([None, *fixes]):
        own = found.get(number, [])
        proposal = saved.filter(saved_at__range=(fixed_at - _SAVING, fixed_at)).first() if fixed_at else None
        shown.append(Stretch(number, fixed_at, proposal, own[-MOST_SHOWN:], max(len(own) - MOST_SHOWN, 0)))
    return shown


def _stretch_of(point: Point, fixes: list[datetime]) -> int:
    passed = sum(fixed_at < point.at for fixed_at in fixes)
    return max(passed - 1, 0) if point.mark and point.mark.old_text and passed == len(fixes) else passed


def _side(point: Point) -> int:
    """A reminder stands before its conversation's mark, and a correction after it."""
    return 0 if point.said is None else -1 if point.said.reminder else 1
