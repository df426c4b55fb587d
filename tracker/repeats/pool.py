"""The quotes heard so far, held as wordings and groups while a capture adds to them."""

from collections.abc import Callable, Hashable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q

from tracker.judges.types import LOCAL
from tracker.lib.batches import matching
from tracker.lib.text import one_line
from tracker.models import Correction, Quote, Repeat
from tracker.repeats.grouping import Grouper
from tracker.repeats.groups import Group, Wording, join_by_key
from tracker.repeats.making import REPEATED
from tracker.repeats.quoting import FAILURE
from tracker.repeats.reading import PLAINLY_A_RULE
from tracker.repeats.terms import terms_of

# The newest quotes on no card in view that a new one is compared with. Those on a card count at any age.
REMEMBERED = 20_000
OWN_WORDS = ("", LOCAL, REPEATED, "stated")


class Heard(NamedTuple):
    key: str
    text: str
    part: str
    score: float
    occasion: str
    vector: Any
    card: int | None
    left_out_of: int | None
    message: int | None
    order: bool
    # Of its correction, if it has one.
    title: str | None = None
    judge: str | None = None
    pattern_key: str | None = None
    issue: int | None = None
    skill: str | None = None


_COLUMNS = (
    *("key", "text", "part", "score", "occasion", "vector", "repeat", "left_out_of", "message", "order"),
    *(f"correction__{name}" for name in ("title", "judge", "pattern_key", "issue", "issue__skill")),
)


class Pool:
    def __init__(self) -> None:
        self.grouper = Grouper()
        self._by_text: dict[str, Wording] = {}
        self._by_key: dict[Hashable, Wording] = {}
        self._by_quote: dict[str, Wording] = {}
        self._last: tuple[int | None, str, Wording] | None = None
        self._load()

    def wording_of(self, key: str) -> Wording | None:
        return self._by_quote.get(key)

    def add(self, quotes: list[Quote]) -> Callable[[], list[Group]]:
        """The result waits for their embeddings, and gives the groups that they are then in. Add no more before."""
        new: list[Wording] = []
        again: dict[Wording, None] = {}
        for quote in quotes:
            heard = _heard(quote)
            wording = self._by_quote.get(quote.key) if quote.pk else self._by_text.get(_text_key(heard))
            if wording is None or not (quote.pk or wording.group.may_join(_group_for(heard))):
                wording = self._wording(heard, self._group_of(heard))
                new.append(wording)
            elif len(wording.group.occasions) < 2 or quote.pk:
                again[wording] = None
            new += self._attach(heard, wording)
            for key in _keys(heard):
                join_by_key(wording, self._by_key.setdefault(key, wording))
        placed = self.grouper.place([each for each in new if each.terms], [each for each in again if each.weights])

        def groups() -> list[Group]:
            placed()
            touched = [self._by_quote[quote.key] for quote in quotes]
            self.grouper.settler.settle(touched)
            return list(dict.fromkeys(wording.group for wording in touched))

        return groups

    def _group_of(self, heard: Heard) -> Group:
        """A stored quote may be too old to have been loaded, and yet be on a card."""
        on_card = (each.group for each in self._by_text.values() if each.group.card == heard.card)
        return next(on_card, Group(heard.card)) if heard.card else Group()

    def note_states(self, groups: list[Group]) -> None:
        by_card = {group.card: group for group in groups if group.card}
        for number, *state in matching(_states(), "pk", by_card):
            _note(by_card[number], *state)

    def _load(self) -> None:
        groups = {number: _note(Group(number), *state) for number, *state in _states()}
        quiet = Q(repeat=None) | Q(repeat__state=Repeat.State.QUIET)
        older = Quote.objects.filter(quiet).order_by("-said_at").values_list("said_at", flat=True)[REMEMBERED:][:1]
        rows = Quote.objects.exclude(quiet & Q(said_at__lte=older[0])) if older else Quote.objects.all()
        known: dict[tuple[str, int | None, int | None], Wording] = {}
        wordings = []
        # Words that a person took off a card come last, so that they win when they are said again.
        everything = map(Heard._make, rows.order_by("said_at", "pk").values_list(*_COLUMNS))
        for heard in sorted(everything, key=lambda each: each.left_out_of is not None):
            place = (_text_key(heard), heard.card, heard.left_out_of)
            if place not in known:
                known[place] = self._wording(heard, groups.get(heard.card or 0) or Group())
                wordings.append(known[place])
            wordings += self._attach(heard, known[place])
            for key in _keys(heard):
                self._by_key.setdefault(key, known[place])
        self.grouper.know([each for each in wordings if each.terms])

    def _wording(self, heard: Heard, group: Group) -> Wording:
        text = heard.part or heard.text
        wording = Wording(text, () if text.startswith(FAILURE) else terms_of(text), group, carded=bool(heard.card))
        group.wordings.append(wording)
        self._by_text[_text_key(heard)] = wording
        return wording

    def _attach(self, heard: Heard, wording: Wording) -> list[Wording]:
        """Returns one more wording if a model has worded this quote: it joins what shares no word, or no language."""
        group = wording.group
        if heard.key not in self._by_quote:
            wording.quotes.append(heard.key)
            if self._last and heard.message and self._last[0] == heard.message:
                before = wording.clauses_before if self._last[1] == heard.text else wording.sentences_before
                before.append(self._last[2])
            self._last = (heard.message, heard.text, wording)
        self._by_quote[heard.key] = wording
        wording.score = max(wording.score, heard.score)
        wording.asks = wording.asks or heard.order or heard.judge not in (None, LOCAL) or heard.score >= PLAINLY_A_RULE
        wording.vector = wording.vector or (heard.vector and bytes(heard.vector))
        group.occasions.add(heard.occasion)
        group.changed()
        group.issues |= {heard.skill: heard.issue} if heard.skill and heard.issue else {}
        group.barred |= {heard.left_out_of} if heard.left_out_of else set()
        if not heard.title or heard.judge in OWN_WORDS or not wording.terms:
            return []
        if any(each.text == heard.title for each in group.titles):
            return []
        group.titles.append(Wording(heard.title, terms_of(heard.title), group, heard.score, asks=True))
        group.wordings.append(group.titles[-1])
        return group.titles[-1:]


def _states() -> Any:
    return Repeat.objects.filter(merged_into=None).values_list("pk", "state", "decided_at")


def _note(group: Group, state: str, decided_at: datetime | None) -> Group:
    group.decided, group.shown = bool(decided_at) or state == Repeat.State.DISMISSED, state != Repeat.State.QUIET
    return group


def _heard(quote: Quote) -> Heard:
    own = (quote.key, quote.text, quote.part, quote.score, quote.occasion, None, quote.repeat_id, quote.left_out_of_id)
    found: Correction | None = quote.correction
    if found is None:
        return Heard(*own, quote.message_id, quote.order)
    skill = found.issue.skill_id if found.issue else None
    return Heard(
        *own, quote.message_id, quote.order, found.title, found.judge, found.pattern_key, found.issue_id, skill
    )


def _group_for(heard: Heard) -> Group:
    return Group(issues={heard.skill: heard.issue} if heard.skill and heard.issue else {})


def _text_key(heard: Heard) -> str:
    return one_line(heard.part or heard.text)


def _keys(heard: Heard) -> Iterator[Hashable]:
    failure = heard.part.startswith(FAILURE)
    if heard.issue:
        yield failure, heard.issue
    if heard.pattern_key:
        yield failure, heard.pattern_key
