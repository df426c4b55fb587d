"""The coloured labels that say where an issue or a correction stands."""

from collections.abc import Iterable, Iterator

from django.utils.html import format_html_join

from tracker.models import Correction, Issue

Badge = tuple[str, str]

_CLOSED = {"wont_fix": ("Won't fix", "plain"), "merged": ("Merged", "plain"), "unproven": ("Closed, unproven", "warn")}
SET_ASIDE = {
    "one_off": "One-off",
    "general": "General habit",
    "rejected": "Rejected",
    "rejudged": "Dropped by a later judge",
}


def render(badges: Iterable[Badge]) -> str:
    """Each badge is a label and a tone: good, warn, bad, info or plain."""
    return format_html_join(" ", '<span class="cl-badge cl-{1}">{0}</span>', badges)


def for_issue(issue: Issue) -> str:
    return render([_status(issue), *_flags(issue)])


def for_correction(correction: Correction) -> str:
    if correction.state == Correction.State.SET_ASIDE:
        reason = SET_ASIDE.get(correction.reason, correction.reason.replace("_", " "))
        return render([(f"Set aside: {reason.lower()}" if reason else "Set aside", "plain")])
    tone = {"filed": "good", "review": "info"}.get(correction.state, "warn")
    return render([(correction.get_state_display(), tone)])


def for_reason(reason: str) -> str:
    """Why `surface` names a skill."""
    tone = {"backlog": "info", "reopened": "bad"}.get(reason, "warn")
    return render([(reason.replace("_", " ").capitalize(), tone)])


def _status(issue: Issue) -> Badge:
    if issue.is_open:
        return ("Saved, awaiting proof", "warn") if issue.saved_at else ("Open", "info")
    if issue.why_closed == Issue.ClosedReason.PROVEN:
        return (f"Closed, {issue.closing_proof.level} proof" if issue.closing_proof else "Closed, proven", "good")
    return _CLOSED.get(issue.why_closed, ("Closed", "plain"))


def _flags(issue: Issue) -> Iterator[Badge]:
    if issue.archived_at:
        yield "Archived", "plain"
    if not issue.is_open:
        return
    if issue.reopened_at:
        yield "Reopened", "bad"
    if issue.conflicts_with_id:
        yield "Conflict", "bad"
    if issue.likely_fixed:
        yield "Likely fixed", "good"
    if issue.is_snoozed:
        yield "Snoozed", "plain"
