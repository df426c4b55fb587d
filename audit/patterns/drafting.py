"""An action and a contract made from a cluster's own words, for when no model writes them."""

import re

from audit.models import Pattern
from audit.patterns.observations import Cluster, Observation
from audit.patterns.shapes import common_shapes
from tracker.lib.text import clip, counted
from tracker.models import Issue, Skill

_COMMAND = re.compile(
    r"`[a-z][\w.-]* [-\w][^`]*`|(?<!\S)--[a-z][\w-]+|\bgit (?:push|add|commit|reset|stash)"
    r"|\b(?:npm|pnpm|yarn|pip|sudo)\b|\bbefore (?:you )?(?:commit|push|merg)|\bforce[- ]push"
)
_INSTRUCTION = re.compile(
    r"(?:^|[,;:—] ?)(?:always|never|do not|don't|use|avoid|prefer|keep|run|check|verify|make sure)\b"
    r"|\b(?:must|should)\b",
    re.IGNORECASE,
)
_HOOK_FOR = "Add a hook that enforces: "
_COMPONENTS = {
    Pattern.Action.HOOK: "The agent's hook settings",
    Pattern.Action.RULE: "Your memory file",
    Pattern.Action.CHECKLIST: "The review checklist",
}


def draft(cluster: Cluster) -> None:
    """A cluster of a common shape has its action already."""
    if not cluster.action:
        _choose_action(cluster)
    kind = Pattern.Action(cluster.action_kind)
    component, noun = cluster.skill or _COMPONENTS[kind], kind.label.lower()
    seen = f"{counted(cluster.times, 'time')} in {counted(len(cluster.projects), 'repository', 'repositories')}"
    cluster.contract = {
        "component": component,
        "failure_mode": clip(cluster.name, 300),
        "improvement": f"It was seen {seen}. No new case in the next 20 sessions.",
        "invariants": "Work that does not make this mistake goes on as before, and no other rule changes.",
        "falsification": f"The mistake comes back within 20 sessions, or the {noun} hinders correct work twice.",
        "rollback": f"Remove the {noun}.",
    }


def rule_of(pattern: Pattern) -> str:
    """What the agent is told. Building a hook is work for a person, so its issue holds the rule behind the hook."""
    if pattern.action_kind != Pattern.Action.HOOK:
        return pattern.action
    if pattern.action.startswith(_HOOK_FOR):
        return pattern.action.removeprefix(_HOOK_FOR)
    stock = (shape.rule for shape in common_shapes() if shape.name == pattern.name)
    return next(stock, "") or f"Check for this failure before you finish: {pattern.shape}"


def _choose_action(cluster: Cluster) -> None:
    members = cluster.members
    # A correction is titled as an instruction already.
    rule = next((member.title for member in members if member.corrections or _INSTRUCTION.search(member.title)), "")
    is_mechanical = 2 * sum(map(_is_mechanical, members)) > len(members)
    cluster.preventability = 3 if is_mechanical else 2 if rule else 1
    cluster.skill = _shared_skill(members)
    if cluster.skill:
        cluster.action_kind, cluster.action = Pattern.Action.SKILL_EDIT, rule or cluster.name
    elif is_mechanical:
        cluster.action_kind, cluster.action = Pattern.Action.HOOK, f"{_HOOK_FOR}{rule or cluster.name}"
    elif rule:
        cluster.action_kind, cluster.action = Pattern.Action.RULE, rule
    else:
        cluster.action_kind = Pattern.Action.CHECKLIST
        cluster.action = f"At review, ask whether this could happen again: {cluster.name}"


def _is_mechanical(member: Observation) -> bool:
    is_classed_so = member.issue is not None and member.issue.rule_class == Issue.RuleClass.MECHANICAL
    return bool(_COMMAND.search(member.title)) or (is_classed_so and member.learning is not None)


def _shared_skill(members: list[Observation]) -> str | None:
    """One project's own skill would not reach the others."""
    skills = {member.issue.skill for member in members if member.issue and member.corrections}
    named = [skill.pk for skill in skills if skill.kind != Skill.Kind.MEMORY and skill.project_id is None]
    return named[0] if len(named) == len(skills) == 1 else None
