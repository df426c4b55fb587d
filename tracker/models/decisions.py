"""What people did in the admin."""

from django.db import models
from django.utils import timezone

__all__ = ["Decision", "Submission"]


class Decision(models.Model):
    """One key pressed in the inbox, with all that Undo needs to take it back. It goes when it is undone, or old."""

    class Action(models.TextChoices):
        FILED = "filed"
        DEFERRED = "deferred", "Needs a new skill"
        DRAFTED = "drafted"
        REJECTED = "rejected"

    actor = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    action = models.CharField(max_length=16, choices=Action)
    repeat = models.ForeignKey("Repeat", models.CASCADE, null=True, blank=True, related_name="decisions")
    issue = models.ForeignKey("Issue", models.SET_NULL, null=True, blank=True, related_name="decisions")
    proposal = models.ForeignKey("Proposal", models.SET_NULL, null=True, blank=True, related_name="+")
    # The fields of tracker.repeats.decisions.undo.Trail.
    trail = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.action} by {self.actor}"


class Submission(models.Model):
    """The form that an account sent last. In the database, so that every server process sees it."""

    account = models.CharField(max_length=150, unique=True)
    # A fingerprint of the address and of all that was sent.
    key = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField(default=timezone.now)
    # Where it led. Empty while it is being worked on.
    location = models.CharField(max_length=500, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.account} at {self.at:%H:%M}"
