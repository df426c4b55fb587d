"""Drafts a proposal for a skill's issues. No file is written."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from tracker import issues as tracking
from tracker.apply import contents, history, mending, redrafting, rendering, saving, targets, watching
from tracker.apply.by_model import model_items
from tracker.apply.pruning.drafting import make_room, prune_items
from tracker.apply.revising import require_unsaved
from tracker.apply.rows import row_items
from tracker.issues import bulk
from tracker.issues.snapshots import snapshots
from tracker.language_model import current_model
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.redact import redact
from tracker.lib.text import storable
from tracker.llm import Model
from tracker.models import Guard, Issue, Proposal, ProposalItem, Skill
from tracker.skillfiles.editing.edits import Edit, Kind, made_inert
from tracker.skills.names import surviving


class NothingToDraft(Refusal):
    """No open issue is without a saved change."""


class NoEdit(Refusal):
    """Each item's note says why its issue got none."""

    def __init__(self, message: str, items: list[ProposalItem]) -> None:
        super().__init__(message)
        self.items = items


@dataclass(frozen=True, slots=True)
class Preview:
    """A proposal that is not in the database."""

    proposal: Proposal
    items: list[ProposalItem]


def draft(
    skill: Skill,
    issues: Sequence[Issue] | None = None,
    *,
    actor: str,
    rows: bool = False,
    section: str = "",
    place: Path | None = None,
    anyway: bool = False,
) -> Proposal:
    """For `issues`, or all of the skill's that need a change: by the model if there is one, else as rows.

    `section` is the heading for a memory file's rules. `place` is where a skill with no file gets one. `anyway` adds
    a row even where a file says the rule already.
    """
    skill = surviving(skill)
    chosen = chosen_issues(skill, issues)
    model = None if rows or anyway else current_model(reuse=False)
    if model is None:
        return store(preview(skill, chosen, section=section, place=place, anyway=anyway), actor=actor)
    return draft_by_model(model, blank_for(skill, place, chosen), chosen, actor=actor, section=section)


def blank_for(skill: Skill, place: Path | None = None, issues: Sequence[Issue] = ()) -> Proposal:
    return targets.blank_proposal(skill, place or redrafting.remembered_place(skill), issues)


def draft_by_model(model: Model, blank: Proposal, issues: list[Issue], *, actor: str, section: str = "") -> Proposal:
    guards: dict[Issue, str] = {}
    items = redrafting.keeping_revisions(blank, issues, lambda rest: model_items(model, blank, rest, section, guards))
    stored = store(_completed(blank, items, model), actor=actor)
    for issue, command in guards.items():
        if not issue.guards.filter(command=command).exists():
            Guard.objects.create(issue=issue, command=command, origin=Guard.Origin.MODEL)
    return stored


def preview(
    skill: Skill, issues: Sequence[Issue], *, section: str = "", place: Path | None = None, anyway: bool = False
) -> Preview:
    """What would be drafted with no model. Stores nothing."""
    blank, issues = blank_for(skill, place, issues), snapshots(issues)
    items = redrafting.keeping_revisions(blank, issues, partial(row_items, blank, section=section, anyway=anyway))
    return _completed(blank, items)


def prune(skill: Skill, *, actor: str, model: Model | None) -> Proposal:
    """A shorter file."""
    blank = blank_for(surviving(skill))
    items = prune_items(blank, model)
    return store(_completed(blank, items), actor=actor)


def carry_over(earlier: Proposal, *, actor: str) -> Proposal:
    """An out-of-date draft on the files as they are now, with what a person reworded and dropped."""
    if earlier.state not in redrafting.UNDECIDED:
        require_unsaved(earlier)
    skill = surviving(earlier.skill)
    wanted = [item for item in earlier.items.select_related("issue") if _still_wanted(item, skill)]
    blank = blank_for(skill, issues=[item.issue for item in wanted if item.issue])
    blank.origin = earlier.origin
    items = [redrafting.fitted(item, blank) for item in wanted]
    proposal = store(_completed(blank, items), actor=actor)
    _supersede(Proposal.objects.filter(pk=earlier.pk).exclude(pk=proposal.pk))
    return proposal


def _still_wanted(item: ProposalItem, skill: Skill) -> bool:
    issue = item.issue
    if issue is None:
        return True
    saved_since = issue.saved_at is not None and issue.saved_at > item.proposal.created_at
    return issue.is_open and issue.skill_id == skill.pk and not saved_since


def _supersede(proposals: QuerySet[Proposal]) -> None:
    proposals.filter(state__in=redrafting.UNDECIDED).update(state=Proposal.State.SUPERSEDED)


def propose_replacement(skill: Skill, *, old: str, new: str, issues: Sequence[Issue], actor: str) -> Proposal:
    """One given edit, for any number of issues."""
    proposal = targets.blank_proposal(surviving(skill))
    proposal.origin = "replacement"
    edits = [asdict(made_inert(Edit(Kind.REPLACE, redact(storable(new)), old=redact(storable(old)))))]
    items = [ProposalItem(issue=issue, edits=edits) for issue in issues] or [ProposalItem(edits=edits)]
    return store(_completed(proposal, items), actor=actor)


def store(planned: Preview, *, actor: str) -> Proposal:
    """The same draft asked for twice is one proposal."""
    proposal, wanted = planned.proposal, [item.issue_id for item in planned.items]
    if targets.is_here(proposal):
        # What GO would refuse is better refused now.
        contents.planned_changes(proposal, planned.items)
    with transaction.atomic():
        tracking.lock_skills(proposal.skill_id)
        for earlier in proposal.skill.proposals.filter(state=Proposal.State.DRAFT, machine=proposal.machine):
            if (earlier.seal, earlier.other_files) == (proposal.seal, proposal.other_files) and [
                item.issue_id for item in earlier.items.all()
            ] == wanted:
                return earlier
        saving.expire_drafts(proposal.skill)
        proposal.drafted_by = actor[:200]
        proposal.save()
        for item in planned.items:
            item.proposal = proposal
        bulk.insert(planned.items)
        drafted = [item.issue for item in planned.items if item.issue and item.edits]
        bulk.log(drafted, "drafted", actor=actor, note=f"proposal {proposal.pk}")
    return proposal


def store_as_shown(issue: Issue, seal: str, *, actor: str, place: Path | None = None) -> Proposal:
    """The proposal for the row that `preview` gave a page, if that is still what it would be."""
    earlier = (item.proposal for item in history.saved_items(issue)[:1])
    if saved := next((proposal for proposal in earlier if proposal.seal == seal), None):
        return saved
    planned = preview(issue.skill, chosen_issues(issue.skill, [issue]), place=place)
    if planned.proposal.seal != seal:
        raise Refusal("The file or the issue has changed since the page was shown. Nothing was written; look again.")
    return store(planned, actor=actor)


def awake_issues(skill: Skill) -> QuerySet[Issue]:
    return (
        Issue.objects.with_standing()
        .filter(skill=skill, status=Issue.Status.OPEN)
        .exclude(snoozed_until__gt=timezone.now())
    )


def draftable(skill: Skill) -> list[Issue]:
    """Its open issues, but for those that are snoozed, wait for proof of a saved change, or a newer one contradicts."""
    awake = awake_issues(skill).order_by("pk")
    waiting = [issue for issue in awake if (issue.saved_at is None or issue.proof_failed) and not issue.is_in_review]
    contradicted = {issue.conflicts_with_id for issue in waiting if (issue.conflicts_with_id or 0) < issue.pk}
    return [issue for issue in waiting if issue.pk not in contradicted]


def neediest_skill() -> Skill:
    """The skill with most open issues, among those that have something to draft."""
    counts = Issue.objects.filter(status=Issue.Status.OPEN).values_list("skill").annotate(open_count=Count("pk"))
    ranked = [name for name, _ in counts.order_by("-open_count", "skill")]
    if not ranked:
        raise NothingToDraft("No skill has an open issue.")
    return Skill.objects.get(pk=next((name for name in ranked if draftable(Skill(pk=name))), ranked[0]))


def chosen_issues(skill: Skill, issues: Sequence[Issue] | None) -> list[Issue]:
    for issue in issues or []:
        if issue.skill_id != skill.pk:
            raise BadInput(f"Issue {issue.pk} belongs to {issue.skill_id}, not to {skill}.")
        if not issue.is_open:
            raise Refusal(f"Issue {issue.pk} is closed. Reopen it first.")
        if issue.is_in_review:
            raise Refusal(f"The change for issue {issue.pk} is in review, on a branch.")
    if chosen := list(dict.fromkeys(issues)) if issues else draftable(skill):
        return chosen
    waiting = skill.issues.filter(status=Issue.Status.OPEN, saved_at__isnull=False).first()
    hint = f" Issue {waiting.pk} is saved and waits for proof: apply --confirm {waiting.pk}" if waiting else ""
    raise NothingToDraft(f"{skill} has no open issue to draft a change for.{hint}")


def _completed(proposal: Proposal, items: list[ProposalItem], model: Model | None = None) -> Preview:
    if not any(item.edits for item in items):
        reasons = " ".join(f"Issue {item.issue_id}: {item.note}" if item.issue else item.note for item in items[:5])
        raise NoEdit(f"No edit could be drafted, and the file is unchanged. {reasons}", items)
    for item in items:
        if item.issue and item.edits and not item.revised_by:
            watching.draft_watch(item, item.issue, model)
    rendering.render(proposal, items)
    mending.keep_in_sight(proposal, items)
    make_room(proposal, items)
    return Preview(proposal, items)
