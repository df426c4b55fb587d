"""One ongoing violation reopens its issue once, however often it is seen."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from correctionloop import home
from tracker import issues
from tracker.batches import batches
from tracker.models import Issue, Proof, Violation
from tracker.redact import redact


def report_violation(issue: Issue, kind: str, *, actor: str, note: str) -> bool:
    """Whether this reopened the issue."""
    with issues.locked(issue):
        violation = _ongoing(kind).filter(issue=issue).first() or Violation.objects.create(
            issue=issue, kind=kind, machine=home.machine_id(), note=redact(note)
        )
        nothing_to_take_back = issue.is_open and issue.saved_at is None
        if violation.reopened or nothing_to_take_back or issue.why_closed == Issue.ClosedReason.WONT_FIX:
            return False
        issues.record_proof(issue, level=Proof.Level.ARTIFACT, verdict=Proof.Verdict.FAILED, actor=actor, summary=note)
        violation.reopened = issues.reopen(issue, actor=actor, why=note)
        violation.save(update_fields=["reopened"])
    return violation.reopened


def end_violations(kind: str, issue_ids: Iterable[int]) -> None:
    ongoing = set(_ongoing(kind).values_list("issue_id", flat=True))
    for batch in batches(ongoing.intersection(issue_ids)):
        _ongoing(kind).filter(issue_id__in=batch).update(ended_at=timezone.now())


def _ongoing(kind: str) -> QuerySet[Violation]:
    # By machine, or a teammate's clean checkout would end and restart it at every run.
    return Violation.objects.filter(kind=kind, machine=home.machine_id(), ended_at=None)
