from django.db import models
from django.utils import timezone

__all__ = ["Quote", "Repeat"]


class Repeat(models.Model):
    """A card: one rule, request or failure, however often and in whatever words it came up.

    Change it only through tracker.repeats.cards.
    """

    class Kind(models.TextChoices):
        RULE = "rule"
        REQUEST = "request"
        FAILURE = "failure"

    class State(models.TextChoices):
        # Alike sentences that are not worth a card so far, such as two remarks on one subject.
        QUIET = "quiet"
        WAITING = "waiting"
        FILED = "filed"
        # A request that has become a command or a skill.
        DRAFTED = "drafted"
        DISMISSED = "dismissed"

    # Added to the rank of a card that is worth showing for its repetition, which puts those first.
    REPEATED_RANK = 1_000

    # Also the `group` of its corrections.
    key = models.CharField(max_length=40, unique=True)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.RULE)
    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    title = models.TextField()
    conversations = models.IntegerField(default=1)
    first_at = models.DateTimeField(default=timezone.now)
    last_at = models.DateTimeField(default=timezone.now)
    # How likely it is a lasting rule, from 0 to 1.
    score = models.FloatField(default=0)
    # Its place in every list, highest first. It needs no update as time passes.
    rank = models.FloatField(default=0)
    # Empty when it was heard in several.
    project = models.ForeignKey("Project", models.SET_NULL, null=True, blank=True, related_name="repeats")

    # The proposed home. With none, it is a memory file: the person's own for a habit, else the project's.
    skill = models.ForeignKey("Skill", models.SET_NULL, null=True, blank=True, related_name="repeats")
    habit = models.BooleanField(default=False)
    needs_skill = models.BooleanField(default=False)
    suggested_name = models.CharField(max_length=100, blank=True)
    issue = models.ForeignKey("Issue", models.SET_NULL, null=True, blank=True, related_name="repeats")
    # Two cards that turn out to be one keep the older id. The other stays, empty, so that its address still leads on.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="merged_repeats")

    decided_by = models.CharField(max_length=200, blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["state", "rank"], name="idx_repeats_state_rank")]

    def __str__(self) -> str:
        return self.title


class Quote(models.Model):
    """A sentence that a person said, or a command that failed. Most are on no card, and wait to be said again."""

    key = models.CharField(max_length=40, unique=True)
    repeat = models.ForeignKey(Repeat, models.SET_NULL, null=True, blank=True, related_name="quotes")
    message = models.ForeignKey("Message", models.CASCADE, null=True, blank=True, related_name="quotes")
    correction = models.ForeignKey("Correction", models.CASCADE, null=True, blank=True, related_name="quotes")
    text = models.TextField()
    # The words that are compared, where they are not all of `text`: one clause of it, or a failure's shape.
    part = models.TextField(blank=True)
    # Its embedding, a byte a dimension. Made only for words worth comparing by meaning.
    vector = models.BinaryField(null=True, blank=True)
    said_at = models.DateTimeField(default=timezone.now)
    occasion = models.CharField(max_length=40)
    owner = models.CharField(max_length=150, blank=True)
    project = models.ForeignKey("Project", models.SET_NULL, null=True, blank=True, related_name="+")
    # How likely these words state a lasting rule, from 0 to 1.
    score = models.FloatField(default=0)
    # It asks for something, or asks after it, and is no mere statement.
    order = models.BooleanField(default=False)
    # It comes with some other request, in one message.
    attached = models.BooleanField(default=False)
    # Equal for long messages that one template could have made.
    frame = models.CharField(max_length=16, blank=True)
    # The card that a person took it off. It never goes back there by itself.
    left_out_of = models.ForeignKey(Repeat, models.SET_NULL, null=True, blank=True, related_name="left_out")

    def __str__(self) -> str:
        return self.text[:80]

    @property
    def words(self) -> str:
        return self.part or self.text
