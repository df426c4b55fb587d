"""Gathers what was newly said with what was said before, and stores the cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from tracker.corrections.outcome import Outcome
from tracker.issues import bulk
from tracker.lib.batches import batches, matching
from tracker.lib.text import fingerprint
from tracker.models import Correction, Message, Quote, Repeat
from tracker.models.inserting import insert_all, update_all
from tracker.repeats.counting import follow_decisions
from tracker.repeats.groups import Group
from tracker.repeats.pool import Pool
from tracker.repeats.quoting import quotes_for
from tracker.repeats.refreshing import NO_RULE, refresh, unquoted

AT_ONCE = 1_000
ATTEMPTS = 3


@dataclass
class _Batch:
    messages: Sequence[Message]
    corrections: Sequence[Correction]
    quotes: list[Quote]


class Gatherer:
    """For one run. It keeps what it has read, so that each further batch costs only its own size."""

    def __init__(self) -> None:
        self._begun: tuple[_Batch, Callable[[], list[Group]]] | None = None

    def gather(self, messages: QuerySet[Message]) -> list[Outcome]:
        """Take in these judged messages, and corrections from no message. Returns what that filed or set aside."""
        outcomes = self.begin(messages)
        loose = unquoted().select_related("issue").order_by("pk")
        for batch in batches(list(loose.filter(message=None).values_list("pk", flat=True)), AT_ONCE):
            outcomes += self._begin([], list(loose.filter(pk__in=batch)))
        return outcomes + self._finish()

    def begin(self, messages: QuerySet[Message]) -> list[Outcome]:
        """Leaves the last batch to be embedded in the background, and stored by the next call."""
        begun = {message.pk for message in self._begun[0].messages} if self._begun else set()
        numbers = [pk for pk in messages.order_by("-said_at", "key").values_list("pk", flat=True) if pk not in begun]
        outcomes = []
        for batch in batches(numbers, AT_ONCE):
            rows = Message.objects.filter(pk__in=batch).prefetch_related("conversation")
            Quote.objects.filter(message__in=batch, correction__reason__in=NO_RULE).update(correction=None)
            found = unquoted().filter(message__in=batch).select_related("issue")
            outcomes += self._begin(list(rows.order_by("said_at", "key")), list(found))
        return outcomes

    @property
    def problems(self) -> set[str]:
        return self._pool.grouper.embedder.problems if "_pool" in vars(self) else set()

    @cached_property
    def _pool(self) -> Pool:
        return Pool()

    def _begin(self, messages: Sequence[Message], corrections: Sequence[Correction]) -> list[Outcome]:
        """The batch before is still being embedded while this one is read."""
        batch = _Batch(messages, corrections, quotes_for(messages, corrections))
        outcomes = self._finish()
        self._begun = batch, self._pool.add(batch.quotes)
        return outcomes

    def _finish(self) -> list[Outcome]:
        """Grouping is done outside any transaction, so it is done again if a card changed meanwhile."""
        if self._begun is None:
            return []
        (batch, grouped), self._begun = self._begun, None
        for attempt in range(ATTEMPTS):
            if attempt:
                batch = _read_again(batch)
                grouped = self._pool.add(batch.quotes)
            try:
                return _commit(self._pool, batch, grouped())
            except (IntegrityError, _Overtaken):
                del self._pool
        return []


def _read_again(batch: _Batch) -> _Batch:
    messages = list(matching(Message.objects.select_related("conversation"), "pk", [m.pk for m in batch.messages]))
    corrections = list(matching(unquoted().select_related("issue"), "pk", [c.pk for c in batch.corrections]))
    return _Batch(messages, corrections, quotes_for(messages, corrections))


@transaction.atomic
def _commit(pool: Pool, batch: _Batch, groups: list[Group]) -> list[Outcome]:
    cards = _store(pool, batch.quotes, groups)
    Message.objects.filter(pk__in=[message.pk for message in batch.messages]).update(gathered=True)
    refresh(cards)
    outcomes = follow_decisions(cards, pool, {quote.key for quote in batch.quotes})
    pool.note_states(groups)
    return outcomes


class _Overtaken(Exception):
    """A person or another capture changed a card that this one was about to merge."""


def _store(pool: Pool, quotes: list[Quote], groups: list[Group]) -> set[int]:
    by_key = {quote.key: quote for quote in quotes}
    vectors = {wording.quotes[0]: wording.vector for wording in pool.grouper.embedder.unstored if wording.quotes}
    earlier = list(matching(Quote.objects.only("key"), "key", vectors.keys() - by_key.keys()))
    for quote in (*earlier, *(by_key[key] for key in vectors.keys() & by_key.keys())):
        quote.vector = vectors[quote.key]
    update_all(earlier, ["vector"])
    pool.grouper.embedder.unstored.clear()
    carded = [group for group in groups if _needs_card(group, by_key)]
    _check_undisturbed(carded)
    _make_cards([group for group in carded if group.card is None])
    for group in carded:
        _store_group(group, by_key)
    update_all([quote for quote in quotes if quote.pk], ["repeat", "correction", "score", "vector"])
    insert_all([quote for quote in quotes if not quote.pk])
    return {group.card for group in carded if group.card}


def _needs_card(group: Group, new: dict[str, Quote]) -> bool:
    found = (new[key].correction for wording in group.wordings for key in wording.quotes if key in new)
    return bool(group.card) or len(group.occasions) > 1 or any(each and not each.issue_id for each in found)


def _check_undisturbed(groups: list[Group]) -> None:
    kept, absorbed = {group.card for group in groups if group.card}, {n for group in groups for n in group.absorbed}
    rows = Repeat.objects.select_for_update().filter(merged_into=None).values_list("pk", "decided_at")
    decided = dict(matching(rows, "pk", kept | absorbed))
    if len(decided) < len(kept | absorbed) or any(decided[number] for number in absorbed):
        raise _Overtaken


def _make_cards(groups: list[Group]) -> None:
    keys = (fingerprint("card", min(quotes), len(quotes)) for quotes in map(Group.quotes, groups))
    cards = [Repeat(key=key, state=Repeat.State.QUIET) for key in keys]
    bulk.insert(cards)
    for group, card in zip(groups, cards, strict=True):
        group.card = card.pk


def _store_group(group: Group, new: dict[str, Quote]) -> None:
    for batch in batches(group.absorbed):
        Quote.objects.filter(repeat__in=batch).update(repeat=group.card)
        Quote.objects.filter(left_out_of__in=batch).update(left_out_of=group.card)
        Repeat.objects.filter(pk__in=batch).update(
            merged_into=group.card, state=Repeat.State.QUIET, title="", issue=None
        )
    group.absorbed.clear()
    strays = [key for wording in group.wordings if not wording.carded for key in wording.quotes if key not in new]
    for some in batches(strays):
        Quote.objects.filter(key__in=some, repeat=None).exclude(left_out_of=group.card).update(repeat=group.card)
    for wording in group.wordings:
        wording.carded = True
    for key in new.keys() & group.quotes():
        new[key].repeat_id = group.card
