"""A proposal and the outcome of its GO, as JSON and as lines for a terminal."""

from collections.abc import Iterator
from typing import Any

from tracker import watches
from tracker.apply import advice, readiness, replay_plan, watching
from tracker.apply.approval import Outcome
from tracker.apply.edited_files import changed_files, shown_path
from tracker.guards import approved_folder
from tracker.issues import find_issue
from tracker.issues.snapshots import rows_of, snapshots
from tracker.language_model import NONE, current_spec
from tracker.lib.text import counted
from tracker.models import Guard, Issue, Proof, Proposal, ProposalItem


def proposal_json(proposal: Proposal) -> dict[str, Any]:
    items = _items_of(proposal)
    size, edited = advice.size_of(proposal), [item for item in items if item.edits]
    issues = [item.issue for item in edited if item.issue]
    waiting = proposal.awaits_save
    early = readiness.not_ready(proposal.skill, issues) if waiting else [i.issue for i in edited if i.override]
    return {
        "proposal": proposal.pk,
        "diff": proposal.diff,
        "issues": [issue.pk for issue in issues],
        "skill": proposal.skill_id,
        "state": proposal.state,
        "file": advice.destination(proposal),
        "files": advice.destinations(proposal),
        "checkout": proposal.checkout or None,
        "branch": proposal.branch or None,
        "size": {
            "lines_before": size.before,
            "lines_after": size.after,
            "characters_added": size.characters,
            "tokens_added": size.tokens,
        },
        "changes": _changes(proposal, items),
        "unhandled": [{"issue": item.issue_id, "reason": item.note} for item in items if not item.edits],
        "not_ready": [issue.pk for issue in early if issue],
        "warnings": advice.warnings_for(proposal, items) if waiting else [],
        "replay": _replay(proposal, issues) if waiting and current_spec() != NONE else None,
    }


def _items_of(proposal: Proposal) -> list[ProposalItem]:
    items = list(proposal.items.select_related("issue"))
    with_issue = [item for item in items if item.issue]
    for item, issue in zip(with_issue, snapshots(item.issue for item in items if item.issue), strict=True):
        item.issue = issue
    return items


def _replay(proposal: Proposal, issues: list[Issue]) -> dict[str, Any]:
    plan = replay_plan.plan(proposal, issues)
    return {
        "summary": str(plan),
        "rechecks": [issue.pk for issue in plan.rechecks],
        "not_rechecked": plan.left_out,
        "calls": plan.calls,
        "tokens": plan.tokens,
    }


def _changes(proposal: Proposal, items: list[ProposalItem]) -> list[dict[str, Any]]:
    """An item with no issue is a step, and keeps its number when others are dropped."""
    steps = {item.pk: number for number, item in enumerate((item for item in items if not item.issue), 1)}
    return [_change(proposal, item) | {"step": steps.get(item.pk)} for item in items if item.edits]


def _change(proposal: Proposal, item: ProposalItem) -> dict[str, Any]:
    guards = [guard for guard in rows_of(item.issue, Guard) if not guard.retired_at] if item.issue else []
    shown = watching.predicate_of(item)
    return {
        "issue": item.issue_id,
        "title": item.issue.title if item.issue else "",
        "file": str(shown_path(proposal, item.file)),
        "removed": item.removed,
        "added": item.added,
        "elsewhere": [part | {"file": str(shown_path(proposal, part["file"]))} for part in item.elsewhere],
        "evidence": item.evidence or None,
        "reference": item.reference_path or None,
        "predicate": shown and shown.predicate,
        "measures": shown and shown.sentence,
        "watch": item.watch,
        "watch_match": item.watch_match or None,
        "suggested_guards": [guard.command for guard in guards if not approved_folder(guard)],
        "suggested_hook": advice.suggested_hook(item) or None,
    }


def proof_json(proof: Proof) -> dict[str, Any]:
    return {
        "issue": proof.issue_id,
        "level": proof.level,
        "verdict": proof.verdict,
        "reason": proof.summary,
        "regression_check": bool(proof.evidence.get("regression")),
    }


def outcome_json(outcome: Outcome) -> dict[str, Any]:
    proposal, closed = outcome.proposal, outcome.closed
    items = [item for item in proposal.items.select_related("issue") if item.edits]
    return {
        "saved": outcome.saved,
        "closed": closed,
        "proofs": [proof_json(proof) for proof in outcome.proofs],
        "proposal": proposal.pk,
        "state": proposal.state,
        "open": [item.issue_id for item in items if item.issue_id and item.issue_id not in closed],
        "reopened": outcome.reopened,
        "not_rechecked": outcome.not_rechecked,
        "overrides": [item.issue_id for item in items if item.override],
        "changes": _changes(proposal, _items_of(proposal)),
        "commit": proposal.commit or None,
        "warnings": outcome.warnings,
        **({} if outcome.saved else {"patch": proposal.diff, "command": go_command(proposal)}),
    }


def undo_warnings(proposal: Proposal) -> list[str]:
    commit = proposal.commit[:10]
    return [f"Commit {commit} still holds the change. Commit the restored file too."] if commit else []


def ways_on(items: list[ProposalItem]) -> str:
    """For an issue that got no edit because a file says its rule already."""
    issue = next((item.issue_id for item in items if item.issue_id and item.evidence), None)
    live, anyway = f"correctionloop watch {issue} --live remind", f"correctionloop apply --issue {issue} --anyway"
    return f"\nFor a live watch: {live}\nTo add a sentence all the same: {anyway}" if issue else ""


def go_command(proposal: Proposal) -> str:
    return f"correctionloop apply --go {proposal.pk}"


def proposal_lines(proposal: Proposal, shown: dict[str, Any]) -> Iterator[str]:
    yield f"Proposal {proposal.pk} for {proposal.skill_id} ({proposal.get_state_display()})"
    for file, path in zip(changed_files(proposal), shown["files"], strict=True):
        yield f"File:     {path}" + ("" if file.before_digest else " (new)")
    if proposal.checkout:
        yield f"Checkout: {proposal.checkout}" + (f", on branch {proposal.branch}" if proposal.branch else "")
    yield f"Size:     {advice.size_of(proposal)}"
    yield ""
    yield proposal.diff
    yield from (f"{each['step']}. {each['evidence']}" for each in shown["changes"] if each["step"] and each["evidence"])
    for change in (change for change in shown["changes"] if change["issue"]):
        yield f"Issue {change['issue']}: {change['title']}"
        if change["evidence"]:
            yield f"  Why: {change['evidence']}"
        yield from (
            f"  {line}"
            for line in _measure_lines(change, proposal, in_full=len(shown["issues"]) <= watching.MOST_PREVIEWS)
        )
        for command in change["suggested_guards"]:
            yield f"  Suggested guard, not run unless you approve it with `audit enforce`: {command}"
    for left in shown["unhandled"]:
        yield (f"Issue {left['issue']} is not handled: " if left["issue"] else "Left out: ") + left["reason"]
    if proposal.awaits_save:
        if sum(bool(change["step"]) for change in shown["changes"]) > 1:
            yield f"To leave a step out: correctionloop apply --edit {proposal.pk} --number N --drop"
        if (replay := shown["replay"]) and replay["calls"]:
            every = " --recheck-all replays every closed one." if replay["not_rechecked"] else ""
            yield f"GO then replays {replay['summary']}.{every} --no-replay saves with no model call."
        if shown["not_ready"]:
            yield f"{proposal.skill_id} has not surfaced yet, so a GO is recorded as an override (--reason says why)."
        yield f"\nNothing is written yet. To save exactly this: {go_command(proposal)}"


def _measure_lines(change: dict[str, Any], proposal: Proposal, *, in_full: bool) -> list[str]:
    if not change["predicate"]:
        return [f"Nothing measures this rule. Watch for: {change['watch']}"]
    first, *rest = (
        watches.describe(find_issue(change["issue"]), change["predicate"]) if in_full else [change["measures"]]
    )
    return [f"{'GO also accepts this predicate' if proposal.awaits_save else 'Predicate'}: {first}", *rest]


def signed_lines(change: dict[str, Any]) -> list[str]:
    sides = (("-", change["removed"]), ("+", change["added"]))
    return [f"{sign} {line}" for sign, lines in sides for line in lines if line.strip()]


def proof_lines(proofs: list[Proof]) -> Iterator[str]:
    for proof in proofs:
        kind = "recheck" if proof.evidence.get("regression") else f"{proof.level} proof"
        yield f"Issue {proof.issue_id}: {kind} {proof.verdict}. {proof.summary}"


def outcome_lines(outcome: Outcome, shown: dict[str, Any]) -> Iterator[str]:
    proposal = outcome.proposal
    if not outcome.saved:
        yield proposal.diff
        yield f"Approved, not saved: {proposal.path} is on another machine. Run there: {go_command(proposal)}"
        return
    yield f"Saved proposal {proposal.pk}" + (
        f", and committed it as {proposal.commit[:10]}." if proposal.commit else "."
    )
    for change in shown["changes"]:
        yield f"\nIssue {change['issue']}: {change['title']}" if change["issue"] else ""
        yield f"  {change['file']}" + (f" (postmortem: {change['reference']})" if change["reference"] else "")
        yield from (f"  {line}" for line in signed_lines(change))
        for part in change["elsewhere"]:
            yield from (f"  {line}" for line in (part["file"], *signed_lines(part)))
    yield ""
    yield from proof_lines(outcome.proofs)
    yield from (f"Issue {number} is closed." for number in shown["closed"])
    yield from (f"Issue {number} is reopened: this change broke it." for number in shown["reopened"])
    verdicts = {proof.issue_id: proof.verdict for proof in outcome.proofs}
    for item in proposal.items.select_related("issue"):
        if item.issue_id and item.issue_id in shown["open"]:
            yield f"Issue {item.issue_id} stays open. {_next_step(item, verdicts.get(item.issue_id))}"
    if outcome.not_rechecked:
        left = counted(outcome.not_rechecked, "closed issue")
        yield f"Not replayed: {left}. To replay them: correctionloop apply --prove {proposal.pk} --recheck-all"


def _next_step(item: ProposalItem, verdict: str | None) -> str:
    issue = item.issue_id
    if verdict == Proof.Verdict.FAILED:
        return f"To draft another change: correctionloop apply --issue {issue}"
    if watching.is_measured(item):
        return f"Your next conversations can prove it. To see its record: correctionloop watch {issue}"
    again = f" (or --replay {issue} to try again)" if verdict == Proof.Verdict.INCONCLUSIVE else ""
    return f"If the change handles it: correctionloop apply --confirm {issue}{again}"
