"""The next step for an issue, and for a skill, on their own pages. A page view changes nothing."""

from pathlib import Path
from typing import Any

from django.http import HttpRequest

from correctionloop import home
from tracker import watches
from tracker.admin.apply import display
from tracker.admin.charts import Chart
from tracker.admin.extensions import add_panel
from tracker.admin.paging import COUNT_LIMIT, bounded_count
from tracker.apply import changes, contents, drafts, history, targets
from tracker.language_model import NONE, current_spec
from tracker.lib.errors import Refusal
from tracker.models import Issue, Proof, Proposal, ProposalItem, Skill
from tracker.watches import uses as watch

_WAITING = (Proposal.State.DRAFT, Proposal.State.APPROVED)
_VERSIONS_SHOWN = 12


def issue_panel(request: HttpRequest, issue: Issue) -> dict[str, Any] | None:
    if not issue.is_open or issue.is_in_review:
        return None
    context = display.work_on_files(issue.skill, issue=issue)
    may_draft = request.user.has_perm("tracker.add_proposal")
    place = request.GET.get("place", "").strip() if may_draft else ""
    try:
        step = _next_step(issue, place)
    except targets.NeedsPlace:
        return context | {"places": targets.suggested_places(issue.skill)}
    except drafts.NoEdit as refusal:
        [item] = refusal.items
        return context | {"problem": item.note, "is_said": bool(item.evidence)}
    except (Refusal, OSError) as problem:
        return context | {"problem": str(problem), "places": [place, *_places(issue.skill)] if place else []}
    is_preview = "card" in step and not step["card"]["proposal"].pk
    return context | step | {"model_first": is_preview and may_draft and context["has_model"]}


def _next_step(issue: Issue, place: str) -> dict[str, Any]:
    """A waiting draft, else a change to confirm, else the row that one click would save."""
    if proposal := _waiting_proposal(issue):
        return _offer(issue, proposal, list(proposal.items.select_related("issue")))
    change = changes.change_for(issue)
    if change and change.bears_on_issue:
        return {
            "change": change,
            "change_files": _files(change),
            "failed": issue.proof_failed or _failed_its_replay(issue, change),
            "is_measured": _is_measured(issue),
        }
    planned = drafts.preview(issue.skill, [issue], place=Path(place) if place else None)
    step = _offer(issue, planned.proposal, planned.items) | {"place": place}
    return step | ({"other_edit": change, "change_files": _files(change)} if change else {})


def _failed_its_replay(issue: Issue, change: changes.Change) -> bool:
    """An edit made by hand is no save, so a proof of it is known by its lines."""
    last = issue.proofs.exclude(verdict=Proof.Verdict.INCONCLUSIVE).order_by("pk").last()
    is_of_it = last and (last.evidence.get("removed"), last.evidence.get("added")) == (change.removed, change.added)
    return bool(last and is_of_it and not change.proposal and last.verdict == Proof.Verdict.FAILED)


def _is_measured(issue: Issue) -> bool:
    watch = watches.watch_of(issue)
    return bool(watch and watch.is_accepted and watches.will_measure(issue, watch.predicate))


def _offer(issue: Issue, proposal: Proposal, items: list[ProposalItem]) -> dict[str, Any]:
    item = next(item for item in items if item.issue == issue)
    card, others = (
        display.proposal_card(proposal, items),
        [each for each in items if each is not item and each.predicate],
    )
    return {"card": card, "item": item, "watch": display.watch_card(item), "other_watches": others}


def _waiting_proposal(issue: Issue) -> Proposal | None:
    items = issue.proposal_items.filter(proposal__state__in=_WAITING, proposal__skill=issue.skill_id)
    proposals = (item.proposal for item in items.select_related("proposal").order_by("-pk")[:5] if item.edits)
    return next((proposal for proposal in proposals if not contents.is_stale(proposal)), None)


def _files(change: changes.Change) -> list[dict[str, Any]]:
    if change.proposal and change.proposal.items.count() > 1:
        return [{"rows": display.line_rows(change.removed, change.added)}]
    return display.file_cards(change.diff)


def proofs_panel(request: HttpRequest, issue: Issue) -> dict[str, Any] | None:
    proofs, item = display.proof_cards(issue.proofs.all()), history.last_saved(issue)
    is_fixed = issue.why_closed in (Issue.ClosedReason.PROVEN, Issue.ClosedReason.UNPROVEN)
    if not proofs and not is_fixed:
        return None
    if not is_fixed:
        return {"proofs": proofs}
    fixed = {"is_fixed": True, "saved": item and item.proposal}
    return {"proofs": proofs, **fixed, **display.work_on_files(issue.skill, issue=issue)}


def skill_panel(request: HttpRequest, skill: Skill) -> dict[str, Any] | None:
    to_draft = bounded_count(drafts.awake_issues(skill).filter(saved_at=None))
    if to_draft <= COUNT_LIMIT:
        to_draft = len(drafts.draftable(skill))
    waiting = [
        (each, display.state_of(each)[0]) for each in skill.proposals.filter(state__in=_WAITING).order_by("-pk")[:5]
    ]
    failed, work = list(skill.issues.proof_failed()[:5]), display.work_on_files(skill)
    if not (to_draft or waiting or failed or work["jobs"]):
        return None
    return {
        "to_draft": to_draft,
        "waiting": waiting,
        "failed": failed,
        **work,
        "places": [] if skill.copies.filter(missing_since=None).exists() else _places(skill),
    }


def _places(skill: Skill) -> list[Path]:
    return [] if skill.kind == Skill.Kind.MEMORY and skill.copies.exists() else targets.suggested_places(skill)


def prune_button(request: HttpRequest, skill: Skill) -> dict[str, Any] | None:
    here = skill.copies.filter(machine=home.machine_id(), missing_since=None)
    return {"has_model": current_spec() != NONE} if here.exists() else None


def versions_panel(request: HttpRequest, skill: Skill) -> dict[str, Any] | None:
    versions = watch.uses_by_version(skill)[-_VERSIONS_SHOWN:]
    if not versions:
        return None
    rates = [(each.label, each.rate) for each in versions]
    top = max((rate for _, rate in rates if rate is not None), default=None)
    chart = None if top is None else Chart("Corrections per use", rates, maximum=top or 1)
    return {"rates": versions[::-1], "chart": chart, "fewest": watch.FEWEST_USES}


add_panel("issue", "apply/issue_panel.html", issue_panel, slot="fix", permission="tracker.view_proposal")
add_panel("issue", "apply/proofs_panel.html", proofs_panel, slot="fix", permission="tracker.view_proof")
add_panel("skill", "apply/skill_panel.html", skill_panel, slot="top", permission="tracker.view_proposal")
add_panel("skill", "apply/prune_button.html", prune_button, slot="actions", permission="tracker.add_proposal")
add_panel("skill", "apply/versions_panel.html", versions_panel)
