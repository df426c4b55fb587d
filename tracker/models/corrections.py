from django.db import models
from django.utils import timezone

from tracker.models.issues import Gap, Issue, Kind, Priority


class Correction(models.Model):
    """One piece of evidence. It holds its own copy of quote and context, so it outlives the transcript."""

    class State(models.TextChoices):
        FILED = "filed"
        REVIEW = "review", "Waiting for review"
        NEEDS_SKILL = "needs_skill", "Needs a new skill"
        SET_ASIDE = "set_aside"

    key = models.CharField(max_length=40, unique=True)
    state = models.CharField(max_length=16, choices=State)
    # For one set aside: one_off, general, rejected or rejudged.
    reason = models.CharField(max_length=32, blank=True)
    issue = models.ForeignKey(Issue, models.PROTECT, null=True, blank=True, related_name="corrections")
    # The issue it was filed on before a merge moved it.
    first_issue = models.ForeignKey(Issue, models.PROTECT, null=True, blank=True, related_name="+")

    kind = models.CharField(max_length=16, choices=Kind, default=Kind.USER)
    quote = models.TextField()
    # As Message.context.
    context = models.JSONField(default=dict, blank=True)
    said_at = models.DateTimeField(default=timezone.now, db_index=True)
    owner = models.CharField("said by", max_length=150, blank=True)
    message = models.ForeignKey("Message", models.SET_NULL, null=True, blank=True, related_name="corrections")
    conversation = models.ForeignKey("Conversation", models.SET_NULL, null=True, blank=True, related_name="corrections")
    project = models.ForeignKey("Project", models.PROTECT, null=True, blank=True, related_name="corrections")
    task = models.CharField(max_length=200, blank=True)
    # The conversation or task; an issue counts the distinct ones.
    occasion = models.CharField(max_length=40)
    # The agent that recorded it, where one did.
    agent = models.CharField(max_length=64, blank=True)

    # Said up front, and not in answer to a breach. It is counted, and reopens nothing.
    reminder = models.BooleanField(default=False, db_default=False)

    # "local", a model's setting, "stated", or "repeated" for words that only their repetition marks as a rule.
    judge = models.CharField(max_length=200, blank=True)
    score = models.FloatField(default=1)
    # Its place in the inbox: the score, raised when the rule is heard again or a person moves it up.
    rank = models.FloatField(default=0)
    title = models.TextField()
    scenario = models.TextField(blank=True)
    expected = models.TextField(blank=True)
    cause = models.TextField(blank=True)
    pattern_key = models.CharField(max_length=200, blank=True, db_index=True)
    rule_key = models.CharField(max_length=64, blank=True, db_index=True)
    area = models.CharField(max_length=100, blank=True)
    priority = models.CharField(max_length=16, choices=Priority, default=Priority.MEDIUM)
    gap = models.CharField(max_length=16, choices=Gap, blank=True)
    written_rule = models.TextField(blank=True)
    # Where routing sent it. Once it is filed, its issue's skill is what counts.
    skill = models.ForeignKey("Skill", models.SET_NULL, null=True, blank=True, related_name="routed_corrections")
    suggested_name = models.CharField(max_length=100, blank=True)
    likely_issue = models.ForeignKey(Issue, models.SET_NULL, null=True, blank=True, related_name="likely_repeats")
    conflicts_with = models.ForeignKey(Issue, models.SET_NULL, null=True, blank=True, related_name="+")
    # The key of its card, a Repeat.
    group = models.CharField(max_length=40, blank=True, db_index=True)
    # Ledger fields: entry_type, rule_class, files, model, effort and the like.
    details = models.JSONField(default=dict, blank=True)

    decided_by = models.CharField(max_length=200, blank=True)
    decided_at = models.DateTimeField(null=True, blank=True, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["state", "rank"], name="idx_corrections_state_rank"),
            models.Index(fields=["state", "said_at"], name="idx_corrections_state_said"),
        ]

    def __str__(self) -> str:
        return self.title
