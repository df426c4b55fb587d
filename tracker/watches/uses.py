"""Which version of a skill a conversation had loaded, and so what a correction says about a fix."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db.models import Count, Q, QuerySet

from tracker.models import Conversation, Correction, Issue, Proposal, Skill, SkillUse, SkillVersion
from tracker.watches.scope import ALWAYS_LOADED, scope_of_skill

FEWEST_USES = 5


def is_relapse(issue: Issue, *, said_at: datetime, conversation: Conversation | None) -> bool:
    """Whether a repeat shows that the fix failed: said after the save, and not under the older version."""
    fixed_at = _fixed_at(issue)
    if fixed_at is None or said_at <= fixed_at:
        return False
    return conversation is None or not _loaded_older_version(issue, conversation, fixed_at)


def _fixed_at(issue: Issue) -> datetime | None:
    if issue.closed_with_no_fix:
        return None
    if issue.saved_at or issue.is_open:
        return issue.saved_at
    # Outside SQL closes a row without saying when.
    return issue.closed_at or issue.last_heard_at or issue.filed_at or datetime.fromtimestamp(0, UTC)


def under_older_text(issue: Issue, conversations: Sequence[Conversation]) -> set[int]:
    """Of those that began after the fix, the ones that are known to have loaded the text from before it."""
    fixed_at = _fixed_at(issue)
    later = [each for each in conversations if fixed_at and each.started_at and each.started_at > fixed_at]
    if not (fixed_at and later):
        return set()
    uses = _uses_of_older_text(issue, fixed_at).filter(conversation__occasion__in={each.occasion for each in later})
    occasions = set(uses.values_list("conversation__occasion", flat=True))
    return {each.pk for each in later if each.occasion in occasions}


def _loaded_older_version(issue: Issue, conversation: Conversation, fixed_at: datetime) -> bool:
    if issue.skill.kind in ALWAYS_LOADED and conversation.started_at and conversation.started_at < fixed_at:
        return True
    # A fork inherits what its parent had loaded.
    return _uses_of_older_text(issue, fixed_at).filter(conversation__occasion=conversation.occasion).exists()


def _uses_of_older_text(issue: Issue, fixed_at: datetime) -> QuerySet[SkillUse]:
    # A worktree or a teammate can still load the old file long after the save.
    replaced = Proposal.objects.filter(items__issue=issue, state=Proposal.State.SAVED, delegate="")
    old_file = Q(version__digest__in=replaced.values("before_digest"), version__first_seen__lt=fixed_at)
    return SkillUse.objects.filter(Q(used_at__lt=fixed_at) | old_file, skill_id=issue.skill_id)


@dataclass(frozen=True, slots=True)
class VersionUses:
    number: int
    # None stands for whatever was in force before the first version that was seen.
    version: SkillVersion | None
    uses: int
    corrections: int

    @property
    def label(self) -> str:
        return f"v{self.number}" if self.version else "Earlier"

    @property
    def rate(self) -> float | None:
        """Corrections per use; None with too few uses to say."""
        return self.corrections / self.uses if self.uses >= FEWEST_USES else None


def uses_by_version(skill: Skill) -> list[VersionUses]:
    """Oldest version first. A correction counts against the version that its conversation had loaded last."""
    versions = list(skill.versions.defer("text").order_by("written_at", "pk"))
    said = Correction.objects.filter(issue__skill=skill, conversation__isnull=False)
    if skill.kind in ALWAYS_LOADED:
        started = scope_of_skill(skill).values_list("started_at", flat=True)
        uses = Counter(_version_at(versions, at) for at in started)
        blamed = Counter(_version_at(versions, at) for at in said.values_list("conversation__started_at", flat=True))
    else:
        uses = Counter(dict(skill.uses.order_by().values_list("version").annotate(Count("pk"))))
        loads = said.filter(conversation__skill_uses__skill=skill).values_list(
            "pk", "said_at", "conversation__skill_uses__used_at", "conversation__skill_uses__version"
        )
        last = {pk: version for pk, said_at, at, version in sorted(loads, key=lambda row: row[2]) if at <= said_at}
        blamed = Counter(last.values())
    known = [VersionUses(n, version, uses[version.pk], blamed[version.pk]) for n, version in enumerate(versions, 1)]
    return [VersionUses(0, None, uses[None], blamed[None]), *known] if known and uses[None] else known


def _version_at(versions: list[SkillVersion], at: datetime | None) -> int | None:
    return next((version.pk for version in reversed(versions) if at and version.written_at <= at), None)
