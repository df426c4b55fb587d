"""Issues that nobody complained about: a written rule that is broken, and a note that should have a real home."""

from django.db import transaction

from tracker import issues, watches
from tracker.lib.errors import Refusal
from tracker.lib.text import clip
from tracker.models import Issue, Skill, Watch
from tracker.models.issues import Gap
from tracker.rules.card import Card, CardRule, issue_key
from tracker.rules.notes import NotedRule
from tracker.watches import upkeep

_TITLE = 200


def rule_at(card: Card, reference: str) -> CardRule:
    """By its line in the file, or its key."""
    for rule in card.rules:
        if reference == rule.key or (reference.isdecimal() and rule.passage.line <= int(reference) <= rule.passage.end):
            return rule
    raise Refusal(f"{card.file} has no such rule. It may have changed since it was listed.")


@transaction.atomic
def file_rule(card: Card, rule: CardRule, *, actor: str) -> Issue:
    """Once for each rule. Its predicate comes along as a draft."""
    if filed := _open_issue(card.skill, issue_key(rule)):
        return filed
    issue = issues.open_issue(
        card.skill,
        title=clip(rule.statement, _TITLE),
        what_to_change=f"{card.file}, line {rule.passage.line}, says this. Its record: {rule.record}.",
        actor=actor,
        scenario="".join(rule.passage.section[-1:]),
        expected=rule.statement,
        gap=_gap(rule),
        written_rule=rule.passage.text,
        pattern_key=issue_key(rule),
        project=card.skill.project,
    )
    if watches.draft(issue, actor=actor) is None and rule.predicate:
        origin = Watch.Origin.MODEL if rule.origin == "model" else Watch.Origin.PLAIN
        upkeep.refresh(Watch.objects.create(issue=issue, predicate=rule.predicate, origin=origin))
    return issue


@transaction.atomic
def file_note(noted: NotedRule, *, actor: str) -> Issue:
    """An issue on the memory file. The note itself is Claude Code's, and stays."""
    skill = noted.home.skill()
    return _open_issue(skill, noted.key) or issues.open_issue(
        skill,
        title=clip(noted.rule, _TITLE),
        what_to_change=f"Only the auto-memory note {noted.note.path.name} says this: {noted.rule}",
        actor=actor,
        expected=noted.rule,
        pattern_key=noted.key,
        project=noted.project,
    )


def _gap(rule: CardRule) -> str:
    if rule.broken_unloaded > rule.broken:
        return Gap.NOT_FIRED
    return Gap.IGNORED if rule.broken and not rule.stale else ""


def _open_issue(skill: Skill, key: str) -> Issue | None:
    issues.lock_skills(skill.pk)
    return skill.issues.filter(pattern_key=key, status=Issue.Status.OPEN).first()
