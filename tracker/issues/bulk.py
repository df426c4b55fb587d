"""Changes to many issues at once, for imports and archiving: the same history as one by one, in a few queries."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db import connection, models, transaction
from django.utils import timezone

from tracker import issues
from tracker.lib.batches import batches
from tracker.models import Event, Issue, Proof


@dataclass
class Arrival:
    """An issue from elsewhere, not yet stored, with the steps that it has been through. Its text is redacted."""

    issue: Issue
    history: list[tuple[str, str]] = field(default_factory=lambda: [("filed", "")])
    proof: Proof | None = None

    def saved(self, note: str) -> None:
        self.issue.saved_at = timezone.now()
        self.history.append(("saved", note))

    def came_back(self, note: str) -> None:
        self.issue.saved_at, self.issue.reopened_at = None, timezone.now()
        self.history.append(("reopened", note))

    def closed(self, reason: str, note: str) -> None:
        self.issue.status, self.issue.closed_reason, self.issue.closed_at = Issue.Status.CLOSED, reason, timezone.now()
        self.history.append((reason if reason in Issue.NOT_FIXES else "closed", note))

    def proven(self, proof: Proof) -> None:
        """Where `why_not_closable` objects, the proof is kept and the issue stays open."""
        self.proof = proof
        self.history.append(("proof", f"{proof.level}, {proof.verdict}: {proof.summary}".removesuffix(": ")))
        if not issues.why_not_closable(self.issue):
            self.issue.saved_at = proof.created_at
            self.closed(Issue.ClosedReason.PROVEN, f"on its {proof.level} proof")

    def dated(self, times: dict[str, datetime]) -> None:
        """Its own times, as far as they fit the state that it is in."""
        for name, at in _fitting(self.issue, times).items():
            setattr(self.issue, name, at)


@transaction.atomic
def admit(arrivals: Sequence[Arrival], *, actor: str) -> None:
    skills = {each.issue.skill_id for each in arrivals}
    issues.lock_skills(*skills)
    insert([each.issue for each in arrivals])
    proofs = []
    for each in arrivals:
        if each.proof:
            each.proof.issue = each.issue
            proofs.append(each.proof)
    insert(proofs)
    closing = Proof.objects.filter(issue=models.OuterRef("pk")).values("pk")[:1]
    for batch in batches(proof.issue_id for proof in proofs):
        Issue.objects.filter(pk__in=batch, status=Issue.Status.CLOSED).update(closing_proof=models.Subquery(closing))
    Event.objects.bulk_create(
        Event(issue_id=each.issue.pk, action=action, actor=actor[:200], note=note)
        for each in arrivals
        for action, note in each.history
    )
    for name in skills:
        issues.recount(name)


def insert(rows: Sequence[Any]) -> None:
    """Rows of one model, which then have their keys. SQL Server gives those back only one row at a time."""
    if rows and connection.features.can_return_rows_from_bulk_insert:
        type(rows[0]).objects.bulk_create(rows)
    else:
        for row in rows:
            row.save()


def log(many: Sequence[Issue], action: str, *, actor: str, note: str) -> None:
    Event.objects.bulk_create(Event(issue=issue, action=action, actor=actor[:200], note=note) for issue in many)


def hear_elsewhere(issue: Issue, times: int, *, source: str, last: datetime | None) -> None:
    """Count `times` that have no correction to show, with any corrections that were added."""
    with issues.locked(issue):
        Issue.objects.filter(pk=issue.pk).update(base_count=issue.base_count + times, base_source=source)
        issues.count_evidence(issue)
        Issue.objects.filter(pk=issue.pk, last_heard_at=None).update(last_heard_at=last)
        issue.refresh_from_db()


def keep_details(issue: Issue, details: dict[str, Any]) -> None:
    """Its ledger's other fields."""
    issue.details = details
    issue.save(update_fields=["details"])


@transaction.atomic
def merge_as_elsewhere(keep: Issue, drop: Issue, times: dict[str, datetime], *, actor: str) -> None:
    """The ledger has added its count to the survivor's already."""
    heard = Issue.objects.values("count", "last_heard_at").get(pk=keep.pk)
    issues.merge(keep, drop, actor=actor, historical=True)
    Issue.objects.filter(pk=keep.pk).update(**heard)
    Issue.objects.filter(pk=drop.pk).update(**_fitting(drop, times))


def archive(idle: "models.QuerySet[Issue]", *, actor: str) -> list[int]:
    """The query is asked again under the lock, so that an issue heard meanwhile stays out."""
    archived = []
    for batch in batches(list(idle.order_by("pk").values_list("pk", "skill_id"))):
        with transaction.atomic():
            issues.lock_skills(*{skill for _, skill in batch})
            still_idle = list(idle.filter(pk__in=[pk for pk, _ in batch]).order_by("pk").values_list("pk", flat=True))
            Issue.objects.filter(pk__in=still_idle).update(archived_at=timezone.now())
            Event.objects.bulk_create(Event(issue_id=pk, action="archived", actor=actor[:200]) for pk in still_idle)
        archived += still_idle
    return archived


def _fitting(issue: Issue, times: dict[str, datetime]) -> dict[str, datetime]:
    unfit = {"closed_at", "archived_at"} if issue.is_open else {"snoozed_until"}
    if issue.is_open and not issue.saved_at:
        unfit.add("saved_at")
    return {name: at for name, at in times.items() if name not in unfit}
