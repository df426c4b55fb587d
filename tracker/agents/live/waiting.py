"""The watches that wait for this person's decision. None of them changes an agent meanwhile."""

from typing import NamedTuple

from tracker.agents.live import approved
from tracker.agents.live.approved import Approved
from tracker.agents.live.narrowing import is_overruled_often
from tracker.agents.live.terms import terms_of, terms_with
from tracker.models import Issue, LiveWatch


class Waiting(NamedTuple):
    issue: int
    # It goes into the brief, so it holds nothing that was captured.
    why: str
    mend: str


def everything(now: Approved | None = None) -> list[Waiting]:
    now = now or approved.read()
    unended = LiveWatch.objects.filter(ended_at=None) | LiveWatch.objects.here().filter(ending=LiveWatch.Ending.LOST)
    concerned = Issue.objects.filter(pk__in=unended.values("issue")).select_related("skill").order_by("pk")
    return [each for issue in concerned for each in for_issue(issue, now)]


def for_issue(issue: Issue, now: Approved) -> list[Waiting]:
    rows = list(issue.live_watches.order_by("pk"))
    mine = list(issue.live_watches.here().order_by("pk"))
    watch = now.for_issue(issue.pk)

    def waits(why: str, strength: str) -> list[Waiting]:
        mend = f"Look at it on the issue's page, or run `correctionloop watch {issue.pk} --live {strength}`."
        return [Waiting(issue.pk, why, mend)]

    if issue.closed_with_no_fix:
        return waits("it still acts, though its issue is closed with no fix", LiveWatch.OFF) if watch else []
    if watch and (terms := terms_of(issue)) and terms.seal != watch["basis"]:
        return waits("its issue has changed, and what you approved before still acts", watch["strength"])
    if watch and is_overruled_often(watch["key"]):
        return [Waiting(issue.pk, "you keep overruling it", "The issue's page offers a narrower one.")]
    if not watch and mine and mine[-1].ending in (LiveWatch.Ending.LOST, ""):
        return waits("it was on, but is no longer approved on this machine", mine[-1].strength)
    if (theirs := teammates(rows, mine)) and terms_with(issue, theirs.predicate).is_known_here:
        return waits(f"a teammate chose {theirs.strength}", theirs.strength)
    return []


def teammates(rows: list[LiveWatch], mine: list[LiveWatch]) -> LiveWatch | None:
    """The latest choice made elsewhere, if this person has decided nothing since."""
    newer = [row for row in rows if row.ended_at is None and row not in mine and (not mine or row.pk > mine[-1].pk)]
    decided = [(row.strength, row.predicate) for row in mine]
    return next((row for row in reversed(newer) if (row.strength, row.predicate) not in decided), None)
