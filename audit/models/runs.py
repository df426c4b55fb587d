from django.db import models
from django.utils import timezone

DIMENSIONS = ("trigger", "step_coverage", "reference_accuracy", "execution_quality", "output_match")


class ScoredRun(models.Model):
    """One use of a skill, scored from 1 to 10 on each of five dimensions."""

    class Movement(models.TextChoices):
        MOVED = "MOVED", "MOVED"
        FLAT = "FLAT", "FLAT"
        REGRESSED = "REGRESSED", "REGRESSED"

    Verdict = Movement  # Its name in 0.1.0.

    key = models.CharField(max_length=40, unique=True)
    skill = models.ForeignKey("tracker.Skill", models.PROTECT, related_name="scored_runs")
    # No foreign key, since a transcript can be scored before it is captured.
    conversation_key = models.CharField(max_length=40, blank=True, db_index=True)
    transcript = models.TextField(blank=True)
    ran_at = models.DateTimeField(default=timezone.now)
    # A person's name, or a model's setting.
    scored_by = models.CharField(max_length=200)

    trigger = models.PositiveSmallIntegerField()
    step_coverage = models.PositiveSmallIntegerField()
    reference_accuracy = models.PositiveSmallIntegerField()
    execution_quality = models.PositiveSmallIntegerField()
    output_match = models.PositiveSmallIntegerField()
    total = models.PositiveSmallIntegerField()
    # facts; and from a model, reasons {dimension: {why, events}} and review {plan, outcome, cause, change}.
    evidence = models.JSONField(default=dict, blank=True)
    # The scorings that this one replaced, oldest first: {scores, total, scored_by}.
    earlier = models.JSONField(null=True, blank=True)

    # A fix made after this run, and what the next run said of it.
    fix_applied = models.BooleanField(default=False)
    fix_target = models.TextField(blank=True)
    fix_lesson = models.TextField(blank=True)
    verdict = models.CharField(max_length=16, choices=Movement, blank=True)
    delta = models.SmallIntegerField(null=True, blank=True)
    judged_by = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="judged_runs")

    class Meta:
        indexes = [models.Index(fields=["skill", "ran_at"], name="idx_scored_runs_skill_time")]

    def __str__(self) -> str:
        return f"{self.skill_id}: {self.total}/50 on {timezone.localdate(self.ran_at)}"

    @property
    def scores(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in DIMENSIONS}

    @property
    def verdict_text(self) -> str:
        if not self.verdict:
            return ""
        return (
            f"{self.verdict} {self.delta:+} (was {self.total}/50)" if self.delta else f"FLAT 0 (still {self.total}/50)"
        )


class Lesson(models.Model):
    """A lesson that was appended to a LESSONS.md."""

    key = models.CharField(max_length=40, unique=True)
    text = models.TextField("lesson")
    skill = models.ForeignKey("tracker.Skill", models.PROTECT, null=True, blank=True, related_name="lessons")
    score = models.PositiveSmallIntegerField(null=True, blank=True)
    expected = models.TextField(blank=True)
    actual = models.TextField(blank=True)
    why = models.TextField(blank=True)
    fix = models.TextField(blank=True)
    tags = models.TextField(blank=True, help_text="Separated by commas.")
    file = models.TextField()
    written_on = models.DateField(default=timezone.localdate)

    def __str__(self) -> str:
        return self.text
