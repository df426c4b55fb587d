"""Lessons brought in from ledgers, the patterns among them, and change contracts."""

from django.db import models
from django.utils import timezone

from tracker.lib.text import clip

__all__ = ["CONTRACT_FIELDS", "Contract", "ContractResult", "Learning", "Pattern", "PatternEvidence", "PatternRun"]

CONTRACT_FIELDS = {
    "component": "Component",
    "failure_mode": "Failure mode targeted",
    "improvement": "Predicted improvement",
    "invariants": "Invariants preserved",
    "falsification": "Falsification",
    "rollback": "Rollback",
}


class Learning(models.Model):
    """One entry of a retrospective or ledger, as it was written. Any status or count lives on its issue."""

    key = models.CharField(max_length=40, unique=True)
    # Of its title and body, so that a copy in another folder can be found.
    digest = models.CharField(max_length=40, db_index=True)
    project = models.ForeignKey("tracker.Project", models.CASCADE, related_name="learnings")
    issue = models.ForeignKey("tracker.Issue", models.CASCADE, null=True, blank=True, related_name="learnings")
    source = models.TextField()
    section = models.TextField(blank=True)
    date = models.DateField(null=True, blank=True)
    title = models.TextField()
    body = models.TextField(blank=True)
    external_id = models.CharField("id in its file", max_length=200, blank=True)
    imported_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return clip(self.title, 140)


class PatternRun(models.Model):
    ran_at = models.DateTimeField(default=timezone.now)
    # A model's setting, "embeddings" or "words".
    judge = models.CharField(max_length=200)
    learnings = models.IntegerField(default=0)
    corrections = models.IntegerField(default=0)
    projects = models.IntegerField(default=0)
    # The patterns of the run before; how many of them were found again; and of those, how many had new evidence.
    earlier = models.IntegerField(default=0)
    came_back = models.IntegerField(default=0)
    grew = models.IntegerField(default=0)
    caveats = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return f"Run of {timezone.localdate(self.ran_at)}"

    @property
    def used_model(self) -> bool:
        return self.judge not in ("embeddings", "words")


class Pattern(models.Model):
    """One failure shape. The row lasts from run to run, so that a decision on it does too."""

    class Breadth(models.TextChoices):
        PRODUCTS = "cross_product", "Across products"
        PROJECTS = "cross_repository", "Across repositories"
        ONE = "watch", "One repository"

    class State(models.TextChoices):
        PROPOSED = "proposed"
        ACCEPTED = "accepted"
        DISMISSED = "dismissed"

    class Action(models.TextChoices):
        HOOK = "hook"
        RULE = "rule"
        SKILL_EDIT = "skill_edit", "Skill edit"
        CHECKLIST = "checklist_item", "Checklist item"

    run = models.ForeignKey(PatternRun, models.PROTECT, related_name="patterns", verbose_name="last found in")
    name = models.TextField()
    shape = models.TextField("failure shape")
    breadth = models.CharField(max_length=16, choices=Breadth)
    # The rule or guard that prevents it already.
    covered_by = models.TextField(blank=True)
    times = models.IntegerField("times seen")
    projects = models.IntegerField("repositories")
    products = models.IntegerField()
    # From 1, it takes judgement, to 3, a program can catch it.
    preventability = models.PositiveSmallIntegerField()
    score = models.IntegerField()
    rank = models.IntegerField()
    runs_seen = models.IntegerField(default=1)

    action_kind = models.CharField(max_length=16, choices=Action)
    action = models.TextField()
    skill = models.ForeignKey("tracker.Skill", models.SET_NULL, null=True, blank=True, related_name="patterns")
    # The six fields as proposed. Accepting turns them into a Contract.
    draft = models.JSONField(default=dict, blank=True)

    state = models.CharField(max_length=16, choices=State, default=State.PROPOSED)
    issue = models.ForeignKey("tracker.Issue", models.SET_NULL, null=True, blank=True, related_name="patterns")
    decided_by = models.CharField(max_length=200, blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return clip(self.name, 140)


class PatternEvidence(models.Model):
    """A learning or a correction that shows the pattern."""

    pattern = models.ForeignKey(Pattern, models.CASCADE, related_name="evidence")
    learning = models.ForeignKey(Learning, models.CASCADE, null=True, blank=True, related_name="pattern_evidence")
    correction = models.ForeignKey(
        "tracker.Correction", models.CASCADE, null=True, blank=True, related_name="pattern_evidence"
    )

    class Meta:
        verbose_name_plural = "pattern evidence"

    def __str__(self) -> str:
        return str(self.learning or self.correction)


class Contract(models.Model):
    """What a change is meant to do, and what would show that it did harm. It is superseded, never edited."""

    issue = models.ForeignKey("tracker.Issue", models.CASCADE, related_name="contracts")
    title = models.TextField()
    component = models.TextField()
    failure_mode = models.TextField()
    improvement = models.TextField()
    invariants = models.TextField()
    falsification = models.TextField()
    rollback = models.TextField()
    author = models.CharField(max_length=200)
    written_on = models.DateField(default=timezone.localdate)
    superseded_by = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="supersedes")
    # Where its dated file was written, if one was.
    file = models.TextField(blank=True)
    machine = models.CharField(max_length=32, blank=True)

    class Meta:
        verbose_name = "change contract"

    def __str__(self) -> str:
        return clip(self.title, 140)

    @property
    def terms(self) -> list[tuple[str, str]]:
        return [(label, getattr(self, name)) for name, label in CONTRACT_FIELDS.items()]


class ContractResult(models.Model):
    class Decision(models.TextChoices):
        KEPT = "kept"
        REVERTED = "reverted"
        MODIFIED = "modified"

    Verdict = Decision  # Its name in 0.1.0.

    contract = models.ForeignKey(Contract, models.CASCADE, related_name="results")
    date = models.DateField(default=timezone.localdate)
    sample = models.TextField("sample size", blank=True)
    observed = models.TextField(blank=True)
    verdict = models.CharField(max_length=16, choices=Decision)
    actor = models.CharField(max_length=200)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.verdict
