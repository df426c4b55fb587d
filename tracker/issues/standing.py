"""Where an issue stands: the one answer behind every badge and every line of text that says so."""

from collections.abc import Callable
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
_registered: list[Callable[[Issue], Standing | None]] = []


def register_standing(find: Callable[[Issue], Standing | None]) -> None:
    """`find` is asked first about each open issue, and gives None for one that it has nothing to say about."""
    _registered.append(find)


def standing_of(issue: Issue) -> Standing:
    if issue.is_open:
        return next(filter(None, (find(issue) for find in _registered)), None) or _while_open(issue)
    if issue.why_closed == Issue.ClosedReason.PROVEN:
        proof = issue.closing_proof
        return Standing("proven", f"Closed, {proof.level} proof" if proof else "Closed, proven", "good")
    return Standing(issue.why_closed, *_CLOSED.get(issue.why_closed, ("Closed", "plain")))


def _while_open(issue: Issue) -> Standing:
    if issue.proof_failed:
        return Standing("proof_failed", "Saved, proof failed", "bad")
    if issue.saved_at:
        return Standing("saved", "Saved, awaiting proof", "warn")
    return Standing("came_back", "Reopened", "bad") if issue.came_back else Standing("open", "Open", "info")
