"""An issue's record under any predicate, and in words. Nothing here writes."""

from typing import Any

from tracker import predicates
from tracker.language_model import NONE, current_spec
from tracker.lib.text import clip, counted
from tracker.models import Issue, Mark, Watch
from tracker.watches import marking, odds
from tracker.watches.drafting import Suggestion
from tracker.watches.matches import watch_of
from tracker.watches.record import Record, stored_record
from tracker.watches.tally import Tally

UNMEASURED = "Nothing measures this rule"
_HITS_SHOWN = 3


def record_of(issue: Issue) -> Record | None:
    """Reads only. A predicate whose marks are not stored yet is run on the spot."""
    if (watch := watch_of(issue)) is None:
        return None
    return stored_record(issue, watch) if watch.basis else record_under(issue, watch)


def record_under(issue: Issue, watch: Watch) -> Record:
    """The record that a predicate would give, worked out from the logs."""
    gauge = marking.gauge_for(issue, watch.predicate, is_match=watch.origin == Watch.Origin.MATCH)
    return Record(issue, watch, marking.run([gauge], gauge.scope.conversations())[0].marks)


def record_for(issue: Issue, predicate: dict[str, Any]) -> Record:
    """The stored record if this is the issue's predicate, else the one that it would give."""
    watch = watch_of(issue)
    if watch and watch.basis and watch.predicate == predicate:
        return stored_record(issue, watch)
    return record_under(issue, Watch(issue_id=issue.pk, predicate=marking.checked(predicate).data))


def will_measure(issue: Issue, predicate: dict[str, Any] | None) -> bool:
    """Whether real use can prove the issue's fix under this predicate."""
    if not predicate or "when" not in predicate:
        return False
    record = record_for(issue, predicate)
    return bool(record.outlook.required) and not want_of_a_reader(record)


def unread_marks(record: Record, most: int = odds.BASELINE) -> list[Mark]:
    """What a `judge` predicate has left unknown, of the latest chances before the fix and since."""
    latest = [*record.before.marks[-most:], *record.after.marks[-most:]]
    return [mark for mark in latest if mark.unread]


def want_of_a_reader(record: Record) -> str:
    needs_one = predicates.parse(record.watch.predicate, checked=True).judge
    return f"{UNMEASURED}: it needs a reader, and no model is chosen." if needs_one and current_spec() == NONE else ""


def way_to_a_predicate(issue: Issue) -> str:
    way = "choose a model that can draft one (`correctionloop model`)"
    if current_spec() != NONE:
        way = f"have your model draft one (`correctionloop watch {issue.pk} --draft`)"
    return f"Write one (`correctionloop watch {issue.pk} --set FILE`), or {way}."


def issue_json(issue: Issue, record: Record | None, draft: Suggestion | None) -> dict[str, Any]:
    watch, nothing = record and record.watch, Tally([]).counts()
    return {
        "issue": issue.pk,
        "predicate": watch and watch.predicate,
        "sentence": watch and watch.sentence,
        "accepted": bool(watch and watch.is_accepted),
        "accepted_by": (watch and watch.accepted_by) or None,
        "accepted_at": watch and watch.accepted_at,
        "draft": draft and draft.predicate,
        "measured": bool(record and not want_of_a_reader(record)),
        "live": issue.live_watches.strength_here(),
        "status": issue.status,
        **(record.as_json() if record else {"before": nothing, "after": nothing, "conversations": []}),
    }


def describe(issue: Issue, predicate: dict[str, Any] | None) -> list[str]:
    """For a terminal: what the predicate means, and what it catches in the history."""
    if not predicate:
        return [f"{UNMEASURED}: it has no predicate."]
    record = record_for(issue, predicate)
    hits = record.whole.hits[:_HITS_SHOWN]
    return [
        record.watch.sentence,
        f"In {counted(record.whole.chances, 'conversation')} with a chance: {record.whole}."
        if record.whole.marks
        else "No captured conversation had a chance to break it.",
        *(f"  {mark.at:%Y-%m-%d}  {clip(mark.call, 100)}" for mark in hits),
        want_of_a_reader(record) or record.outlook.sentence,
    ]
