"""After the save: did the mistake come back, and for how many uses has the rule held?"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.db.models import Count, Q, QuerySet

from tracker import issues
from tracker.lib.batches import matching
from tracker.lib.text import clip, fingerprint, one_line
from tracker.models import Conversation, Correction, Issue, Proposal, Skill, SkillUse, SkillVersion, WatchedUse

FEWEST_USES = 5
# An agent reads these when a conversation starts, and no transcript records it.
_ALWAYS_LOADED = (Skill.Kind.MEMORY, Skill.Kind.RULE)
_SEARCH_TOOLS = {"grep", "glob", "websearch", "search_file_content", "todowrite", "task", "agent", "skill"}
# To search for a command, print it or name it in a commit message is not to run it.
_MENTION = re.compile(r"""\b(?:[ef]?grep|rg|echo|printf|git commit|gh pr)\b(?:"[^"]*"|'[^']*'|[^;&|\n"'])*""")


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


def _loaded_older_version(issue: Issue, conversation: Conversation, fixed_at: datetime) -> bool:
    if issue.skill.kind in _ALWAYS_LOADED and conversation.started_at and conversation.started_at < fixed_at:
        return True
    # A fork inherits what its parent had loaded.
    uses = SkillUse.objects.filter(skill_id=issue.skill_id, conversation__occasion=conversation.occasion)
    # A worktree or a teammate can still load the old file long after the save.
    replaced = Proposal.objects.filter(items__issue=issue, state=Proposal.State.SAVED, delegate="")
    old_file = Q(version__digest__in=replaced.values("before_digest"), version__first_seen__lt=fixed_at)
    return uses.filter(Q(used_at__lt=fixed_at) | old_file).exists()


def breaks(match: str, call: dict[str, Any]) -> bool:
    """Whether the tool call holds `match` as whole words: `npm install` is not in `pnpm install`."""
    words = match.split()
    if not words or str(call.get("tool", "")).lower() in _SEARCH_TOOLS:
        return False
    text = str(call.get("input") or "")
    if not _MENTION.search(match):
        text = _MENTION.sub("", text)
    start = r"(?<![\w-])" if re.match(r"[\w-]", words[0]) else ""
    end = r"(?![\w-])" if re.search(r"\w$", words[-1]) else ""
    return bool(re.search(start + r"\s+".join(map(re.escape, words)) + end, text))


def record_uses(conversations: Iterable[Conversation]) -> list[Issue]:
    """Record each use since a fix as held or broken, once. Returns the issues that a broken use reopened."""
    watched = list(Issue.objects.exclude(watch_match="").filter(saved_at__isnull=False).select_related("skill"))
    if not watched:
        return []
    conversations = list(conversations)
    by_skill: dict[tuple[str | None, int], list[SkillUse]] = defaultdict(list)
    for use in matching(SkillUse.objects.order_by("used_at", "line"), "conversation", conversations):
        by_skill[use.skill_id, use.conversation_id].append(use)
    reopened = []
    for issue in watched:
        broken = [
            seen
            for conversation in conversations
            for seen in _check(issue, conversation, by_skill.get((issue.skill_id, conversation.pk), []))
        ]
        if broken and issues.reopen(issue, actor="watch", why=f"The tool log shows: {broken[0].call}"):
            reopened.append(issue)
    return reopened


def _check(issue: Issue, conversation: Conversation, uses: list[SkillUse]) -> Iterator[WatchedUse]:
    """Store the outcome of this conversation's uses, and yield those that are newly broken."""
    starts = [(use.key, use.used_at) for use in uses]
    if not starts and conversation.started_at and _reads_at_start(issue.skill, conversation):
        starts = [(conversation.occasion, conversation.started_at)]
    if not starts or not is_relapse(issue, said_at=starts[0][1], conversation=conversation):
        return
    calls = [call for log in conversation.tool_logs.all() for call in log.calls if breaks(issue.watch_match, call)]
    culprits: dict[str, str] = {}
    for call in calls:
        if key := _use_at(call, starts, uses):
            culprits.setdefault(key, clip(one_line(str(call["input"])), 300))
    for key, used_at in starts:
        defaults = {"issue": issue, "conversation": conversation, "used_at": used_at}
        seen, _ = WatchedUse.objects.get_or_create(key=fingerprint(issue.pk, key), defaults=defaults)
        if key in culprits:
            seen.broken, seen.call = True, culprits[key]
            seen.save(update_fields=["broken", "call"])
            yield seen


def _use_at(call: dict[str, Any], starts: list[tuple[str, datetime]], uses: list[SkillUse]) -> str | None:
    """The key of the last use before this call."""
    if not uses:
        return starts[0][0]
    at = datetime.fromisoformat(call["at"]) if call.get("at") else None
    earlier = [use for use in uses if (use.used_at <= at if at and at.tzinfo else use.line <= call.get("line", 0))]
    return earlier[-1].key if earlier else None


def _reads_at_start(skill: Skill, conversation: Conversation) -> bool:
    if skill.kind not in _ALWAYS_LOADED:
        return False
    if skill.scope_kind == Skill.ScopeKind.USER:
        return conversation.owner in ("", skill.scope)
    return skill.project_id is not None and skill.project_id == conversation.project_id


def _readers(skill: Skill) -> QuerySet[Conversation]:
    """The conversations that `_reads_at_start` holds for."""
    if skill.scope_kind == Skill.ScopeKind.USER:
        return Conversation.objects.filter(owner__in=("", skill.scope))
    return Conversation.objects.filter(project_id=skill.project_id) if skill.project_id else Conversation.objects.none()


def held_count(issue: Issue) -> int:
    """Uses since the save that the tool log shows held; for an issue with no match, those with no complaint."""
    if issue.saved_at is None:
        return 0
    if issue.watch_match:
        return issue.watched_uses.filter(broken=False, used_at__gte=issue.saved_at).count()
    if issue.skill.kind in _ALWAYS_LOADED:
        return _readers(issue.skill).filter(started_at__gte=issue.saved_at).count()
    uses = SkillUse.objects.filter(skill_id=issue.skill_id)
    stale = uses.filter(used_at__lt=issue.saved_at).values("conversation")
    return uses.filter(used_at__gte=issue.saved_at).exclude(conversation__in=stale).count()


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
    if skill.kind in _ALWAYS_LOADED:
        started = _readers(skill).values_list("started_at", flat=True)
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
