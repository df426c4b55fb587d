"""Did the rule hold? A person's word (`verify`), or a rebuilt situation (`probe`)."""

from dataclasses import dataclass

from tracker import issues
from tracker.language_model import NONE, current_spec
from tracker.lib.errors import BadInput, Refusal
from tracker.models import Issue, Proof

HELD, RECURRED = RESULTS = ("held", "recurred")
NOTES = ("watch", "verification", "rollback")


@dataclass(frozen=True, slots=True)
class Verification:
    # None where this relapse was known already.
    proof: Proof | None
    reopened: bool = False


def set_notes(issue: Issue, *, actor: str, **notes: str) -> None:
    """Any of NOTES. None may be emptied."""
    for name, text in notes.items():
        if not text.strip():
            raise BadInput(f"The {name} note cannot be empty.")
    issues.edit(issue, actor=actor, **{name: text.strip() for name, text in notes.items()})


def record_result(issue: Issue, result: str, *, level: str, actor: str, note: str = "") -> Verification:
    """`held` is a passed proof, and closes the issue. `recurred` is a failed one, and reopens it."""
    if result not in RESULTS:
        raise BadInput("The result is held or recurred.")
    with issues.locked(issue):
        if result == RECURRED and issue.is_open and issue.saved_at is None and issue.reopened_at:
            return Verification(None)
        require_fix(issue)
        if result == HELD:
            issues.require_closable(issue)
        verdict = Proof.Verdict.PASSED if result == HELD else Proof.Verdict.FAILED
        summary = note.strip() or ("The rule held." if result == HELD else "The mistake came back.")
        proof = issues.record_proof(issue, level=level, verdict=verdict, actor=actor, summary=summary)
        return _act_on(issue, proof, actor)


def probe(issue: Issue, *, actor: str) -> Verification:
    """Replay the issue's situation with the model."""
    from tracker.apply.proving import replay_issue

    if current_spec() == NONE:
        raise Refusal(
            "A replay needs a model (`correctionloop model`). To record your own, add --result held|recurred."
        )
    # An open issue may have an edit made by hand, which the replay looks for.
    if not issue.is_open:
        require_fix(issue)
    issues.require_closable(issue)
    was_reopened_at = issue.reopened_at
    proof = replay_issue(issue, actor=actor)
    _act_on(issue, proof, actor)
    issue.refresh_from_db()
    return Verification(proof, reopened=issue.reopened_at != was_reopened_at)


def _act_on(issue: Issue, proof: Proof, actor: str) -> Verification:
    if proof.verdict == Proof.Verdict.FAILED:
        return Verification(proof, reopened=issues.reopen(issue, actor=actor, why=proof.summary))
    if proof.verdict == Proof.Verdict.PASSED:
        issues.log(issue, HELD, actor=actor)
    return Verification(proof)


def has_fix(issue: Issue) -> bool:
    return not issue.closed_with_no_fix and (issue.saved_at is not None or not issue.is_open)


def require_fix(issue: Issue) -> None:
    if issue.merged_into_id:
        raise Refusal(f"Issue {issue.pk} was merged into {issue.merged_into_id}. Use that one.")
    if issue.closed_with_no_fix:
        raise Refusal(f"Issue {issue.pk} is closed with no fix, so it has no rule to check.")
    if not has_fix(issue):
        since = " since it was reopened" if issue.reopened_at else ""
        raise Refusal(f"Nothing was saved for issue {issue.pk}{since}. Draft a change with `apply {issue.skill_id}`.")
