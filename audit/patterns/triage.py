"""A person's decision on a pattern."""

from collections.abc import Iterable, Mapping

from django.db import transaction
from django.utils import timezone

from audit.ledgers.entries import safe
from audit.ledgers.tracking import HEARD_IN
from audit.models import Contract, Pattern
from audit.patterns import contracts, drafting, listing
from tracker import issues
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import clip, one_line
from tracker.models import Issue, Project, Skill
from tracker.projects import find_project
from tracker.skills import memory_skill
from tracker.skills.names import surviving


def find_pattern(number: int) -> Pattern:
    if pattern := Pattern.objects.filter(pk=number).first():
        return pattern
    raise Refusal(f"There is no pattern {number}. `correctionloop patterns` lists them.")


@transaction.atomic
def accept(
    pattern: Pattern,
    *,
    actor: str,
    skill: Skill | None = None,
    action: str = "",
    rule: str = "",
    terms: Mapping[str, str | None] | None = None,
) -> Contract:
    """File its action as an issue, with its contract. With no skill named, the issue is for the user's memory file."""
    pattern = _undecided(pattern)
    if not pattern.action:
        raise Refusal(f"Pattern {pattern.pk} was seen in one repository only, so it has no action to accept.")
    skill = skill or pattern.skill
    if skill is None and pattern.action_kind == Pattern.Action.SKILL_EDIT:
        raise BadInput("This action edits a skill. Name the skill.")
    pattern.action = one_line(safe(action)) or pattern.action
    pattern.draft |= {name: one_line(safe(text)) for name, text in (terms or {}).items() if text}
    is_hook = pattern.action_kind == Pattern.Action.HOOK
    rule = one_line(safe(rule)) or drafting.rule_of(pattern)
    pattern.issue = issues.open_issue(
        surviving(skill) if skill else memory_skill(None),
        title=clip(rule, 200),
        what_to_change=f"Seen {listing.reach_of(pattern)}: {pattern.shape}\nWanted: {rule}",
        actor=actor,
        kind="reality",
        scenario=pattern.name,
        expected=rule,
        cause=pattern.shape,
        watch=pattern.draft.get("failure_mode", ""),
        rule_class=Issue.RuleClass.MECHANICAL if is_hook else Issue.RuleClass.JUDGMENTAL,
        prevention=f"To do: {pattern.action}" if is_hook else "",
        base_source=_source_of(pattern),
        base_count=max(pattern.times, 1),
        count=max(pattern.times, 1),
    )
    _decide(pattern, Pattern.State.ACCEPTED, actor)
    return contracts.write_contract(pattern.issue, pattern.draft, actor=actor, title=pattern.name)


@transaction.atomic
def dismiss(pattern: Pattern, *, actor: str) -> None:
    """Later runs that find it again leave it dismissed. It can still be accepted."""
    _decide(_undecided(pattern), Pattern.State.DISMISSED, actor)


@transaction.atomic
def bring_back(pattern: Pattern, *, actor: str) -> None:
    """Take a dismissal back."""
    _decide(_undecided(pattern), Pattern.State.PROPOSED, actor)


def set_product(product: str, references: Iterable[str]) -> list[Project]:
    projects = [find_project(reference) for reference in references]
    Project.objects.filter(pk__in=[project.pk for project in projects]).update(product=one_line(safe(product))[:200])
    return projects


def _source_of(pattern: Pattern) -> str:
    """Empty for a mixture."""
    kinds = {
        HEARD_IN if learning else "conversations" for learning in pattern.evidence.values_list("learning", flat=True)
    }
    return kinds.pop() if len(kinds) == 1 else ""


def _undecided(pattern: Pattern) -> Pattern:
    pattern = Pattern.objects.select_for_update().get(pk=pattern.pk)
    if pattern.state == Pattern.State.ACCEPTED:
        raise Refusal(f"Pattern {pattern.pk} is already accepted, as issue {pattern.issue_id}.")
    return pattern


def _decide(pattern: Pattern, state: Pattern.State, actor: str) -> None:
    pattern.state, pattern.decided_by, pattern.decided_at = state, actor[:200], timezone.now()
    pattern.save()
