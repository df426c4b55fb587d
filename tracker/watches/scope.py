"""Which conversations a rule applies to."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from correctionloop import home
from tracker.models import Conversation, Issue, Message, Project, Skill, SkillUse

# An agent reads these when a conversation starts, and no transcript records it.
ALWAYS_LOADED = (Skill.Kind.MEMORY, Skill.Kind.RULE)


def with_an_agent() -> QuerySet[Conversation]:
    """A pull request's comments are stored as a conversation too, but no agent acted in it."""
    return Conversation.objects.exclude(agent=Conversation.PULL_REQUEST)


def own_conversations() -> QuerySet[Conversation]:
    """Those that this machine's model may read: a person's text goes only to the model that they chose."""
    of_others = Message.objects.filter(source__isnull=False).exclude(source__machine=home.machine_id())
    return with_an_agent().exclude(pk__in=of_others.values("conversation"))


@dataclass(frozen=True, slots=True)
class Scope:
    # Conversations of these projects, or that loaded this skill. With neither, all.
    projects: tuple[int, ...] = ()
    loaded: str = ""
    owner: str = ""
    # Whether what the agent does in another repository counts too, as it does for a rule of the person's own.
    anywhere: bool = False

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
    is_personal = skill.scope_kind == Skill.ScopeKind.USER
    return Scope(owner=skill.scope if is_personal else "", anywhere=is_personal and skill.kind in ALWAYS_LOADED)


def for_issue(issue: Issue, *, only_uses: bool = False) -> Scope:
    """A shared skill's rule applies where it was said, loaded or not, and wherever else the skill is loaded."""
    skill, whole = issue.skill, for_skill(issue.skill)
    if skill.kind in ALWAYS_LOADED:
        return whole
    if only_uses:
        return Scope(loaded=skill.pk)
    if skill.project_id:
        return whole
    heard_in = issue.corrections.filter(conversation__project__isnull=False).values_list("conversation__project")
    projects = tuple(sorted({project for (project,) in heard_in}))
    return Scope(projects, skill.pk, whole.owner) if projects else whole


def scope_of(issue: Issue) -> QuerySet[Conversation]:
    return for_issue(issue).conversations()


def scope_of_skill(skill: Skill) -> QuerySet[Conversation]:
    return for_skill(skill).conversations()
