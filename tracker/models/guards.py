from django.db import models
from django.utils import timezone

__all__ = ["Guard", "Violation"]


class Guard(models.Model):
    """A command that exits non-zero when an issue's rule is broken.

    No column says that it may run: approval is kept on each machine, by tracker.guards.approval.
    """

    class Origin(models.TextChoices):
        PERSON = "person"
        MODEL = "model"
        IMPORT = "import"

    class Outcome(models.TextChoices):
        CLEAN = "clean"
        FAILING = "failing"
        BROKEN = "broken"

    issue = models.ForeignKey("Issue", models.CASCADE, related_name="guards")
    command = models.TextField()
    origin = models.CharField(max_length=16, choices=Origin, default=Origin.PERSON)
    # Where it was last approved, on whichever machine that was.
    folder = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True, blank=True)

    ran_at = models.DateTimeField("last run", null=True, blank=True)
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)
    output = models.TextField(blank=True)
    # Until it has failed once, nothing shows that it can.
    seen_failing = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.command


class Violation(models.Model):
    """A stretch of time in which one machine saw an issue's guard fail, or its saved rule gone."""

    class Kind(models.TextChoices):
        GUARD = "guard", "Failing guard"
        RULE = "rule", "Deleted rule"

    issue = models.ForeignKey("Issue", models.CASCADE, related_name="violations")
    kind = models.CharField(max_length=16, choices=Kind)
    machine = models.CharField(max_length=32)
    note = models.TextField(blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    # When it reopened the issue, which it does once at most, and the save that this took back.
    reopened_at = models.DateTimeField(null=True, blank=True)
    saved_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} on #{self.issue_id}"
