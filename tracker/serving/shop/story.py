"""One of the demo's rules was fixed two weeks ago, so that its record goes from broken to kept."""

from datetime import datetime, timedelta

from django.utils import timezone

from tracker import issues, watches
from tracker.apply import approval, drafts
from tracker.corrections import triage
from tracker.models import Correction, Issue, Proposal, Watch
from tracker.skills import memory_skill

FIXED_AGO = timedelta(days=14)
WORDS = "straight to main"
ACTOR = "demo"


def fix_in_the_past() -> None:
    """A real draft and GO, whose times are then moved back. The conversations since then do the rest."""
    said = list(Correction.objects.filter(quote__contains=WORDS).order_by("said_at"))
    if not said or Proposal.objects.exists():
        # The demo of an earlier release, or one that somebody has worked in.
        return
    issue = _filed(said)
    proposal = drafts.draft(issue.skill, [issue], actor=ACTOR, rows=True)
    approval.go(proposal, actor=ACTOR, replay=False)
    fixed_at = timezone.now() - FIXED_AGO
    Proposal.objects.filter(pk=proposal.pk).update(created_at=fixed_at, decided_at=fixed_at, saved_at=fixed_at)
    _move_back(issue, said[0].said_at, fixed_at)
    watches.keep_up([])


def _filed(said: list[Correction]) -> Issue:
    home = memory_skill(said[0].project)
    issue = said[0].issue or triage.file_on(said[:1], home, actor=ACTOR)[0]
    issues.reroute(issue, home, actor=ACTOR)
    for correction in said[1:]:
        correction.refresh_from_db()
        if correction.issue is None:
            triage.same_as(correction, issue, actor=ACTOR)
        elif correction.issue != issue:
            issues.merge(issue, correction.issue, actor=ACTOR)
    return issue


def _move_back(issue: Issue, filed_at: datetime, fixed_at: datetime) -> None:
    Issue.objects.filter(pk=issue.pk).update(filed_at=filed_at, date_filed=filed_at.date(), saved_at=fixed_at)
    issue.events.update(at=fixed_at)
    issue.events.filter(action="filed").update(at=filed_at)
    Watch.objects.filter(issue=issue).update(accepted_at=fixed_at, counts_from=fixed_at, counts_after=0)
