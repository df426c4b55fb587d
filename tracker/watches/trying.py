"""Tries a predicate on captured conversations, with a reader if it needs one. Stores nothing."""

from tracker.lib.batches import batches
from tracker.llm import Model, ModelError
from tracker.models import Issue
from tracker.predicates import Predicate
from tracker.watches import marking, reading
from tracker.watches.log import logs_of
from tracker.watches.scope import Scope, own_conversations
from tracker.watches.tally import Tally


def try_out(
    predicate: Predicate, within: Issue | Scope, model: Model | None, most_read: int
) -> tuple[Tally, ModelError | None]:
    """What it finds, and the error that stopped the model, if one did."""
    gauge = marking.gauge_for(within, predicate.data) if isinstance(within, Issue) else marking.Gauge(predicate, within)
    [tally] = marking.run([gauge], gauge.scope.conversations())
    if model is None:
        return tally, None
    marks, failure = {mark.conversation_id: mark for mark in tally.marks}, None
    own = set(own_conversations().values_list("pk", flat=True))
    unread = [mark.conversation for mark in reversed(tally.marks) if mark.unread and mark.conversation_id in own]
    for batch in batches(unread[:most_read], reading.AT_ONCE):
        logs = list(logs_of(batch))
        failure = reading.read([(log, [gauge]) for log in logs], model)
        marks |= {mark.conversation_id: mark for mark in map(gauge.mark, logs) if mark}
        if failure:
            break
    return Tally(marks.values()), failure
