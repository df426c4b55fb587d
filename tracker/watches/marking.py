"""Runs predicates over conversations, and gives a mark for each that had a chance. Nothing here writes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from django.db.models import Min, QuerySet

from tracker import predicates
from tracker.actions import Action
from tracker.lib.batches import matching
from tracker.lib.errors import BadInput
from tracker.models import Conversation, Correction, Excuse, Firing, Issue, Mark, Quote, SkillUse
from tracker.predicates import Chance, Predicate
from tracker.watches import scope as scopes
from tracker.watches.excerpts import circumstances
from tracker.watches.log import Log, logs_of
from tracker.watches.tally import Tally

HITS_KEPT = 8
_FIRST_THAT_APPLIES = ("broken", "stopped", "unknown", "reminded", "kept", "excused")
_BLANK_MARK = [column.get_default() for column in Mark._meta.concrete_fields]
_LONG_AGO = datetime.fromtimestamp(0, UTC)


def checked(data: Any) -> Predicate:
    try:
        return predicates.parse(data)
    except predicates.BadPredicate as fault:
        raise BadInput(str(fault)) from fault


@dataclass
class Gauge:
    """A predicate, with what is known about its rule that no log holds. The dictionaries are by conversation."""

    predicate: Predicate
    scope: scopes.Scope = field(default_factory=scopes.Scope)
    issue: Issue | None = None
    excused: dict[int, set[str]] = field(default_factory=dict)
    reminders: dict[int, list[int]] = field(default_factory=dict)
    readings: dict[int, dict[str, Any]] = field(default_factory=dict)
    firings: dict[int, list[Firing]] = field(default_factory=dict)
    # Where it is set, nothing before this time counts.
    loaded_at: dict[int, datetime] = field(default_factory=dict)

    def chances(self, log: Log) -> list[Chance]:
        key = log.conversation.pk
        actions: list[Action] = log.actions
        if loaded := self.loaded_at.get(key):
            actions = [action for action in actions if action.at is None or action.at >= int(loaded.timestamp())]
        chances = predicates.evaluate(
            self.predicate,
            actions,
            anywhere=self.scope.anywhere,
            excused=self.excused.get(key, ()),
            reminders=self.reminders.get(key, ()),
            judged=self.readings[key]["judged"] if key in self.readings else {},
        ).chances
        return _as_the_hook_saw_them(chances, self.firings[key]) if key in self.firings else chances

    def mark(self, log: Log) -> Mark | None:
        conversation, chances = log.conversation, self.chances(log)
        firings = self.firings.get(conversation.pk)
        stop = next((firing for firing in firings if not firing.overruled), None) if firings else None
        if not chances and not stop:
            return None
        started_at = conversation.started_at or conversation.last_at or _LONG_AGO
        # A model is slow to take keywords or find defaults, and a first capture makes thousands of marks.
        mark = Mark(*_BLANK_MARK)  # type: ignore[misc]
        mark.conversation, mark.started_at, mark.partial = conversation, started_at, log.partial
        if self.issue:
            mark.issue = self.issue
        if chances:
            deciding = min(chances, key=lambda chance: _FIRST_THAT_APPLIES.index(chance.outcome))
            mark.outcome, mark.call = deciding.outcome, deciding.action.shown()
            mark.at, mark.hits = time_of(deciding.action) or started_at, _hits(chances)
        if stop and mark.outcome not in ("broken", "stopped"):
            mark.outcome, mark.call, mark.at = Mark.Outcome.STOPPED, stop.call, stop.at
        if mark.outcome == Mark.Outcome.UNKNOWN and any(chance.needs_judge for chance in chances):
            mark.unread = Mark.Reading.NEEDED
        if reading := self.readings.get(conversation.pk):
            _add_reading(mark, reading)
        return mark


def time_of(action: Action) -> datetime | None:
    return datetime.fromtimestamp(action.at, UTC) if action.at else None


def _hits(chances: list[Chance]) -> list[dict[str, Any]] | None:
    hits = [chance for chance in chances if chance.outcome in ("broken", "stopped", "excused")]
    hits.sort(key=lambda chance: chance.outcome == "excused")
    return [
        {"id": hit.action.id, "call": hit.action.shown(), "outcome": hit.outcome, **circumstances(hit.action)}
        for hit in hits[:HITS_KEPT]
    ] or None


def _as_the_hook_saw_them(chances: list[Chance], firings: list[Firing]) -> list[Chance]:
    """A log does not show who refused a call that was asked about, nor that a turn's end was sent back."""
    outcomes = {firing.call_id: "excused" if firing.overruled else "stopped" for firing in firings if firing.call_id}
    sent_back = set()
    for firing in firings:
        if firing.effect == Firing.Effect.SENT_BACK:
            ends = [each.action for each in chances if each.action.kind == "end"]
            sent_back |= {end.id for end in [end for end in ends if (end.at or 0) <= firing.at.timestamp()][-1:]}
    return [
        Chance(
            chance.action, "stopped" if chance.action.id in sent_back else outcomes.get(chance.action.call, "broken")
        )
        if chance.outcome == "broken"
        else chance
        for chance in chances
    ]


def _add_reading(mark: Mark, reading: dict[str, Any]) -> None:
    mark.reading = reading
    if reading["verdict"] == "no_chance" and mark.outcome in ("kept", "reminded"):
        mark.outcome = Mark.Outcome.MOOT
    elif mark.outcome in ("kept", "reminded", "broken") and reading["call"]:
        mark.call, mark.partial = reading["call"], mark.partial or reading["partial"]


def gauge_for(issue: Issue, data: dict[str, Any], *, is_match: bool = False) -> Gauge:
    """As the issue's record would run it. A text to match counts only once the issue's skill is loaded."""
    return gauges_for([(issue, data, is_match)])[0]


def gauges_for(rules: Sequence[tuple[Issue, dict[str, Any], bool]]) -> list[Gauge]:
    """Of different issues, with the same few queries however many there are: every capture does this."""
    gauges = {
        issue.pk: Gauge(predicates.parse(data, checked=True), scopes.for_issue(issue, only_uses=is_match), issue)
        for issue, data, is_match in rules
    }
    for number, conversation, message in _sayings(gauges):
        gauges[number].reminders.setdefault(conversation, []).append(message)
    for excuse in matching(Excuse.objects.all(), "issue", gauges):
        gauges[excuse.issue_id].excused.setdefault(excuse.conversation_id, set()).update(excuse.action_ids)
    firings = Firing.objects.filter(conversation__isnull=False).select_related("watch").order_by("at")
    for firing in matching(firings.stopped() | firings.filter(overruled=True), "watch__issue", gauges):
        gauges[firing.watch.issue_id].firings.setdefault(firing.conversation_id or 0, []).append(firing)
    for (issue, _, is_match), gauge in zip(rules, gauges.values(), strict=True):
        if gauge.predicate.judge:
            read = issue.marks.filter(reading__isnull=False).values_list("conversation", "reading")
            gauge.readings = {
                key: found for key, found in read if found and found["rule"] == list(gauge.predicate.judge)
            }
        if is_match and gauge.scope.loaded:
            uses = SkillUse.objects.filter(skill=gauge.scope.loaded).order_by().values_list("conversation")
            gauge.loaded_at = dict(uses.annotate(Min("used_at")))
    return list(gauges.values())


def _sayings(issues: Collection[int]) -> list[tuple[int, int, int]]:
    """The issue, conversation and message of each time that the person said one of these rules."""
    columns = ("message__conversation", "message")
    filed = Correction.objects.filter(message__isnull=False, kind="user").values_list("issue", *columns)
    alike = Quote.objects.filter(message__isnull=False, repeat__kind="rule").values_list("repeat__issue", *columns)
    return sorted({*matching(filed, "issue", issues), *matching(alike, "repeat__issue", issues)})


def logs_for(gauges: Sequence[Gauge], conversations: Iterable[Conversation]) -> Iterator[Log]:
    """With no more in them than these gauges read."""
    keys = {key for gauge in gauges for key in gauge.predicate.keys}
    reminded = {conversation for gauge in gauges for conversation in gauge.reminders}
    return logs_of(conversations, texts="text" in keys, heard=None if keys & {"said", "judge"} else reminded)


def run(gauges: Sequence[Gauge], conversations: Iterable[Conversation]) -> list[Tally]:
    """One pass over the logs, however many gauges there are."""
    marks: list[list[Mark]] = [[] for _ in gauges]
    for log in logs_for(gauges, conversations):
        for found, gauge in zip(marks, gauges, strict=True):
            if mark := gauge.mark(log):
                found.append(mark)
    return [Tally(found) for found in marks]


def preview(
    given: Sequence[dict[str, Any]], conversations: QuerySet[Conversation], *, anywhere: bool = False
) -> list[Tally]:
    """What each predicate finds. `anywhere` also counts what the agent did in other repositories."""
    scope = scopes.Scope(anywhere=anywhere)
    return run([Gauge(checked(data), scope) for data in given], conversations)
