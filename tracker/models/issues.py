from datetime import datetime

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from tracker.models.fields import Today, optional_text, optional_word
from tracker.models.proposals import Proposal, ProposalItem

_FIX_HISTORY = ("saved", "closed", "undone", "reopened", "restored")
_LAPSES = {
    "undone": "The change was undone.",
    "reopened": "The issue was reopened after it.",
    "reopened_by_hand": "The issue was reopened by hand.",
    "proof_withdrawn": "It was withdrawn.",
}


class Kind(models.TextChoices):
    USER = "user", "A person's correction"
    REALITY = "reality", "A failure, then a verified way"


class Priority(models.TextChoices):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    CRITICAL = "critical"


class Gap(models.TextChoices):
    MISSING = "missing", "The rule was missing"
    IGNORED = "ignored", "The rule was written and ignored"
    NOT_FIRED = "not_fired", "The skill never fired"


class IssueQuerySet(models.QuerySet["Issue"]):
    def open(self) -> "IssueQuerySet":
        return self.filter(status=Issue.Status.OPEN)

    def live(self) -> "IssueQuerySet":
        """Those that stand for a rule: not merged, withdrawn or closed as won't fix."""
        return self.exclude(status=Issue.Status.CLOSED, closed_reason__in=Issue.NOT_FIXES)

    def fixed(self) -> "IssueQuerySet":
        """Those whose fix is in force: saved, or closed as done."""
        return self.live().filter(Q(status=Issue.Status.CLOSED) | Q(saved_at__isnull=False))

    def awaiting_proof(self) -> "IssueQuerySet":
        return self.open().filter(~last_proof_failed(), saved_at__isnull=False)

    def proof_failed(self) -> "IssueQuerySet":
        return self.open().filter(last_proof_failed())

    def in_review(self) -> "IssueQuerySet":
        return self.open().filter(has_change_in_review())

    def with_standing(self) -> "IssueQuerySet":
        """With all that a badge needs, so that a list makes no query for each row."""
        known = {"last_proof_failed": last_proof_failed(), "has_change_in_review": has_change_in_review()}
        return self.select_related("closing_proof").annotate(**known, has_enforcement=has_enforcement())


def has_enforcement() -> Exists:
    in_force = Q(guards__isnull=False, guards__retired_at=None) | Q(
        live_watches__isnull=False, live_watches__ended_at=None
    )
    return Exists(Issue.objects.filter(in_force, pk=OuterRef("pk")))


def has_change_in_review() -> Exists:
    return Exists(ProposalItem.objects.filter(issue=OuterRef("pk"), proposal__state=Proposal.State.IN_REVIEW))


def last_proof_failed() -> Exists:
    """For a filter on issues: of the proofs since the save, the latest that has a verdict failed."""
    of_the_save = Proof.objects.exclude(evidence__has_key="trial")
    passed_since = of_the_save.filter(issue=OuterRef("issue"), pk__gt=OuterRef("pk"), verdict=Proof.Verdict.PASSED)
    failed = of_the_save.filter(
        issue=OuterRef("pk"), created_at__gte=OuterRef("saved_at"), verdict=Proof.Verdict.FAILED
    )
    return Exists(failed.filter(~Exists(passed_since)))


class Issue(models.Model):
    """One change to one skill. The first six columns are the original `issues` table.

    Change its state only through tracker.issues.
    """

    class Status(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"

    class ClosedReason(models.TextChoices):
        PROVEN = "proven"
        WONT_FIX = "wont_fix", "Won't fix"
        MERGED = "merged"
        UNPROVEN = "unproven"
        WITHDRAWN = "withdrawn", "Withdrawn"

    # Closed for one of these reasons, an issue has no fix: nothing to prove, replay or watch.
    NOT_FIXES = (ClosedReason.WONT_FIX, ClosedReason.MERGED, ClosedReason.WITHDRAWN)

    class EntryType(models.TextChoices):
        LEARNING = "learning"
        ERROR = "error"
        HEAL = "heal"
        FEATURE = "feature"

    class RuleClass(models.TextChoices):
        MECHANICAL = "mechanical"
        JUDGMENTAL = "judgmental"

    skill = models.ForeignKey("Skill", models.PROTECT, db_column="skill_name", related_name="issues", db_index=False)
    title = models.TextField()
    what_to_change = models.TextField(null=True, blank=True)
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN, db_default="open")
    date_filed = models.DateField(default=timezone.localdate, db_default=Today())

    kind = optional_word(16, "user", choices=Kind)
    scenario = optional_text()
    expected = optional_text("expected behaviour")
    cause = optional_text()
    pattern_key = optional_word(200, db_index=True)
    area = optional_word(100)
    priority = optional_word(16, "medium", choices=Priority)
    gap = optional_word(16, choices=Gap)
    written_rule = optional_text()
    # The skill gained the rule after the conversation.
    likely_fixed = models.BooleanField(default=False, db_default=False)
    project = models.ForeignKey("Project", models.PROTECT, null=True, blank=True, related_name="issues")
    conflicts_with = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="conflicting")

    # Distinct conversations or tasks behind it; a cache of its corrections.
    count = models.IntegerField("times heard", default=1, db_default=1)
    # Times heard with no correction to show for it: one for an issue filed by hand or by SQL.
    base_count = models.IntegerField(default=1, db_default=1)
    # What those times were, in the plural, where that is known: "ledger entries".
    base_source = optional_word(50)
    last_heard_at = models.DateTimeField(null=True, blank=True)
    filed_at = models.DateTimeField(null=True, blank=True)
    # When a change for it was written to the skill. Saving never closes, and reopening clears it.
    saved_at = models.DateTimeField(null=True, blank=True)
    reopened_at = models.DateTimeField(null=True, blank=True)
    snoozed_until = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    closed_reason = optional_word(16, choices=ClosedReason)
    closing_proof = models.ForeignKey("Proof", models.SET_NULL, null=True, blank=True, related_name="+")
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="merged_issues")
    archived_at = models.DateTimeField(null=True, blank=True)

    watch = optional_text("watch predicate", help_text="What the mistake looks like if it comes back.")
    watch_match = optional_word(200, help_text="Text that shows in the tool log when the rule is broken.")
    entry_type = optional_word(16, "learning", choices=EntryType)
    rule_class = optional_word(16, "judgmental", choices=RuleClass)
    prevention = optional_text(help_text="Why a mechanical rule needs no guard, or where its guard is.")
    verification = optional_text("verification note")
    rollback = optional_text("rollback note")
    # Its id in the ledger that it came from, and that ledger's other fields.
    external_id = optional_word(200, db_index=True)
    details = models.JSONField(null=True, blank=True)

    objects = IssueQuerySet.as_manager()

    class Meta:
        db_table = "issues"
        constraints = [
            models.CheckConstraint(condition=models.Q(status__in=["open", "closed"]), name="ck_issues_status")
        ]
        indexes = [
            models.Index(fields=["skill", "status"], name="idx_issues_skill_status"),
            models.Index(fields=["status", "count"], name="idx_issues_status_count"),
            models.Index(fields=["status", "reopened_at"], name="idx_issues_status_reopened"),
            models.Index(fields=["status", "saved_at", "reopened_at"], name="idx_issues_status_saved"),
            models.Index(fields=["status", "skill", "count"], name="idx_issues_status_skill_count"),
            models.Index(fields=["status", "id"], name="idx_issues_status_id"),
            models.Index(fields=["archived_at"], name="idx_issues_archived"),
            models.Index(fields=["status", "snoozed_until"], name="idx_issues_status_snoozed"),
        ]

    def __str__(self) -> str:
        return f"#{self.pk} {self.title}"

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    @property
    def is_snoozed(self) -> bool:
        return self.is_open and self.snoozed_until is not None and self.snoozed_until > timezone.now()

    @property
    def why_closed(self) -> str:
        """Empty while open. A row that outside SQL closed has no reason, and so is unproven."""
        return "" if self.is_open else self.closed_reason or self.ClosedReason.UNPROVEN

    @property
    def closed_with_no_fix(self) -> bool:
        return self.why_closed in self.NOT_FIXES

    @property
    def proof_failed(self) -> bool:
        """Whether the change that is saved for this open issue failed its proof."""
        if not self.is_open or self.saved_at is None:
            return False
        known: bool | None = getattr(self, "last_proof_failed", None)
        return Issue.objects.filter(pk=self.pk).proof_failed().exists() if known is None else known

    @property
    def is_in_review(self) -> bool:
        """Whether a change for this open issue waits on a branch or in a pull request."""
        if not self.is_open:
            return False
        known: bool | None = getattr(self, "has_change_in_review", None)
        return Issue.objects.filter(pk=self.pk).in_review().exists() if known is None else known

    @property
    def is_enforced(self) -> bool:
        """Whether it has a guard or a live watch."""
        known: bool | None = getattr(self, "has_enforcement", None)
        return Issue.objects.filter(has_enforcement(), pk=self.pk).exists() if known is None else known

    @property
    def came_back(self) -> bool:
        """Whether a fix failed in use, and nothing was saved since."""
        return self.is_open and self.saved_at is None and self.reopened_at is not None

    @property
    def fixes(self) -> list[datetime]:
        """When each fix was saved, oldest first. One that was undone is no fix; one that failed is."""
        times: list[datetime] = []
        in_force = False
        for action, at in self.events.filter(action__in=_FIX_HISTORY).values_list("action", "at"):
            if action == "saved" or (action == "closed" and not in_force):
                times.append(at)
            elif action == "undone" and times:
                times.pop()
            in_force = action in ("saved", "closed", "restored")
        if self.closed_with_no_fix or self.saved_at is None:
            return times
        # The column is exact, where the history says when the save was recorded.
        earlier = times[:-1] if in_force else times
        return [*(at for at in earlier if at < self.saved_at), self.saved_at]

    @property
    def last_fix_at(self) -> datetime | None:
        """The latest save, even if the issue has been reopened since."""
        return self.saved_at or next(reversed(self.fixes), None)

    @property
    def heard(self) -> str:
        """How often, in the words that follow "heard": it names a source only if all came from it."""
        if self.count == 1:
            return "once"
        sources = {self.base_source} if self.base_count else set()
        for conversation, judge in self.corrections.values_list("conversation", "judge").distinct():
            sources.add("conversations" if conversation else "ledger entries" if judge == "import" else "")
        source = sources.pop() if len(sources) == 1 else ""
        return f"in {self.count:,} {source}" if source else f"{self.count:,} times"


class Proof(models.Model):
    class Level(models.TextChoices):
        """Weakest first."""

        STATED = "stated"
        BEHAVIOR = "behavior"
        OBSERVED = "observed"
        ARTIFACT = "artifact"

    class Verdict(models.TextChoices):
        PASSED = "passed"
        FAILED = "failed"
        INCONCLUSIVE = "inconclusive"

    issue = models.ForeignKey(Issue, models.CASCADE, related_name="proofs")
    proposal = models.ForeignKey("Proposal", models.SET_NULL, null=True, blank=True, related_name="proofs")
    level = models.CharField(max_length=16, choices=Level)
    verdict = models.CharField(max_length=16, choices=Verdict)
    # One sentence: why this verdict.
    summary = models.TextField(blank=True)
    evidence = models.JSONField(default=dict)
    actor = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.level} proof: {self.verdict}"

    @property
    def lapse(self) -> str:
        """Why a proof that passed no longer applies; empty while it does."""
        if self.verdict != self.Verdict.PASSED or self.issue.closing_proof_id == self.pk:
            return ""
        since = Event.objects.filter(issue=self.issue_id, action__in=_LAPSES, at__gt=self.created_at)
        return _LAPSES.get(since.values_list("action", flat=True).first() or "", "")


class Event(models.Model):
    """An issue's history. Rows are only ever added."""

    issue = models.ForeignKey(Issue, models.CASCADE, related_name="events")
    at = models.DateTimeField(default=timezone.now)
    actor = models.CharField(max_length=200)
    # filed, repeat, edited, rerouted, merged, absorbed, unmerged, snoozed, conflict, saved, undone, proof,
    # closed, wont_fix, reopened, and whatever else has happened to it.
    action = models.CharField(max_length=32, db_index=True)
    note = models.TextField(blank=True)

    class Meta:
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return f"{self.action} by {self.actor}"
