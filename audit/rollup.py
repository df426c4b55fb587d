"""Archiving takes old issues out of the way. They stay searchable, stay checked, and can still reopen."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tracker import policy
from tracker.issues import bulk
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
    return bulk.archive(idle_issues(days), actor=actor)
