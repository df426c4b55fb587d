from django.db import models
from django.utils import timezone

from tracker.lib.text import fingerprint

__all__ = ["Job", "Proposal", "ProposalItem", "WatchedUse"]


class Proposal(models.Model):
    """A diff to one copy of a skill, and to any other files that it takes, tied to the versions that it was drafted on.

    All text here is redacted. The exact earlier bytes stay in the data folder of the machine that saved it.
    """

    class State(models.TextChoices):
        DRAFT = "draft", "Waiting for GO"
        APPROVED = "approved", "Approved, to be saved where the file is"
        IN_REVIEW = "in_review", "In review"
        SAVING = "saving"
        SAVED = "saved"
        UNDOING = "undoing"
        UNDONE = "undone"
        REJECTED = "rejected"
        SUPERSEDED = "superseded", "Out of date"

    # What a prune's origin starts with.
    PRUNE = "prune"

    skill = models.ForeignKey("Skill", models.PROTECT, related_name="proposals")
    state = models.CharField(max_length=16, choices=State, default=State.DRAFT, db_index=True)
    # "rows", "replacement", or the setting of the model that drafted it.
    origin = models.CharField("drafted with", max_length=200, default="rows")
    drafted_by = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    machine = models.CharField(max_length=32, blank=True)
    # The skill's own file, and the file of its folder that it delegates to, if that is the one edited.
    path = models.TextField(blank=True)
    delegate = models.TextField(blank=True)
    checkout = models.TextField(blank=True)
    branch = models.CharField(max_length=255, blank=True)
    # Of the real bytes. Empty where the proposal creates the file; `before` is then the skeleton.
    before_digest = models.CharField(max_length=64, blank=True)
    encoding = models.CharField(max_length=16, default="utf-8")
    before = models.TextField(blank=True)
    after = models.TextField(blank=True)
    # Each is a tracker.apply.edited_files.EditedFile.
    other_files = models.JSONField(default=list, blank=True)
    # Of all its files.
    diff = models.TextField(blank=True)
    # Of its items' predicates; empty if none has one.
    predicates_digest = models.CharField(max_length=40, blank=True, default="")

    decided_by = models.CharField(max_length=200, blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)
    # Why it was rejected, or given an early GO.
    reason = models.TextField(blank=True)
    undone_by = models.CharField(max_length=200, blank=True)
    saved_at = models.DateTimeField(null=True, blank=True)
    # Saved, and its proofs have neither run nor been queued.
    proofs_due = models.BooleanField(default=False)
    commit = models.CharField(max_length=64, blank=True)

    class Meta:
        permissions = [("go_proposal", "Can give the GO that saves a change to a skill")]

    def __str__(self) -> str:
        return f"Proposal {self.pk} for {self.skill_id}"

    @property
    def seal(self) -> str:
        """Binds a GO to the diff and the predicates that were shown, the place and the file's version."""
        return fingerprint(self.path, self.before_digest, self.diff, *filter(None, [self.predicates_digest]))

    @property
    def went_through_review(self) -> bool:
        return hasattr(self, "review")

    @property
    def awaits_save(self) -> bool:
        return self.state in (self.State.DRAFT, self.State.APPROVED)


class ProposalItem(models.Model):
    """What a proposal does for one issue or, with none, one step that can be dropped by itself."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="items")
    issue = models.ForeignKey("Issue", models.CASCADE, null=True, blank=True, related_name="proposal_items")
    # Each is a tracker.skillfiles.editing.edits.Edit. With none, `note` says why; with some, it is a warning.
    edits = models.JSONField(default=list)
    note = models.TextField(blank=True)
    # Why this edit, for the person who gives GO.
    evidence = models.TextField(blank=True, default="")
    # Which of the proposal's files holds the rule afterwards; empty for the skill's own.
    file = models.TextField(blank=True, default="")
    # Whole lines, exactly as they leave and enter that file.
    removed = models.JSONField(default=list)
    added = models.JSONField(default=list)
    # The same for its other files: each has `file`, `removed` and `added`.
    elsewhere = models.JSONField(default=list, blank=True)
    # For lines that are moved, or go as a duplicate: the `path` and `lines` that go on saying it.
    kept = models.JSONField(default=dict, blank=True)
    # Who reworded or dropped it. Their work is carried into the next draft.
    revised_by = models.CharField(max_length=200, blank=True, default="")
    # A reality correction's postmortem, and its path in the skill's folder.
    reference_path = models.CharField(max_length=200, blank=True)
    reference = models.TextField(blank=True)
    watch = models.TextField("watch predicate", blank=True)
    watch_match = models.CharField(max_length=200, blank=True)
    # A tracker.watches.Suggestion, which the GO accepts. Empty if nothing will measure the rule.
    predicate = models.JSONField(default=dict, blank=True)
    # The GO came before the issue was ready.
    override = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Issue {self.issue_id} in proposal {self.proposal_id}"


class WatchedUse(models.Model):
    """One use of a skill after a fix was saved, checked against the issue's match over the tool log."""

    key = models.CharField(max_length=40, unique=True)
    issue = models.ForeignKey("Issue", models.CASCADE, related_name="watched_uses")
    conversation = models.ForeignKey("Conversation", models.CASCADE, related_name="watched_uses")
    used_at = models.DateTimeField()
    broken = models.BooleanField(default=False)
    # The tool call that broke the rule.
    call = models.TextField(blank=True)

    def __str__(self) -> str:
        return "broken" if self.broken else "held"


class Job(models.Model):
    """Model work that a background worker does, and how far it is."""

    class Kind(models.TextChoices):
        DRAFT = "draft", "Drafting"
        PROVE = "prove", "Proving"
        PRUNE = "prune", "Pruning"
        PREDICATE = "predicate", "Drafting a predicate"
        READ = "read", "Reading conversations"
        MEASURE = "measure", "Drafting predicates"

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=16, choices=Kind)
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED, db_index=True)
    skill = models.ForeignKey("Skill", models.CASCADE, related_name="jobs")
    # What to prove, or what the draft became.
    proposal = models.ForeignKey(Proposal, models.CASCADE, null=True, blank=True, related_name="jobs")
    arguments = models.JSONField(default=dict)
    actor = models.CharField(max_length=200)
    task_id = models.CharField(max_length=64, blank=True)
    # The worker's machine, which shows by `alive_at` that it still runs.
    machine = models.CharField(max_length=32, blank=True)
    alive_at = models.DateTimeField(default=timezone.now)
    attempts = models.IntegerField(default=0)
    steps_done = models.IntegerField(default=0)
    steps = models.IntegerField(default=1)
    # The step at hand; once it has ended, the cause of its failure or a note on its result.
    message = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} for {self.skill_id}"

    @property
    def is_active(self) -> bool:
        return self.state in (self.State.QUEUED, self.State.RUNNING)
