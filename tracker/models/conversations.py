from django.db import models
from django.utils import timezone


class Conversation(models.Model):
    # The `agent` of one that holds a pull request's review comments.
    PULL_REQUEST = "github"

    key = models.CharField(max_length=40, unique=True)
    agent = models.CharField(max_length=32)
    native_id = models.CharField(max_length=200, db_index=True)
    # What issues count. A fork shares its parent's, and so does a task recorded under the conversation's id.
    occasion = models.CharField(max_length=40)
    project = models.ForeignKey("Project", models.PROTECT, null=True, blank=True, related_name="conversations")
    owner = models.CharField(max_length=150, blank=True)
    title = models.CharField(max_length=200, blank=True)
    branch = models.CharField(max_length=200, blank=True)
    headless = models.BooleanField(default=False)
    started_at = models.DateTimeField(null=True, blank=True)
    last_at = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return self.title or f"{self.agent} {self.native_id[:8]}"


class SourceFile(models.Model):
    """A transcript on one machine, and how far it has been read."""

    key = models.CharField(max_length=40, unique=True)
    machine = models.CharField(max_length=32, db_index=True)
    path = models.TextField()
    format = models.CharField(max_length=32, blank=True)
    size = models.BigIntegerField(default=0)
    mtime_ns = models.BigIntegerField(default=0)
    cursor = models.JSONField(default=dict)
    skip_reason = models.CharField(max_length=300, blank=True)
    bad_lines = models.IntegerField(default=0)
    # False for a file that release 0.1.0 read: it is read once more, for its actions.
    actions_read = models.BooleanField(default=False, db_default=False)
    # For a subagent's file: the key of the conversation that it counts for, while that one is not stored.
    awaits = models.CharField(max_length=40, blank=True, default="", db_default="")

    def __str__(self) -> str:
        return self.path


class MessageQuerySet(models.QuerySet["Message"]):
    def human(self) -> "MessageQuerySet":
        return self.exclude(kind=Message.RECOVERY)


class Message(models.Model):
    """What a person said, redacted, with short context. Stored before it is judged."""

    # The one kind that no person said: a failed command and the way that then worked.
    RECOVERY = "recovery"

    class Step(models.TextChoices):
        PENDING = "pending", "Waiting for the judge"
        JUDGED = "judged", "Judged, not yet filed"
        DONE = "done"

    key = models.CharField(max_length=40, unique=True)
    # The words and those before them, by which another format's copy of this message is known.
    echo = models.CharField(max_length=40, db_index=True, blank=True)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="messages")
    source = models.ForeignKey(SourceFile, models.PROTECT, null=True, blank=True, related_name="messages")
    line = models.IntegerField(default=0)
    kind = models.CharField(max_length=16, default="typed")
    said_at = models.DateTimeField(default=timezone.now, db_index=True)
    stored_at = models.DateTimeField(default=timezone.now)
    text = models.TextField()
    # prev_user, prev_assistant, prev_tools, loaded, interrupted, rejected_tool; and recovery, for that kind.
    context = models.JSONField(default=dict)
    step = models.CharField(max_length=8, choices=Step, default=Step.PENDING, db_index=True)
    judge = models.CharField(max_length=200, blank=True, db_index=True)
    score = models.FloatField(null=True, blank=True)
    # A tracker.judges.types.Judgement as JSON.
    verdict = models.JSONField(null=True, blank=True)
    unreadable = models.BooleanField(default=False)
    # Its sentences have been compared with the person's others (tracker.repeats).
    gathered = models.BooleanField(default=False, db_default=False, db_index=True)

    objects = MessageQuerySet.as_manager()

    def __str__(self) -> str:
        return self.text[:80]


class SkillUse(models.Model):
    key = models.CharField(max_length=40, unique=True)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="skill_uses")
    # As the transcript has it; `skill` stays empty while no known skill answers to it.
    name = models.CharField(max_length=255)
    path = models.TextField(blank=True)
    skill = models.ForeignKey("Skill", models.SET_NULL, null=True, blank=True, related_name="uses")
    version = models.ForeignKey("SkillVersion", models.SET_NULL, null=True, blank=True, related_name="uses")
    line = models.IntegerField(default=0)
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["skill", "used_at"], name="idx_uses_skill_time")]

    def __str__(self) -> str:
        return self.name


class ToolLog(models.Model):
    """Tool calls as release 0.1.0 stored them. An ActionLog replaces one if its transcript is still there."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="tool_logs")
    # Each is {"id", "line", "at" (ISO, or null), "tool", "input", "error"}; a failed one has "result" too.
    calls = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"{len(self.calls)} tool calls"


class Forgotten(models.Model):
    """The key of a message, conversation or project that was removed on request and must not come back."""

    key = models.CharField(max_length=40, primary_key=True)

    def __str__(self) -> str:
        return self.key


class CaptureRun(models.Model):
    machine = models.CharField(max_length=32)
    owner = models.CharField(max_length=150, blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True, db_index=True)
    judge = models.CharField(max_length=200, blank=True)
    # Counts: files, read, unchanged, conversations, messages, bad_lines, unreadable_messages, discarded, pending.
    # Also looked_in [path], skipped {reason: count}, outcomes {outcome: count}, warnings [text], failures [text].
    summary = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Capture of {self.started_at:%Y-%m-%d %H:%M}"
