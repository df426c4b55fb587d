"""The history of live watches. What acts in an agent is a file on its machine, so no row here switches anything on."""

from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from correctionloop import home
from correctionloop.live import store
from tracker.lib.text import fingerprint

__all__ = ["Firing", "LiveWatch"]


def approved_here() -> list[dict[str, Any]]:
    """The watches in this machine's file. None acts from a damaged one."""
    try:
        return (store.read_approved(str(home.data_folder() / store.FOLDER)) or {"watches": []})["watches"]
    except (OSError, ValueError):
        return []


class LiveWatchQuerySet(models.QuerySet["LiveWatch"]):
    def here(self) -> "LiveWatchQuerySet":
        return self.filter(machine=home.machine_id())

    def on(self) -> "LiveWatchQuerySet":
        return self.filter(ended_at=None).exclude(machine=LiveWatch.OFFERED)

    def strength_here(self) -> str:
        """What really acts, which is not what a restored or edited row says."""
        keys = set(self.here().on().values_list("key", flat=True))
        return next((watch["strength"] for watch in approved_here() if watch["key"] in keys), LiveWatch.OFF)

    def spells(self) -> list[tuple[datetime, datetime | None]]:
        ran = self.exclude(machine=LiveWatch.OFFERED).exclude(ending=LiveWatch.Ending.DECLINED)
        return list(ran.order_by("started_at").values_list("started_at", "ended_at"))

    def was_on(self, at: datetime) -> bool:
        return any(start <= at and (end is None or at <= end) for start, end in self.spells())


class LiveWatch(models.Model):
    """One approval, from its GO until it is paused, removed or replaced."""

    OFF = "off"
    # The machine of a watch that was chosen on a team's server, for each person to approve on their own.
    OFFERED = ""

    class Strength(models.TextChoices):
        REMIND = "remind"
        ASK = "ask"
        BLOCK = "block"

    class Ending(models.TextChoices):
        PAUSED = "paused"
        REMOVED = "removed"
        REPLACED = "replaced"
        DECLINED = "declined"
        # The machine's file no longer holds it, as after a restore.
        LOST = "lost"

    issue = models.ForeignKey("Issue", models.CASCADE, related_name="live_watches")
    machine = models.CharField(max_length=32, db_index=True, blank=True)
    # Names this approval in the machine's file and in the hook's log.
    key = models.CharField(max_length=40, unique=True)
    strength = models.CharField(max_length=8, choices=Strength)
    predicate = models.JSONField(default=dict)
    wording = models.TextField()
    # Its name in the repository's file of watches, if it is there.
    shared_as = models.CharField(max_length=100, blank=True)
    approved_by = models.CharField(max_length=200)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=8, choices=Ending, blank=True)

    objects = LiveWatchQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.strength} on #{self.issue_id}"

    @property
    def seal(self) -> str:
        return fingerprint(self.strength, self.predicate, self.wording)


class FiringQuerySet(models.QuerySet["Firing"]):
    def stopped(self) -> "FiringQuerySet":
        """The breaches that did not happen."""
        refused = Q(effect__in=[Firing.Effect.BLOCKED, Firing.Effect.SENT_BACK, Firing.Effect.REMINDED])
        return self.filter(refused | Q(effect=Firing.Effect.ASKED, overruled=False), was_breach=True)


class Firing(models.Model):
    """One time that a live watch acted. It holds neither the person's words nor a command's arguments."""

    class Effect(models.TextChoices):
        BLOCKED = "blocked"
        ASKED = "asked"
        REMINDED = "reminded"
        SENT_BACK = "sent_back"
        LET_THROUGH = "let_through"

    key = models.CharField(max_length=40, unique=True)
    watch = models.ForeignKey(LiveWatch, models.CASCADE, related_name="firings")
    at = models.DateTimeField(db_index=True)
    client = models.CharField(max_length=32)
    native_id = models.CharField(max_length=200, db_index=True)
    conversation = models.ForeignKey("Conversation", models.CASCADE, null=True, blank=True, related_name="firings")
    call_id = models.CharField(max_length=200, blank=True)
    call = models.CharField(max_length=300, blank=True)
    effect = models.CharField(max_length=16, choices=Effect)
    # False for a reminder before a call that keeps the rule, or that only a judge could tell about.
    was_breach = models.BooleanField(default=True)
    # The person was asked, and let the call run.
    overruled = models.BooleanField(default=False)
    # The call's `branch`, `skill`, `run` and `path`, from which a narrower predicate is made.
    circumstances = models.JSONField(default=dict)

    objects = FiringQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.get_effect_display()}: {self.call}"
