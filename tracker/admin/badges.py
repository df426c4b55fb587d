"""The coloured labels that say where an issue or a correction stands."""

from collections.abc import Iterable, Iterator

from django.utils.html import format_html_join

from tracker.issues.standing import standing_of
from tracker.models import Correction, Issue

Badge = tuple[str, str]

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
    standing = standing_of(issue)
    return render([(standing.label, standing.tone), *_flags(issue)])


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


def _flags(issue: Issue) -> Iterator[Badge]:
    if issue.archived_at:
        yield "Archived", "plain"
    if not issue.is_open:
        return
    if issue.conflicts_with_id:
        yield "Conflict", "bad"
    if issue.likely_fixed:
        yield "Likely fixed", "good"
    if issue.is_snoozed:
        yield "Snoozed", "plain"
