"""Which conversations a rule applies to."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from tracker.models import Conversation, Issue, Project, Skill, SkillUse

# An agent reads these when a conversation starts, and no transcript records it.
ALWAYS_LOADED = (Skill.Kind.MEMORY, Skill.Kind.RULE)


def with_an_agent() -> QuerySet[Conversation]:
    """A pull request's comments are stored as a conversation too, but no agent acted in it."""
    return Conversation.objects.exclude(agent="github")


@dataclass(frozen=True, slots=True)
class Scope:
    # Conversations of these projects, or that loaded this skill. With neither, all.
    projects: tuple[int, ...] = ()
    loaded: str = ""
    owner: str = ""

    @property
    def anywhere(self) -> bool:
        """Whether what the agent does in other repositories counts too."""
        return not self.projects

    def conversations(self) -> QuerySet[Conversation]:
        within = Q(project__in=self.projects) if self.projects else Q()
        if self.loaded:
            within |= Q(pk__in=SkillUse.objects.filter(skill=self.loaded).values("conversation"))
        owned = Q(owner__in=("", self.owner)) if self.owner else Q()
        return with_an_agent().filter(within, owned)


def for_project(project: Project | None) -> Scope:
    return Scope((project.pk,) if project else ())


def for_skill(skill: Skill) -> Scope:
    if skill.project_id:
        return Scope((skill.project_id,))
    return Scope(owner=skill.scope if skill.scope_kind == Skill.ScopeKind.USER else "")


def for_issue(issue: Issue, *, only_uses: bool = False) -> Scope:
    """A shared skill's rule applies where it was said, loaded or not, and wherever else the skill is loaded."""
    skill, whole = issue.skill, for_skill(issue.skill)
    if skill.kind in ALWAYS_LOADED:
        return whole
    if only_uses:
        return Scope(loaded=skill.pk)
    if skill.project_id or not issue.pk:
        return whole
    heard_in = issue.corrections.filter(conversation__project__isnull=False).values_list("conversation__project")
    projects = tuple(sorted({project for (project,) in heard_in}))
    return Scope(projects, skill.pk, whole.owner) if projects else whole


def scope_of(issue: Issue) -> QuerySet[Conversation]:
    return for_issue(issue).conversations()


def scope_of_skill(skill: Skill) -> QuerySet[Conversation]:
    return for_skill(skill).conversations()
