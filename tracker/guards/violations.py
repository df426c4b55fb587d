"""One ongoing violation reopens its issue once, however often it is seen."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from correctionloop import home
from tracker import issues
from tracker.lib.batches import batches
from tracker.lib.redact import redact
from tracker.models import Issue, Proof, Violation

# After any of these, the reopening is no longer about the violation alone.
OVERTAKEN_BY = ("repeat", "undone", "rerouted")


def report_violation(issue: Issue, kind: str, *, actor: str, note: str, **proof_fields: Any) -> Proof | None:
    """The failed proof, if this reopened the issue."""
    with issues.locked(issue):
        violation = _ongoing(kind).filter(issue=issue).first() or Violation.objects.create(
            issue=issue, kind=kind, machine=home.machine_id(), note=redact(note)
        )
        nothing_to_take_back = issue.is_open and issue.saved_at is None
        if violation.reopened_at or nothing_to_take_back or issue.closed_with_no_fix:
            return None
        violation.saved_at = issue.saved_at
        proof = issues.record_proof(
            issue, level=Proof.Level.ARTIFACT, verdict=Proof.Verdict.FAILED, actor=actor, summary=note, **proof_fields
        )
        issues.reopen(issue, actor=actor, why=note)
        violation.reopened_at = issue.reopened_at
        violation.save(update_fields=["saved_at", "reopened_at"])
    return proof


def restore_save(issue: Issue, kind: str, *, actor: str, note: str) -> None:
    """The violation that reopened the issue is over, so the change saved before it can be proven again."""
    with issues.locked(issue):
        if not issue.is_open or issue.saved_at or issue.reopened_at is None:
            return
        cause = issue.violations.filter(kind=kind, reopened_at=issue.reopened_at, saved_at__isnull=False).first()
        if cause and not issue.events.filter(action__in=OVERTAKEN_BY, at__gt=issue.reopened_at).exists():
            issues.mark_saved(issue, actor=actor, note=note, at=cause.saved_at)


def violated_issues(kind: str) -> set[int]:
    return set(_ongoing(kind).values_list("issue_id", flat=True))


def end_violations(kind: str, issue_ids: Iterable[int | str]) -> None:
    for batch in batches(issue_ids):
        _ongoing(kind).filter(issue_id__in=batch).update(ended_at=timezone.now())


def _ongoing(kind: str) -> QuerySet[Violation]:
    # By machine, or a teammate's clean checkout would end and restart it at every run.
    return Violation.objects.filter(kind=kind, machine=home.machine_id(), ended_at=None)
