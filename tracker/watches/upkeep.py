"""Keeps the stored marks in step with the logs, the predicates and what people said."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Q, QuerySet

from correctionloop import home
from tracker import issues
from tracker.lib.batches import batches, matching
from tracker.lib.text import counted, fingerprint
from tracker.llm import Model
from tracker.models import Conversation, Issue, Mark, Watch
from tracker.models.inserting import insert_all
from tracker.watches import deciding, firings, marking, reading
from tracker.watches.matches import adopt_matches
from tracker.watches.scope import Scope, own_conversations
from tracker.watches.uses import under_older_text

# Conversations whose marks are held in memory, and stored in one transaction.
AT_ONCE = 400


class Upkeep:
    """One watch, and the conversations whose marks it must work out again."""

    def __init__(self, watch: Watch, gauge: marking.Gauge) -> None:
        self.watch, self.issue, self.gauge = watch, watch.issue, gauge
        self.basis = fingerprint(watch.predicate, self.gauge.scope)
        self.reminders = {str(key): messages for key, messages in self.gauge.reminders.items()}
        self.due: set[int] = set()

    @property
    def is_whole(self) -> bool:
        """Whether its marks are of this predicate and this scope."""
        return self.watch.basis == self.basis

    def said_differently(self) -> set[int]:
        """The conversations with a reminder that was filed, moved or forgotten since."""
        then, now = self.watch.reminders, self.reminders
        return {int(key) for key in {*then, *now} if then.get(key) != now.get(key)}


def keep_up(conversations: Iterable[int], *, model: Model | None = None, dry_run: bool = False) -> list[str]:
    """Bring every record up to date after these conversations grew, and act on it. Returns lines to report."""
    adopt_matches()
    grown = {*conversations, *(() if dry_run else firings.take_in())}
    _refresh(_upkeeps(_in_use()), grown | _unknown_elsewhere(), to_read=grown)
    waiting = Mark.objects.filter(unread=Mark.Reading.QUEUED, machine=home.machine_id())
    warnings = read_marks(waiting, model) if model else []
    unsettled = Issue.objects.fixed().filter(measure__unsettled=True, measure__accepted_at__isnull=False)
    return warnings + [line for issue in unsettled.order_by("pk") if (line := deciding.settle(issue))]


def _upkeeps(rows: Iterable[Watch]) -> list[Upkeep]:
    watches = list(rows)
    rules = [(watch.issue, watch.predicate, watch.origin == Watch.Origin.MATCH) for watch in watches]
    return [Upkeep(watch, gauge) for watch, gauge in zip(watches, marking.gauges_for(rules), strict=True)]


def refresh(watch: Watch, conversations: Collection[int] = ()) -> None:
    """One issue's marks: all if its predicate is new, else those of these conversations."""
    _refresh(_upkeeps([watch]), set(conversations))


def read_marks(marks: QuerySet[Mark], model: Model) -> list[str]:
    """Have the model read what these marks wait for. Returns a warning if it stopped."""
    wanted = defaultdict(set)
    for issue, conversation in marks.filter(conversation__in=own_conversations()).values_list("issue", "conversation"):
        wanted[issue].add(conversation)
    upkeeps = _upkeeps(matching(_in_use(), "issue", wanted))
    for upkeep in upkeeps:
        upkeep.due = wanted[upkeep.issue.pk]
    keys = sorted({key for upkeep in upkeeps for key in upkeep.due}, reverse=True)
    for done, batch in enumerate(batches(keys, reading.AT_ONCE)):
        logs = list(marking.logs_of(Conversation.objects.filter(pk__in=batch)))
        asked = [(log, [each.gauge for each in upkeeps if log.conversation.pk in each.due]) for log in logs]
        failure = reading.read(asked, model)
        _mark(upkeeps, batch, to_read=batch)
        if failure:
            left = counted(len(keys) - done * reading.AT_ONCE, "conversation")
            return [f"Up to {left} not read for the rules that need a model: {failure}"]
    return []


def _in_use() -> QuerySet[Watch]:
    return Watch.objects.filter(issue__in=Issue.objects.live()).select_related("issue__skill").order_by("issue")


def _unknown_elsewhere() -> set[int]:
    """This machine's conversations that another one marked without the text of their files."""
    here = home.machine_id()
    marks = Mark.objects.filter(~Q(machine=here), outcome="unknown", conversation__messages__source__machine=here)
    return set(marks.values_list("conversation", flat=True))


def _refresh(upkeeps: list[Upkeep], stale: set[int], *, to_read: Collection[int] = ()) -> None:
    members: dict[Scope, set[int]] = {}
    for upkeep in upkeeps:
        scope = upkeep.gauge.scope
        wanted = stale | upkeep.said_differently()
        if upkeep.is_whole and not wanted:
            continue
        if scope not in members:
            members[scope] = set(scope.conversations().values_list("pk", flat=True))
        upkeep.due = members[scope] & wanted if upkeep.is_whole else members[scope]
        if not upkeep.is_whole:
            upkeep.issue.marks.exclude(conversation__in=scope.conversations()).delete()
    for batch in batches(sorted({key for upkeep in upkeeps for key in upkeep.due}), AT_ONCE):
        _mark(upkeeps, batch, to_read=to_read)
    for upkeep in upkeeps:
        if not upkeep.is_whole or upkeep.said_differently():
            upkeep.watch.basis, upkeep.watch.reminders = upkeep.basis, upkeep.reminders
            _unchanged(upkeep).update(basis=upkeep.basis, reminders=upkeep.reminders)


def _unchanged(upkeep: Upkeep) -> QuerySet[Watch]:
    """Its row, unless a person set another predicate while these marks were worked out."""
    return Watch.objects.filter(pk=upkeep.watch.pk, drafted_at=upkeep.watch.drafted_at)


def _mark(upkeeps: list[Upkeep], batch: list[int], *, to_read: Collection[int]) -> None:
    upkeeps = [upkeep for upkeep in upkeeps if not upkeep.due.isdisjoint(batch)]
    marks: dict[Upkeep, list[Mark]] = {upkeep: [] for upkeep in upkeeps}
    for log in marking.logs_for([each.gauge for each in upkeeps], Conversation.objects.filter(pk__in=batch)):
        key = log.conversation.pk
        for upkeep in upkeeps:
            if key in upkeep.due and (mark := upkeep.gauge.mark(log)):
                marks[upkeep].append(mark)
    with transaction.atomic():
        for names in batches(sorted({upkeep.issue.skill_id for upkeep in upkeeps})):
            issues.lock_skills(*names)
        current = set(
            matching(Watch.objects.values_list("pk", "drafted_at"), "pk", [each.watch.pk for each in upkeeps])
        )
        marked = set(Mark.objects.filter(conversation__in=batch).values_list("issue", flat=True).distinct())
        kept = {each: found for each, found in marks.items() if (each.watch.pk, each.watch.drafted_at) in current}
        for upkeep, found in kept.items():
            _make_way(upkeep.issue, upkeep.due.intersection(batch) if upkeep.issue.pk in marked else (), found, to_read)
        insert_all([mark for found in kept.values() for mark in found])


def _make_way(issue: Issue, conversations: Collection[int], marks: list[Mark], to_read: Collection[int]) -> None:
    """Completes the new marks, and deletes the earlier ones of these conversations."""
    earlier, here = Mark.objects.filter(issue=issue, conversation__in=conversations), home.machine_id()
    queued: set[int] = set()
    if any(mark.unread for mark in marks):
        queued.update(to_read, earlier.filter(unread=Mark.Reading.QUEUED).values_list("conversation", flat=True))
    old_text = under_older_text(issue, [mark.conversation for mark in marks])
    spells = issue.live_watches.spells() if any(mark.outcome == "stopped" for mark in marks) else []
    for mark in marks:
        mark.machine, mark.old_text = here, mark.conversation_id in old_text
        mark.enforced = mark.outcome == "stopped" and any(
            start.replace(microsecond=0) <= mark.at and (end is None or mark.at <= end) for start, end in spells
        )
        if mark.unread and mark.conversation_id in queued:
            mark.unread = Mark.Reading.QUEUED
    replaced = earlier.delete()[0] if conversations else 0
    if replaced or any(issue.saved_at is None or mark.started_at > issue.saved_at for mark in marks):
        Watch.objects.filter(issue=issue).update(unsettled=True)
