"""`apply --match TEXT`: a text to find in the tool log is a predicate too, and reopens its issue on one breach."""

from typing import Any

from django.db.models import Q
from django.utils import timezone

from tracker import predicates
from tracker.issues.snapshots import rows_of
from tracker.models import Issue, Watch


def from_match(text: str) -> dict[str, Any]:
    return predicates.from_match(text).data


def watch_of(issue: Issue) -> Watch | None:
    """Reads only. An issue that has just a text to match gives an unsaved row."""
    return _following_match(issue, next(iter(rows_of(issue, Watch)), None))


def adopt_matches() -> None:
    """Store the predicate of each text that was saved by an earlier release, or changed since."""
    unmatched = Q(measure=None) | Q(measure__accepted_at=None)
    rows = Issue.objects.live().filter((unmatched & ~Q(watch_match="")) | Q(measure__origin=Watch.Origin.MATCH))
    for issue in rows.select_related("measure"):
        stored = getattr(issue, "measure", None)
        watch = _following_match(issue, stored)
        if watch is None and stored:
            issue.marks.all().delete()
            stored.delete()
        elif watch and watch is not stored:
            watch.save()


def _following_match(issue: Issue, stored: Watch | None) -> Watch | None:
    if stored and stored.origin != Watch.Origin.MATCH and (stored.is_accepted or not issue.watch_match.strip()):
        return stored
    if not issue.watch_match.strip():
        return None
    predicate, fixed_at = from_match(issue.watch_match), issue.last_fix_at
    if stored and stored.predicate == predicate and (stored.is_accepted or not fixed_at):
        return stored
    if stored and stored.origin != Watch.Origin.MATCH and not fixed_at:
        return stored
    # The text was shown with the GO, so it is accepted from then on. One that replaces another counts from now.
    replaces = stored is not None and stored.is_accepted
    return Watch(
        pk=stored.pk if stored else None,
        issue=issue,
        predicate=predicate,
        origin=Watch.Origin.MATCH,
        accepted_at=fixed_at,
        counts_from=timezone.now() if replaces else None,
    )
