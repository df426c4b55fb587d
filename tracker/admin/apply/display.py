"""Proposals, proofs and jobs as the templates take them. Nothing here writes."""

from collections.abc import Iterable
from itertools import pairwise, zip_longest
from typing import Any

from django.db.models import Max, QuerySet

from tracker.admin.model_work import model_work
from tracker.apply import advice, contents, readiness, redrafting, replay_plan, targets, watching
from tracker.apply.watching import MOST_PREVIEWS
from tracker.language_model import NONE, current_spec
from tracker.models import Issue, Job, Proof, Proposal, ProposalItem, Skill
from tracker.skillfiles.editing.diffs import Line, Row, side_by_side, split_patch
from tracker.skills.copies import is_overwritten

State = Proposal.State
STATE_TONES = {
    State.IN_REVIEW: "info",
    State.DRAFT: "info",
    State.APPROVED: "warn",
    State.SAVED: "good",
    State.REJECTED: "bad",
}
_TONES = {"passed": "good", "held": "good", "failed": "bad", "broke": "bad"}
_MOST_PROOFS = 60


def proposal_card(proposal: Proposal, items: list[ProposalItem]) -> dict[str, Any]:
    waiting = proposal.awaits_save
    left_out = redrafting.leave_out_settled(proposal, items)
    is_stale = proposal.state == State.SUPERSEDED or (bool(proposal.pk) and contents.is_stale(proposal))
    copy = advice.copy_of(proposal) if waiting else None
    issues = [item.issue for item in items if item.issue and item.edits]
    return {
        "proposal": proposal,
        "issues": issues,
        "files": file_cards(proposal.diff),
        "destination": advice.destination(proposal),
        "other_files": advice.destinations(proposal)[1:],
        "is_new": not advice.leading_file(proposal).before_digest,
        "left_out": [item.issue for item in left_out],
        "is_settled": waiting and any(redrafting.is_settled(item, proposal) for item in items),
        "size": advice.size_of(proposal),
        "warnings": advice.warnings_for(proposal, items, commands=False) if waiting else [],
        "replays": replay_plan.plan(proposal, issues) if waiting and current_spec() != NONE else None,
        "is_measured": waiting and _is_measured([item for item in items if item.issue and item.edits]),
        "is_here": targets.is_here(proposal),
        "is_stale": is_stale,
        "is_plugin": bool(copy and is_overwritten(copy)),
        "is_early": proposal.state == State.DRAFT and bool(readiness.not_ready(proposal.skill, issues)),
    }


def _is_measured(items: list[ProposalItem]) -> bool:
    return 0 < len(items) <= MOST_PREVIEWS and all(map(watching.is_measured, items))


def watch_card(item: ProposalItem, *, among: int = 1) -> dict[str, Any]:
    """What will measure the item's rule. With many items, their predicates are not run over the history."""
    return {"shown": watching.predicate_of(item), "in_full": among <= MOST_PREVIEWS}


def file_cards(diff: str) -> list[dict[str, Any]]:
    """With several files, each shows just one line around a change, which keeps GO near."""
    patches = split_patch(diff)
    shorten = _close_to_changes if len(patches) > 1 else list
    return [
        {"name": name, "rows": shorten(side_by_side(patch)), "is_new": patch.startswith("--- /dev/null")}
        for name, patch in patches
    ]


def _close_to_changes(rows: list[Row]) -> list[Row]:
    near = sorted({n for at, row in enumerate(rows) if row.changed for n in (at - 1, at, at + 1) if 0 <= n < len(rows)})
    shown: list[Row] = []
    for earlier, number in pairwise([near[0] - 1, *near]):
        shown += [rows[number]] if number == earlier + 1 else [Row(), rows[number]]
    return shown


def state_of(proposal: Proposal) -> tuple[str, str]:
    """Its label and tone. A draft is out of date from the moment that its file changes."""
    state = State.SUPERSEDED if contents.is_stale(proposal) else State(proposal.state)
    return state.label, STATE_TONES.get(state, "plain")


def line_rows(removed: Iterable[str], added: Iterable[str]) -> list[Row]:
    """One issue's own lines, side by side."""
    sides = ([Line(0, text) for text in side if text.strip()] for side in (removed, added))
    return [Row(before, after, changed=True) for before, after in zip_longest(*sides)]


def proof_cards(proofs: QuerySet[Proof]) -> list[dict[str, Any]]:
    recent = proofs.select_related("issue", "proposal").order_by("-pk")[:_MOST_PROOFS]
    return [_proof_card(proof) for proof in recent]


def _proof_card(proof: Proof) -> dict[str, Any]:
    evidence = proof.evidence
    trials = zip_longest(evidence.get("old", []), evidence.get("new", []))
    return {
        "proof": proof,
        "tone": _TONES.get(proof.verdict, "warn"),
        "rows": line_rows(evidence.get("removed", []), evidence.get("added", [])),
        "trials": [[t and t | {"tone": _TONES.get(t["grade"], "warn")} for t in pair] for pair in trials],
        "is_outdated": bool(evidence.get("trial") and proof.proposal and evidence["trial"] != proof.proposal.seal),
    }


def work_on_files(skill: Skill, *, issue: Issue | None = None, proposal: Proposal | None = None) -> dict[str, Any]:
    jobs = skill.jobs.filter(kind__in=(Job.Kind.DRAFT, Job.Kind.PRUNE, Job.Kind.PROVE))
    last_draft = skill.proposals.aggregate(at=Max("created_at"))["at"]
    return model_work(jobs.filter(proposal=proposal) if proposal else jobs, issue=issue, since=last_draft)
