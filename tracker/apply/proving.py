"""Proves a change, one issue at a time. Only a proof that passed closes an issue."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any

from tracker import guards, issues, watches
from tracker.apply import changes, edited_files, history, replay_plan
from tracker.apply.changes import Change
from tracker.apply.model import replay
from tracker.language_model import current_model
from tracker.lib.errors import Refusal
from tracker.llm import Model
from tracker.models import Issue, Proof, Proposal
from tracker.skillfiles.editing.diffs import changed_lines

# As in a capture: the step at hand, the steps done, and their total.
Progress = Callable[[str, int, int], None]


def quietly(*step: object) -> None:
    """Report no progress."""


def required_model(*, reuse: bool = True) -> Model:
    if model := current_model(reuse=reuse):
        return model
    raise Refusal("A replay needs a language model. Choose one with `correctionloop model`.")


def confirm(issue: Issue, *, actor: str, by_hand: bool = False, seal: str | None = None) -> Proof:
    """The person's word that the change in the skill handles this issue.

    `by_hand` accepts a hand edit that seems to be about something else. `seal` is that of the change they were shown.
    """
    with issues.locked(issue):
        if not issue.is_open and issue.why_closed != Issue.ClosedReason.UNPROVEN:
            raise Refusal(f"Issue {issue.pk} is already closed.")
        change = _required_change(issue, any_edit=by_hand or seal is not None)
        if seal not in (None, change.seal):
            raise Refusal("The skill has changed since you looked. Read the change again.")
        watches.ensure_drafted(issue, actor=actor)
        source = f"proposal {change.proposal.pk}" if change.proposal else "an edit made by hand"
        return issues.record_proof(
            issue,
            level=Proof.Level.STATED,
            verdict=Proof.Verdict.PASSED,
            actor=actor,
            summary=f"{actor} confirmed that {source} handles it.",
            proposal=change.proposal,
            evidence=_lines(change.removed, change.added),
        )


def _required_change(issue: Issue, *, any_edit: bool) -> Change:
    change = changes.change_for(issue)
    if change and (change.bears_on_issue or any_edit):
        return change
    if issue.saved_at:
        raise Refusal(f"What was saved for issue {issue.pk} no longer stands in {issue.skill_id}. Draft it again.")
    since = " since it was reopened" if issue.reopened_at else ""
    hint = " If the edit made by hand does handle it, add --by-hand." if change else ""
    raise Refusal(f"Nothing was saved for issue {issue.pk}{since}, so there is nothing to prove.{hint}")


def replay_issue(issue: Issue, *, actor: str) -> Proof:
    """Replay one issue afresh, on its skill as it is now. One that was closed and no longer holds reopens."""
    model, case = required_model(reuse=False), history.case_of(issue)
    if issue.closed_with_no_fix:
        raise Refusal(f"Issue {issue.pk} was closed with no fix, so there is nothing to replay.")
    change = _required_change(issue, any_edit=True) if issue.is_open else changes.change_for(issue)
    if change:
        texts = change.before, change.after
        result = replay.prove_change(model, issue.skill_id, *texts, case, is_closed=not issue.is_open)
    elif (text := changes.current_text(issue.skill)) is not None:
        result = replay.check_still_holds(model, issue.skill_id, None, text, case)
    else:
        raise Refusal(f"{issue.skill_id} has no file to replay.")
    lines = _lines(change.removed, change.added) if change else {}
    proof = _record(issue, result, model, actor, change.proposal if change else None, lines, closes=change is not None)
    if not issue.is_open and not issue.closed_with_no_fix and proof.verdict == Proof.Verdict.FAILED:
        issues.reopen(issue, actor=actor, why=proof.summary)
    return proof


def run_guards(proposal: Proposal, *, actor: str) -> list[Proof]:
    """The approved guards of a saved proposal's issues, and of the skill's closed ones, which may have broken."""
    own = replay_plan.own_issues(proposal)
    others = set(replay_plan.closed_issues(proposal, own))
    proofs = [proof for issue in own if (proof := guards.prove_by_guard(issue, actor=actor))]
    for guard in guards.live_guards().filter(issue__skill=proposal.skill_id).select_related("issue"):
        result = guards.run_guard(guard, actor=actor, after=proposal) if guard.issue in others else None
        if result and result.failure:
            proofs.append(result.failure)
    return proofs


def replay_proposal(
    proposal: Proposal,
    model: Model,
    *,
    actor: str,
    progress: Progress = quietly,
    resume_from: datetime | None = None,
    recheck_all: bool = False,
) -> list[Proof]:
    """Replay the proposal's issues and the closed ones at risk. Before GO it is a trial, and changes no issue.

    Issues that already have a result from after `resume_from` are not replayed again.
    """
    if not proposal.awaits_save and proposal.state != Proposal.State.SAVED:
        raise Refusal(f"Proposal {proposal.pk} is {proposal.state}, so there is nothing to prove.")
    own, trial = replay_plan.own_issues(proposal), proposal.awaits_save
    done = proposal.proofs.filter(level=Proof.Level.BEHAVIOR, created_at__gte=resume_from) if resume_from else []
    proofs = {proof.issue_id: proof for proof in done if bool(proof.evidence.get("trial")) == trial}
    work = [*own, *replay_plan.plan(proposal, own, recheck_all=recheck_all).rechecks]
    for number, issue in enumerate(work):
        if issue.pk not in proofs:
            progress(f"Replaying issue {issue.pk}", number, len(work))
            step = _prove if issue in own else _recheck
            proofs[issue.pk] = step(proposal, issue, model, actor)
    return list(proofs.values())


def _prove(proposal: Proposal, issue: Issue, model: Model, actor: str) -> Proof:
    texts, case = edited_files.instructions(proposal), history.case_of(issue)
    issue.refresh_from_db()
    result = replay.prove_change(model, proposal.skill_id, *texts, case, is_closed=not issue.is_open)
    item = proposal.items.get(issue=issue)
    evidence = _lines(item.removed, item.added) | _trial_mark(proposal)
    with issues.locked(issue):
        # A replay takes minutes, in which the change can be undone or the mistake can come back.
        change = None if proposal.awaits_save else changes.change_for(issue)
        stands = change is not None and change.proposal == proposal
        if not stands and not proposal.awaits_save and result.verdict == Proof.Verdict.PASSED:
            result = replace(
                result, verdict=Proof.Verdict.INCONCLUSIVE, reason="The change no longer stands in the skill."
            )
        proof = _record(issue, result, model, actor, proposal, evidence, closes=stands)
        if stands and proof.verdict == Proof.Verdict.FAILED and _is_closed_on_word(issue):
            issues.reopen(issue, actor=actor, why=proof.summary)
    return proof


def _is_closed_on_word(issue: Issue) -> bool:
    """As when a person confirms while the replay runs. A failed replay outweighs that, but no stronger proof."""
    is_fixed = not issue.is_open and not issue.closed_with_no_fix
    return is_fixed and (issue.closing_proof is None or issue.closing_proof.level == Proof.Level.STATED)


def _recheck(proposal: Proposal, issue: Issue, model: Model, actor: str) -> Proof:
    before, after = edited_files.instructions(proposal)
    result = replay.check_still_holds(model, proposal.skill_id, before, after, history.case_of(issue))
    evidence = _lines(*changed_lines(before, after)) | _trial_mark(proposal) | {"regression": True}
    with issues.locked(issue):
        proof = _record(issue, result, model, actor, proposal, evidence, closes=False)
        still_saved = Proposal.objects.filter(pk=proposal.pk, state=Proposal.State.SAVED).exists()
        if result.verdict == Proof.Verdict.FAILED and still_saved and not proposal.awaits_save:
            issues.reopen(issue, actor=actor, why=f"Proposal {proposal.pk} broke it. {result.reason}")
    return proof


def _record(
    issue: Issue,
    result: replay.Replay,
    model: Model,
    actor: str,
    proposal: Proposal | None,
    evidence: dict[str, Any],
    *,
    closes: bool,
) -> Proof:
    summary, came_back_at = result.reason, issue.reopened_at
    if result.is_reused:
        summary += " These are the answers of an earlier replay of the same text; no model was asked again."
    with issues.locked(issue):
        return issues.record_proof(
            issue,
            level=Proof.Level.BEHAVIOR,
            verdict=result.verdict,
            actor=actor,
            summary=("Trial before GO. " if evidence.get("trial") else "") + summary,
            closes=closes and issue.reopened_at == came_back_at,
            proposal=proposal,
            evidence={**evidence, **result.evidence(), "model": model.name},
        )


def _lines(removed: list[str], added: list[str]) -> dict[str, Any]:
    return {"removed": removed, "added": added}


def _trial_mark(proposal: Proposal) -> dict[str, Any]:
    """The seal tells a trial of this very diff from one of an earlier wording."""
    return {"trial": proposal.seal} if proposal.awaits_save else {}
