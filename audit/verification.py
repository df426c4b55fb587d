"""Did the rule hold? A person's word (`verify`), or a rebuilt situation (`probe`)."""

from dataclasses import dataclass

from tracker import issues
from tracker.errors import BadInput, Refusal
from tracker.guards.queries import NOT_FIXES, missing_heal_notes
from tracker.language_model import NONE, current_spec
from tracker.models import Issue, Proof

HELD, RECURRED = RESULTS = ("held", "recurred")
NOTES = ("watch", "verification", "rollback")


@dataclass(frozen=True, slots=True)
class Finding:
    # None where this relapse was known already.
    proof: Proof | None
    reopened: bool = False


def set_notes(issue: Issue, *, actor: str, **notes: str) -> None:
    """Any of NOTES. None may be emptied."""
    for name, text in notes.items():
        if not text.strip():
            raise BadInput(f"The {name} note cannot be empty.")
    issues.edit(issue, actor=actor, **{name: text.strip() for name, text in notes.items()})


def record_result(issue: Issue, result: str, *, level: str, actor: str, note: str = "") -> Finding:
    """`held` is a passed proof, and closes the issue. `recurred` is a failed one, and reopens it."""
    if result not in RESULTS:
        raise BadInput("The result is held or recurred.")
    with issues.locked(issue):
        if result == RECURRED and issue.is_open and issue.saved_at is None and issue.reopened_at:
            return Finding(None)
        require_fix(issue)
        if result == HELD:
            require_heal_notes(issue)
        verdict = Proof.Verdict.PASSED if result == HELD else Proof.Verdict.FAILED
        summary = note.strip() or ("The rule held." if result == HELD else "The mistake came back.")
        proof = issues.record_proof(issue, level=level, verdict=verdict, actor=actor, summary=summary)
        return _act_on(issue, proof, actor)


def probe(issue: Issue, *, actor: str) -> Finding:
    """Replay the issue's situation with the model."""
    from tracker.apply import replay_issue

    if current_spec() == NONE:
        raise Refusal(
            "A replay needs a model (`correctionloop model`). To record your own, add --result held|recurred."
        )
    # An open issue may have an edit made by hand, which the replay looks for.
    if not issue.is_open:
        require_fix(issue)
    require_heal_notes(issue)
    was_reopened_at = issue.reopened_at
    proof = replay_issue(issue, actor=actor)
    _act_on(issue, proof, actor)
    issue.refresh_from_db()
    return Finding(proof, reopened=issue.reopened_at != was_reopened_at)


def _act_on(issue: Issue, proof: Proof, actor: str) -> Finding:
    if proof.verdict == Proof.Verdict.FAILED:
        return Finding(proof, reopened=issues.reopen(issue, actor=actor, why=proof.summary))
    if proof.verdict == Proof.Verdict.PASSED:
        issues.log(issue, HELD, actor=actor)
    return Finding(proof)


def has_fix(issue: Issue) -> bool:
    return issue.closed_reason not in NOT_FIXES and (issue.saved_at is not None or not issue.is_open)


def require_fix(issue: Issue) -> None:
    if issue.merged_into_id:
        raise Refusal(f"Issue {issue.pk} was merged into {issue.merged_into_id}. Use that one.")
    if issue.closed_reason in NOT_FIXES:
        raise Refusal(f"Issue {issue.pk} is closed with no fix, so it has no rule to check.")
    if not has_fix(issue):
        since = " since it was reopened" if issue.reopened_at else ""
        raise Refusal(f"Nothing was saved for issue {issue.pk}{since}. Draft a change with `apply {issue.skill_id}`.")


def require_heal_notes(issue: Issue) -> None:
    if missing := missing_heal_notes(issue):
        flags = " ".join(f"--{name} TEXT" for name in missing)
        raise Refusal(
            f"Issue {issue.pk} is a runtime fix, which needs its {' and '.join(missing)} notes before it counts as "
            f"verified. Add them with `audit verify {issue.pk} {flags}`."
        )
