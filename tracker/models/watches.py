"""An issue's predicate, and what it found in each conversation. Change them only through tracker.watches."""

from django.db import models
from django.db.models import F, Max, Q
from django.utils import timezone

from tracker.models.conversations import Conversation

__all__ = ["Excuse", "Mark", "Watch"]


class WatchQuerySet(models.QuerySet["Watch"]):
    def restart_count(self) -> None:
        newest = Conversation.objects.aggregate(newest=Max("pk"))["newest"] or 0
        self.update(counts_from=timezone.now(), counts_after=newest)


class Watch(models.Model):
    """The predicate that measures an issue's rule. It closes and reopens the issue only once a person accepts it."""

    class Origin(models.TextChoices):
        PLAIN = "plain", "Drafted from the rule's words"
        MODEL = "model", "Drafted by a model"
        PERSON = "person", "Written by hand"
        MATCH = "match", "Made from the text to match"

    issue = models.OneToOneField("Issue", models.CASCADE, related_name="measure")
    predicate = models.JSONField()
    origin = models.CharField(max_length=16, choices=Origin, default=Origin.PERSON)
    # Why it has its exceptions.
    note = models.TextField(blank=True)
    drafted_at = models.DateTimeField(default=timezone.now)
    accepted_by = models.CharField(max_length=200, blank=True)
    accepted_at = models.DateTimeField(null=True, blank=True)
    # A later draft, which waits beside the accepted one: {"predicate", "origin", "note"}.
    redraft = models.JSONField(null=True, blank=True)

    # Closing and reopening count only conversations that began after this time and were stored after this one.
    counts_from = models.DateTimeField(null=True, blank=True)
    counts_after = models.BigIntegerField(default=0)
    # What the marks were worked out from: a fingerprint of predicate and scope, and {conversation: [reminders]}.
    basis = models.CharField(max_length=40, blank=True)
    reminders = models.JSONField(default=dict)
    # Its marks have changed since they were last weighed for closing or reopening.
    unsettled = models.BooleanField(default=False)
    # What its last reopening took away, to give back if the breaches are excused.
    before_reopening = models.JSONField(null=True, blank=True)

    objects = WatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "watches"

    def __str__(self) -> str:
        return f"Predicate of issue {self.issue_id}"

    @property
    def is_accepted(self) -> bool:
        return self.accepted_at is not None

    @property
    def sentence(self) -> str:
        from tracker import predicates

        return predicates.sentence(predicates.parse(self.predicate, checked=True))


class MarkQuerySet(models.QuerySet["Mark"]):
    def since_fix(self) -> "MarkQuerySet":
        """Those that an accepted predicate made under the fix that is in force."""
        accepted = self.filter(issue__measure__accepted_at__isnull=False)
        return accepted.filter(started_at__gt=F("issue__saved_at"), old_text=False)

    def kept(self) -> "MarkQuerySet":
        return self.filter(Q(outcome=Mark.Outcome.KEPT) | Q(outcome=Mark.Outcome.STOPPED, enforced=True))

    def missed(self) -> "MarkQuerySet":
        return self.filter(Q(outcome=Mark.Outcome.BROKEN) | Q(outcome=Mark.Outcome.STOPPED, enforced=False))


class Mark(models.Model):
    """One conversation in which the agent had a chance to keep or break an issue's rule."""

    class Outcome(models.TextChoices):
        BROKEN = "broken"
        STOPPED = "stopped"
        UNKNOWN = "unknown"
        REMINDED = "reminded"
        KEPT = "kept"
        # Neither is a chance: a person said that every hit was fine, or a model that the rule did not apply.
        EXCUSED = "excused"
        MOOT = "moot"

    issue = models.ForeignKey("Issue", models.CASCADE, related_name="marks", db_index=False)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="marks")
    outcome = models.CharField(max_length=16, choices=Outcome)
    started_at = models.DateTimeField()
    # The action that decided it, and its time.
    call = models.TextField(blank=True)
    at = models.DateTimeField()
    # The first few actions that broke the rule, were stopped or are excused: {"id", "call", "outcome", "branch"}.
    hits = models.JSONField(null=True, blank=True)
    # Decided without a subagent's log, or from a digest that left chances out.
    partial = models.BooleanField(default=False)
    # It began after the fix, but is known to have loaded the text from before.
    old_text = models.BooleanField(default=False)
    # Stopped while a live watch was on.
    enforced = models.BooleanField(default=False)

    class Reading(models.TextChoices):
        NEEDED = "needed", "Only a model can tell"
        QUEUED = "queued", "A model reads it at the next capture"

    # For a `judge` predicate: whether a model has yet to read it, and what one found.
    unread = models.CharField(max_length=8, choices=Reading, blank=True)
    reading = models.JSONField(null=True, blank=True)
    # Where it was worked out. The text of files is only on the machine that wrote them.
    machine = models.CharField(max_length=32, blank=True)

    objects = MarkQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issue", "conversation"], name="uq_marks_issue_conversation")]

    def __str__(self) -> str:
        return self.outcome

    @property
    def is_kept(self) -> bool:
        return self.outcome == self.Outcome.KEPT or (self.outcome == self.Outcome.STOPPED and self.enforced)

    @property
    def is_decided(self) -> bool:
        """Whether it shows what the agent does when left to itself."""
        return self.outcome in (self.Outcome.KEPT, self.Outcome.BROKEN, self.Outcome.STOPPED)


class Excuse(models.Model):
    """A person's word that these hits of one conversation were fine. It outlives the predicate that found them."""

    issue = models.ForeignKey("Issue", models.CASCADE, related_name="excuses")
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="excuses")
    action_ids = models.JSONField(default=list)
    why = models.TextField(blank=True)
    actor = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Excused by {self.actor}"
