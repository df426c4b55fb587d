"""What was built on forgotten corrections: issues, their proofs, and drafts."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q, QuerySet

from tracker import issues
from tracker.apply.changes import rule_lines
from tracker.corrections import evidence
from tracker.lib.text import clip, one_line
from tracker.models import Correction, Issue, Proof, Proposal, ProposalItem

WORDING = ("title", "scenario", "expected", "cause", "pattern_key")
_IN_THE_FILE = (Proposal.State.SAVING, Proposal.State.SAVED, Proposal.State.UNDOING)


@dataclass
class Aftermath:
    deleted: list[int] = field(default_factory=list)
    kept: list[int] = field(default_factory=list)
    # Wording that is gone from its own row, and may have been copied into others.
    wording: set[str] = field(default_factory=set)
    # The skills whose stored text may hold it.
    edited_skills: set[str] = field(default_factory=set)


def settle(issue: Issue, forgotten: list[Correction], aftermath: Aftermath, *, actor: str) -> None:
    """Call once `forgotten` is deleted. An issue with nothing else behind it goes too."""
    issue.refresh_from_db()
    items = ProposalItem.objects.filter(issue=issue)
    if items.filter(proposal__saved_at__isnull=False).exists():
        aftermath.edited_skills |= set(items.values_list("proposal__skill", flat=True))
    remaining = evidence_of(issue).order_by("said_at", "pk").first()
    if remaining is None and not issue.base_count:
        aftermath.wording |= {getattr(issue, name) for name in WORDING}
        aftermath.wording |= {line for item in items if item.added for line in rule_lines(item)}
        aftermath.deleted.append(issue.pk)
        _delete_drafts(items)
        _delete(issue, actor)
        return
    aftermath.kept.append(issue.pk)
    if remaining and _reword(issue, forgotten, remaining):
        _delete_drafts(items)
    # A replay is built from a correction's context, and the grader's summary retells it.
    replays = issue.proofs.filter(level=Proof.Level.BEHAVIOR)
    aftermath.wording |= set(replays.values_list("summary", flat=True))
    replays.update(evidence={}, summary="")
    issues.log(issue, "evidence_removed", actor=actor, note="Forgotten on request.")
    issues.count_evidence(issue)


def evidence_of(issue: Issue) -> QuerySet[Correction]:
    return Correction.objects.filter(Q(issue=issue) | Q(first_issue=issue))


def _reword(issue: Issue, forgotten: list[Correction], remaining: Correction) -> bool:
    """What came from a forgotten correction now comes from the oldest one left. A person's own edits stay."""
    changes: dict[str, Any] = {
        name: getattr(remaining, name)
        for name in WORDING
        if getattr(issue, name) in {getattr(correction, name) for correction in forgotten} - {getattr(remaining, name)}
    }
    if any(clip(one_line(each.quote), 200).rstrip("…") in (issue.what_to_change or "") for each in forgotten):
        changes["what_to_change"] = evidence.what_to_change(remaining)
    changes = {name: value for name, value in changes.items() if value != getattr(issue, name)}
    Issue.objects.filter(pk=issue.pk).update(**changes)
    return bool(changes)


def _delete_drafts(items: QuerySet[ProposalItem]) -> None:
    unsaved = items.exclude(proposal__state__in=_IN_THE_FILE).values_list("proposal", flat=True)
    Proposal.objects.filter(pk__in=list(unsaved)).delete()


def _delete(issue: Issue, actor: str) -> None:
    for merged in issue.merged_issues.all():
        if issue.merged_into_id is None:
            issues.unmerge(merged, actor=actor)
    issue.merged_issues.update(merged_into=issue.merged_into_id)
    Issue.objects.filter(pk=issue.pk).delete()
    issues.recount(issue.skill_id)
