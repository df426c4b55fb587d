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
from tracker.watches import deciding, firings, marking, reading
from tracker.watches.matches import adopt_matches
from tracker.watches.scope import Scope, own_conversations
from tracker.watches.uses import under_older_text

# Conversations whose marks are held in memory, and stored in one transaction.
AT_ONCE = 200


class Upkeep:
    """One watch, and the conversations whose marks it must work out again."""

    def __init__(self, watch: Watch) -> None:
        self.watch, self.issue = watch, watch.issue
        self.gauge = marking.gauge_for(self.issue, watch.predicate, is_match=watch.origin == Watch.Origin.MATCH)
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
    watches = _in_use().select_related("issue__skill")
    changed = _refresh([Upkeep(watch) for watch in watches], grown | _unknown_elsewhere(), to_read=grown)
    lines = []
    if model and (waiting := Mark.objects.filter(unread=Mark.Reading.QUEUED, machine=home.machine_id())).exists():
        read, lines = read_marks(waiting, model)
        changed |= read
    fixed = Issue.objects.fixed().order_by("pk")
    # An open one may have been left undecided by a crash, or have gained what it lacked to close.
    undecided = fixed.open().filter(measure__accepted_at__isnull=False, pk__in=Mark.objects.since_fix().values("issue"))
    due = {issue.pk: issue for issue in (*matching(fixed, "pk", changed), *undecided)}
    return lines + [line for issue in due.values() if (line := deciding.settle(issue))]


def refresh(watch: Watch, conversations: Collection[int] = ()) -> None:
    """One issue's marks: all if its predicate is new, else those of these conversations."""
    _refresh([Upkeep(watch)], set(conversations))


def read_marks(marks: QuerySet[Mark], model: Model) -> tuple[set[int], list[str]]:
    """Have the model read what these marks wait for. Returns the issues that changed, and any warning."""
    wanted = defaultdict(set)
    for issue, conversation in marks.filter(conversation__in=own_conversations()).values_list("issue", "conversation"):
        wanted[issue].add(conversation)
    upkeeps = [Upkeep(watch) for watch in matching(_in_use().select_related("issue__skill"), "issue", wanted)]
    for upkeep in upkeeps:
        upkeep.due = wanted[upkeep.issue.pk]
    keys = sorted({key for upkeep in upkeeps for key in upkeep.due}, reverse=True)
    changed: set[int] = set()
    for done, batch in enumerate(batches(keys, reading.AT_ONCE)):
        logs = list(marking.logs_of(Conversation.objects.filter(pk__in=batch)))
        asked = [(log, [each.gauge for each in upkeeps if log.conversation.pk in each.due]) for log in logs]
        failure = reading.read(asked, model)
        changed |= _mark(upkeeps, batch, to_read=batch)
        if failure:
            left = counted(len(keys) - done * reading.AT_ONCE, "conversation")
            return changed, [f"Up to {left} not read for the rules that need a model: {failure}"]
    return changed, []


def _in_use() -> QuerySet[Watch]:
    return Watch.objects.filter(issue__in=Issue.objects.live()).order_by("issue")


def _unknown_elsewhere() -> set[int]:
    """This machine's conversations that another one marked without the text of their files."""
    here = home.machine_id()
    marks = Mark.objects.filter(~Q(machine=here), outcome="unknown", conversation__messages__source__machine=here)
    return set(marks.values_list("conversation", flat=True))


def _refresh(upkeeps: list[Upkeep], stale: set[int], *, to_read: Collection[int] = ()) -> set[int]:
    """Returns the issues whose marks were worked out again."""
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
    changed: set[int] = set()
    for batch in batches(sorted({key for upkeep in upkeeps for key in upkeep.due}), AT_ONCE):
        changed |= _mark(upkeeps, batch, to_read=to_read)
    for upkeep in upkeeps:
        if not upkeep.is_whole or upkeep.said_differently():
            upkeep.watch.basis, upkeep.watch.reminders = upkeep.basis, upkeep.reminders
            _unchanged(upkeep).update(basis=upkeep.basis, reminders=upkeep.reminders)
    return changed


def _unchanged(upkeep: Upkeep) -> QuerySet[Watch]:
    """Its row, unless a person set another predicate while these marks were worked out."""
    return Watch.objects.filter(pk=upkeep.watch.pk, drafted_at=upkeep.watch.drafted_at)


def _mark(upkeeps: list[Upkeep], batch: list[int], *, to_read: Collection[int]) -> set[int]:
    upkeeps = [upkeep for upkeep in upkeeps if not upkeep.due.isdisjoint(batch)]
    marks: dict[Upkeep, list[Mark]] = {upkeep: [] for upkeep in upkeeps}
    for log in marking.logs_for((each.gauge for each in upkeeps), Conversation.objects.filter(pk__in=batch)):
        for upkeep in upkeeps:
            if log.conversation.pk in upkeep.due and (mark := upkeep.gauge.mark(log)):
                marks[upkeep].append(mark)
    with transaction.atomic():
        for names in batches(sorted({upkeep.issue.skill_id for upkeep in upkeeps})):
            issues.lock_skills(*names)
        for upkeep, found in marks.items():
            if _unchanged(upkeep).exists():
                _store(upkeep.issue, upkeep.due.intersection(batch), found, to_read)
    return {upkeep.issue.pk for upkeep, found in marks.items() if found}


def _store(issue: Issue, conversations: set[int], marks: list[Mark], to_read: Collection[int]) -> None:
    earlier, here = issue.marks.filter(conversation__in=conversations), home.machine_id()
    queued = set()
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
    earlier.delete()
    Mark.objects.bulk_create(marks, batch_size=100)
