"""Drafts a proposal for a skill's issues. No file is written."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from tracker import issues as tracking
from tracker.apply import contents, history, phrasing, redrafting, rendering, saving, targets
from tracker.apply.model.drafting import draft_fixes
from tracker.apply.revising import require_unsaved
from tracker.apply.rows import row_item
from tracker.language_model import current_model
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.redact import redact
from tracker.lib.text import clip, one_line, storable
from tracker.llm import Model, ModelError
from tracker.models import Guard, Issue, Proposal, ProposalItem, Skill
from tracker.skillfiles.editing.edits import Edit, Kind, made_inert
from tracker.skills.names import surviving


class NothingToDraft(Refusal):
    """No open issue is without a saved change."""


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
) -> Proposal:
    """For `issues`, or all of the skill's that need a change: by the model if there is one, else as rows.

    `section` is the heading for a memory file's rules. `place` is where a skill with no file gets one.
    """
    skill = surviving(skill)
    chosen = chosen_issues(skill, issues)
    model = None if rows else current_model(reuse=False)
    if model is None:
        return store(preview(skill, chosen, section=section, place=place), actor=actor)
    return draft_by_model(model, blank_for(skill, place, chosen), chosen, actor=actor, section=section)


def blank_for(skill: Skill, place: Path | None = None, issues: Sequence[Issue] = ()) -> Proposal:
    return targets.blank_proposal(skill, place or redrafting.remembered_place(skill), issues)


def draft_by_model(model: Model, blank: Proposal, issues: list[Issue], *, actor: str, section: str = "") -> Proposal:
    guards: dict[Issue, str] = {}
    items = redrafting.keeping_revisions(blank, issues, lambda rest: _by_model(model, blank, rest, section, guards))
    stored = store(_completed(blank, items), actor=actor)
    for issue, command in guards.items():
        if not issue.guards.filter(command=command).exists():
            Guard.objects.create(issue=issue, command=command, origin=Guard.Origin.MODEL)
    return stored


def preview(skill: Skill, issues: Sequence[Issue], *, section: str = "", place: Path | None = None) -> Preview:
    """The rows that would be drafted. Stores nothing."""
    blank, taken = blank_for(skill, place, issues), set[str]()

    def rows(rest: list[Issue]) -> list[ProposalItem]:
        return [row_item(blank, issue, section=section, taken=taken) for issue in rest]

    return _completed(blank, redrafting.keeping_revisions(blank, issues, rows))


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
            item.save()
            if item.issue and item.edits:
                tracking.log(item.issue, "drafted", actor=actor, note=f"proposal {proposal.pk}")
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
    return skill.issues.filter(status=Issue.Status.OPEN).exclude(snoozed_until__gt=timezone.now())


def draftable(skill: Skill) -> list[Issue]:
    """Its open issues, but for those that are snoozed, wait for proof of a saved change, or a newer one contradicts."""
    awake = awake_issues(skill).with_standing().order_by("pk")
    waiting = [issue for issue in awake if issue.saved_at is None or issue.proof_failed]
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
    if chosen := list(dict.fromkeys(issues)) if issues else draftable(skill):
        return chosen
    waiting = skill.issues.filter(status=Issue.Status.OPEN, saved_at__isnull=False).first()
    hint = f" Issue {waiting.pk} is saved and waits for proof: apply --confirm {waiting.pk}" if waiting else ""
    raise NothingToDraft(f"{skill} has no open issue to draft a change for.{hint}")


def _by_model(
    model: Model, proposal: Proposal, issues: list[Issue], section: str, guards: dict[Issue, str]
) -> list[ProposalItem]:
    """`guards` gains the commands that the model suggests for reopened issues."""
    proposal.origin = model.name
    cases = [history.case_of(issue, proposal.before) for issue in issues]
    markers = [history.marker_of(issue) for issue in issues] if proposal.skill.kind == Skill.Kind.MEMORY else None
    try:
        fixes = draft_fixes(model, proposal.skill_id, proposal.before, cases, markers)
    except ModelError as error:
        raise Refusal(f"The model drafted nothing: {error}. Try again, or draft rows instead (--rows).") from error
    items = []
    for issue, fix in zip(issues, fixes, strict=True):
        edits = [replace(edit, new=redact(edit.new), section=section or redact(edit.section)) for edit in fix.edits]
        item = ProposalItem(issue=issue, edits=[asdict(edit) for edit in edits], watch=_tidy(fix.watch, 500))
        item.note = "" if edits else _tidy(fix.note, 500) or "The model proposed no change."
        item.watch_match = _tidy(fix.forbidden_call, 200)
        items.append(item)
        if issue.reopened_at and fix.guard_command:
            guards[issue] = redact(fix.guard_command)
    return items


def _tidy(text: str, limit: int) -> str:
    return clip(one_line(redact(text)), limit)


def _completed(proposal: Proposal, items: list[ProposalItem]) -> Preview:
    if not any(item.edits for item in items):
        reasons = " ".join(f"Issue {item.issue_id}: {item.note}" if item.issue else item.note for item in items[:5])
        raise Refusal(f"No edit could be drafted, and the file is unchanged. {reasons}")
    for item in items:
        if item.issue and item.edits and not item.revised_by:
            _draft_watch(item, item.issue)
    rendering.render(proposal, items)
    return Preview(proposal, items)


def _draft_watch(item: ProposalItem, issue: Issue) -> None:
    """What a person wrote on the issue comes first, then what the model wrote."""
    expected = issue.expected or issue.title
    item.watch_match = issue.watch_match or item.watch_match
    if not item.watch_match:
        case = history.case_of(issue)
        item.watch_match = phrasing.forbidden_call(f"{expected} {case.quote}", case.prev_tools)[:200]
    item.watch = (
        issue.watch.strip() or item.watch or phrasing.watch_predicate(issue.scenario, expected, item.watch_match)
    )
