"""Where an issue stands: the one answer behind every badge and every line of text that says so."""

from dataclasses import dataclass

from tracker.models import Issue


@dataclass(frozen=True, slots=True)
class Standing:
    key: str
    label: str
    # good, warn, bad, info or plain.
    tone: str


_CLOSED = {
    "wont_fix": ("Won't fix", "plain"),
    "merged": ("Merged", "plain"),
    "withdrawn": ("Withdrawn", "plain"),
    "unproven": ("Closed, unproven", "warn"),
}


def standing_of(issue: Issue) -> Standing:
    if issue.is_open:
        return _while_open(issue)
    if issue.why_closed == Issue.ClosedReason.PROVEN:
        proof = issue.closing_proof
        return Standing("proven", f"Closed, {proof.level} proof" if proof else "Closed, proven", "good")
    return Standing(issue.why_closed, *_CLOSED.get(issue.why_closed, ("Closed", "plain")))


def _while_open(issue: Issue) -> Standing:
    if issue.is_in_review:
        return Standing("in_review", "In review", "info")
    if issue.proof_failed:
        return Standing("proof_failed", "Saved, proof failed", "bad")
    if issue.saved_at:
        return Standing("saved", "Saved, awaiting proof", "warn")
    return Standing("came_back", "Reopened", "bad") if issue.came_back else Standing("open", "Open", "info")
