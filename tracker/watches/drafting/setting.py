"""What a drafter needs to know about the place where a rule applies."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from django.db.models import Q

from tracker.lib import git
from tracker.models import Conversation, Issue, Project, Skill, SkillCopy
from tracker.projects import project_roots
from tracker.watches.log import Log, logs_of
from tracker.watches.scope import for_issue

# A draft is tried on so many of the latest conversations.
HISTORY = 300


@dataclass(frozen=True, slots=True)
class Instructions:
    name: str
    kind: str
    text: str


class Setting:
    def __init__(self, issue: Issue) -> None:
        self.issue = issue
        self.project: Project | None = issue.skill.project or issue.project

    @cached_property
    def root(self) -> Path | None:
        return next(iter(project_roots(self.project)), None) if self.project else None

    @cached_property
    def default_branch(self) -> str:
        return git.default_branch(self.root) if self.root else ""

    def files(self, *kinds: str) -> list[Instructions]:
        """The person's own skills, commands and memory files that an agent sees in this project."""
        seen_here = Q(project=self.project) | Q(project=None, skill__scope_kind=Skill.ScopeKind.USER)
        copies = SkillCopy.objects.filter(seen_here, missing_since=None, version__isnull=False)
        copies = copies.filter(skill__kind__in=kinds or Skill.Kind.values).order_by("skill", "is_worktree", "pk")
        found: dict[str, Instructions] = {}
        for skill, name, kind, text in copies.values_list("skill", "folder_name", "skill__kind", "version__text"):
            found.setdefault(skill, Instructions(name or skill.partition("@")[0], kind, text))
        return list(found.values())

    @cached_property
    def history(self) -> list[Log]:
        """The latest conversations, and those in which the rule was said or a hit excused. Oldest first."""
        latest = list(for_issue(self.issue).conversations().order_by("-started_at", "-pk")[:HISTORY])
        about = Conversation.objects.filter(
            Q(pk__in=self.issue.corrections.values("conversation"))
            | Q(pk__in=self.issue.excuses.values("conversation"))
        )
        logs = logs_of(list(dict.fromkeys([*latest, *about.order_by("-started_at")[:HISTORY]])))
        return sorted(logs, key=lambda log: (str(log.conversation.started_at), log.conversation.native_id))
