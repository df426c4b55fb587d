"""Keeps a draft, and what a person did to it, when its files or its issues change under it."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import asdict, replace
from pathlib import Path

from django.db import transaction

from tracker import issues as tracking
from tracker.apply import edited_files, rendering, targets
from tracker.lib.errors import Refusal
from tracker.models import Issue, Proposal, ProposalItem, Skill
from tracker.skillfiles.editing.document import Document
from tracker.skillfiles.editing.edits import apply_edits

State = Proposal.State
UNDECIDED = (State.DRAFT, State.APPROVED, State.SUPERSEDED)


def is_settled(item: ProposalItem, proposal: Proposal) -> bool:
    """Whether the item still edits for an issue that was closed or rerouted since."""
    return bool(item.edits and item.issue and (not item.issue.is_open or item.issue.skill_id != proposal.skill_id))


def leave_out_settled(proposal: Proposal, items: list[ProposalItem]) -> list[ProposalItem]:
    """Take settled issues out of a waiting draft that has other edits, and return their items. Stores nothing."""
    settled = [item for item in items if proposal.awaits_save and is_settled(item, proposal)]
    if len(settled) in (0, sum(bool(item.edits) for item in items)):
        return []
    for item in settled:
        item.edits, item.note = [], "It was closed or rerouted since the draft."
    rendering.render(proposal, items)
    return settled


def shed_settled(proposal: Proposal) -> list[str]:
    """Store what `leave_out_settled` gives, and say what was left out."""
    with transaction.atomic():
        tracking.lock_skills(proposal.skill_id)
        stored = Proposal.objects.get(pk=proposal.pk)
        items = list(stored.items.select_related("issue"))
        if not (settled := leave_out_settled(stored, items)):
            return []
        for row in (stored, *items):
            row.save()
    proposal.refresh_from_db()
    return [
        f"Issue {item.issue_id} was closed or rerouted since the draft, so its edit is left out." for item in settled
    ]


def remembered_place(skill: Skill) -> Path | None:
    """Where the last draft for a skill that has no file would have put it."""
    if skill.copies.exists():
        return None
    earlier = (
        each for each in skill.proposals.order_by("-pk").only("machine", "path", "skill") if targets.is_here(each)
    )
    return next((Path(each.path) for each in earlier if not Path(each.path).exists()), None)


def keeping_revisions(
    blank: Proposal, issues: Sequence[Issue], draft: Callable[[list[Issue]], list[ProposalItem]]
) -> list[ProposalItem]:
    """An item for each issue: as a person reworded or dropped it in its latest draft, else from `draft`."""
    drafted = ProposalItem.objects.filter(proposal__skill=blank.skill_id)
    latest = dict(drafted.order_by("pk").values_list("issue", "pk"))
    wanted = {latest.get(issue.pk) for issue in issues}
    undecided = drafted.filter(proposal__state__in=UNDECIDED).exclude(revised_by="").select_related("proposal", "issue")
    revised = [item for item in undecided if item.pk in wanted]
    if len(revised) == len(issues) and not any(item.edits for item in revised):
        revised = []  # To ask for nothing but what was dropped is to want it after all.
    items = {item.issue_id: fitted(item, blank) for item in revised}
    unfit = {
        item.issue_id: items.pop(item.issue_id) for item in revised if item.edits and not items[item.issue_id].edits
    }
    for item in draft([issue for issue in issues if issue.pk not in items]):
        items[item.issue_id] = item
        if item.issue_id in unfit:
            item.note = f"{item.note} {unfit[item.issue_id].note}".strip()
    return [items[issue.pk] for issue in issues]


def revised_steps(blank: Proposal, *, with_issues: bool) -> list[ProposalItem]:
    """The steps of the skill's latest prune, or of its latest draft for issues, if a person has worked on them."""
    stored = ProposalItem.objects.filter(proposal__skill=blank.skill_id, issue__isnull=not with_issues)
    if not with_issues:
        stored = stored.filter(proposal__origin__startswith=Proposal.PRUNE)
    latest = stored.order_by("-proposal_id").values_list("proposal", flat=True).first()
    steps = ProposalItem.objects.filter(proposal=latest, proposal__state__in=UNDECIDED, issue=None)
    return [fitted(step, blank) for step in steps] if latest and steps.exclude(revised_by="").exists() else []


def fitted(item: ProposalItem, blank: Proposal) -> ProposalItem:
    """A copy for the files as they are now. If its edits no longer fit, it has none, and its note holds their text."""
    earlier, fresh = item.proposal, copy(item)
    fresh.pk, fresh._state.adding = None, True
    try:
        edits = [replace(edit, file=_same_file(edit.file, earlier, blank)) for edit in rendering.edits_of(item)]
        fresh.edits = [asdict(edit) for edit in edits]
        for name, own in rendering.edits_by_file([fresh]).items():
            file = edited_files.files_of(blank)[name]
            apply_edits(Document(file.before, file.encoding), own)
    except Refusal as refusal:
        said = " ".join(edit["new"] for edit in item.edits) if item.revised_by else ""
        fresh.edits, fresh.note = (
            [],
            f"The earlier edit no longer fits. {refusal}" + (said and f" {item.revised_by} wrote: {said}"),
        )
    return fresh


def _same_file(name: str, earlier: Proposal, blank: Proposal) -> str:
    if name == edited_files.OWN:
        return name
    if not (targets.is_here(earlier) and targets.is_here(blank)):
        raise Refusal(f"{name} is on another machine.")
    file = edited_files.files_of(earlier)[name]
    skeleton = "" if file.before_digest else file.before
    return edited_files.include(blank, edited_files.real_path(earlier, name), skeleton=skeleton).file
