"""Puts a correction on an issue, or takes it off. Capture, `record` and the inbox all go through here."""

from django.db import transaction
from django.db.models import Q

from tracker import issues
from tracker.corrections.written import added_since
from tracker.judges.types import REVIEW_COMMENT
from tracker.lib.text import clip, one_line
from tracker.models import Correction, Issue, Skill
from tracker.watches.uses import is_relapse

COPIED = ("kind", "scenario", "expected", "cause", "pattern_key", "area", "priority", "gap", "written_rule")
LEDGER_FIELDS = ("entry_type", "rule_class", "verification", "rollback", "prevention")


def what_to_change(correction: Correction) -> str:
    """Readable with no transcript at hand: the trigger, the person's words and the behaviour wanted."""
    source = "Seen" if correction.kind == "reality" else "The person said"
    parts = {
        "Trigger": correction.scenario,
        source: f'"{clip(one_line(correction.quote), 1_500)}"',
        "Cause": correction.cause,
        "Wanted": correction.expected or correction.title,
        "Already in the skill": correction.written_rule,
    }
    return "\n".join(f"{label}: {text}" for label, text in parts.items() if text)


@transaction.atomic
def open_for(correction: Correction, skill: Skill, *, actor: str) -> Issue:
    details = {name: value for name, value in correction.details.items() if name not in LEDGER_FIELDS}
    issue = issues.open_issue(
        skill,
        title=correction.title,
        what_to_change=what_to_change(correction),
        actor=actor,
        base_count=0,
        project=correction.project,
        likely_fixed=added_since(skill, correction.written_rule, correction.said_at, correction.title),
        details=details or None,
        **{name: getattr(correction, name) for name in COPIED},
        **{name: correction.details[name] for name in LEDGER_FIELDS if name in correction.details},
    )
    _put_on(correction, issue)
    if correction.conflicts_with:
        issues.flag_conflict(issue, correction.conflicts_with, actor=actor)
    return issue


def add_to(correction: Correction, issue: Issue, *, actor: str) -> str:
    """Count a repeat. Returns the outcome: "repeat", "reopened", or "set_aside" for a rule that won't be fixed."""
    with issues.locked(issue):
        _put_on(correction, issue)
        if issue.likely_fixed and not added_since(issue.skill, issue.written_rule, correction.said_at, issue.title):
            # Said again with the line in place.
            issue.likely_fixed = False
            issue.save(update_fields=["likely_fixed"])
        issues.log(issue, "repeat", actor=actor, note=f"heard {issue.count} times" if issue.count > 1 else "")
        if issue.why_closed == Issue.ClosedReason.WONT_FIX:
            return "set_aside"
        if _came_back(correction, issue) and issues.reopen(issue, actor=actor, why="The same correction came back."):
            return "reopened"
        issues.recount(issue.skill_id)
        return "repeat"


def gather_twins(correction: Correction, issue: Issue, *, actor: str) -> None:
    """Count on the issue the same words that were waiting, for review or for a skill."""
    waiting = Q(state=Correction.State.REVIEW, decided_at=None) | Q(state=Correction.State.NEEDS_SKILL)
    routed_alike = Q(skill=None) | Q(skill=issue.skill_id) | Q(skill=correction.skill_id)
    twins = Correction.objects.filter(waiting, routed_alike, rule_key=correction.rule_key).exclude(rule_key="")
    if issue.skill.project_id:
        twins = twins.filter(project=issue.skill.project_id)
    elif issue.skill.scope_kind == Skill.ScopeKind.USER:
        twins = twins.filter(owner=correction.owner)
    for twin in twins.exclude(pk=correction.pk).exclude(message__kind=REVIEW_COMMENT):
        add_to(twin, issue, actor=actor)


def take_off(correction: Correction, *, actor: str, why: str) -> None:
    """The caller gives the correction its next state. An open issue left with nothing behind it is withdrawn."""
    if (issue := correction.issue) is None:
        return
    with issues.locked(issue):
        correction.issue = correction.first_issue = None
        correction.save(update_fields=["issue", "first_issue"])
        issues.count_evidence(issue)
        if issue.is_open and not (issue.base_count or issue.saved_at or issue.corrections.exists()):
            issues.withdraw(issue, actor=actor, why=why)
        else:
            issues.log(issue, "evidence_removed", actor=actor, note=why)


def _came_back(correction: Correction, issue: Issue) -> bool:
    if correction.reminder:
        return False
    if issue.saved_at:
        return is_relapse(issue, said_at=correction.said_at, conversation=correction.conversation)
    # Closed with no save that we know of: by a script, or by outside SQL, which leaves no time either.
    return not issue.is_open and (issue.closed_at is None or correction.said_at > issue.closed_at)


def _put_on(correction: Correction, issue: Issue) -> None:
    correction.state, correction.reason, correction.issue = Correction.State.FILED, "", issue
    correction.save()
    issues.count_evidence(issue)
