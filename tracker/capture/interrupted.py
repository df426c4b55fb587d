"""The last steps of a capture work from what it holds in memory. After a crash, the next run makes them up."""

from django.db.models import Q

from tracker.capture.judging import own_messages
from tracker.models import CaptureRun


def left_undone(run: CaptureRun) -> set[int]:
    """The conversations that may have grown in the unfinished runs just before this one."""
    earlier = CaptureRun.objects.filter(machine=run.machine, pk__lt=run.pk).order_by("pk")
    finished = earlier.exclude(finished_at=None).last()
    crashed = earlier.filter(pk__gt=finished.pk if finished else 0).first()
    if crashed is None:
        return set()
    active_since = (finished or crashed).started_at
    grown = own_messages().filter(Q(stored_at__gte=crashed.started_at) | Q(conversation__last_at__gte=active_since))
    return set(grown.values_list("conversation", flat=True))
