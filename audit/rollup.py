"""Archiving takes old issues out of the way. They stay searchable, stay checked, and can still reopen."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tracker import issues, policy
from tracker.lib.batches import batches
from tracker.lib.errors import BadInput
from tracker.models import Event, Issue


def idle_issues(days: int | None = None) -> QuerySet[Issue]:
    """Closed, with nothing heard or done for `days`; by default, the policy's."""
    days = policy.current()["rollup_days"] if days is None else days
    if not 0 <= days <= 36_500:
        raise BadInput("The number of days must be from 0 to 36500.")
    cutoff = timezone.now() - timedelta(days=days)
    # Outside SQL closes a row without saying when.
    old = Q(closed_at__lte=cutoff) | Q(closed_at=None, date_filed__lte=timezone.localdate(cutoff))
    touched = Exists(Event.objects.filter(issue=OuterRef("pk"), at__gt=cutoff))
    closed = Issue.objects.filter(old, ~touched, status=Issue.Status.CLOSED, archived_at=None)
    return closed.exclude(last_heard_at__gt=cutoff)


def roll_up(days: int | None = None, *, actor: str) -> list[int]:
    idle, archived = idle_issues(days), []
    for batch in batches(list(idle.order_by("pk").values_list("pk", "skill_id"))):
        with transaction.atomic():
            issues.lock_skills(*{skill for _, skill in batch})
            still_idle = list(idle.filter(pk__in=[pk for pk, _ in batch]).order_by("pk").values_list("pk", flat=True))
            Issue.objects.filter(pk__in=still_idle).update(archived_at=timezone.now())
            Event.objects.bulk_create(Event(issue_id=pk, action="archived", actor=actor[:200]) for pk in still_idle)
        archived += still_idle
    return archived
