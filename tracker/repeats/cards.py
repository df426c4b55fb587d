"""Reading cards, and every change to one that does not come from a capture."""

from collections import Counter
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tracker.lib.batches import batches, matching
from tracker.lib.text import fingerprint
from tracker.models import Correction, Issue, Project, Quote, Repeat
from tracker.repeats import making
from tracker.repeats.homes import home as home
from tracker.repeats.making import corrections_for as corrections_for
from tracker.repeats.making import drop_made as drop_made
from tracker.repeats.refreshing import WAITS, refresh, unquoted
from tracker.storage.sqlite import is_read_only

State = Repeat.State


def waiting(project: Project | None = None) -> QuerySet[Repeat]:
    """The inbox, in order."""
    return _in_order(Repeat.objects.filter(state=State.WAITING), project)


def top(project: Project | None = None) -> QuerySet[Repeat]:
    """What came up in more than one conversation and is not dealt with, the most useful first."""
    to_do = Q(state=State.WAITING) | Q(state=State.FILED, issue__status=Issue.Status.OPEN)
    return _in_order(Repeat.objects.filter(to_do, rank__gte=Repeat.REPEATED_RANK), project)


def _in_order(cards: QuerySet[Repeat], project: Project | None) -> QuerySet[Repeat]:
    if project:
        heard_there = Quote.objects.filter(Q(project=project) | Q(project__merged_into=project), repeat=OuterRef("pk"))
        cards = cards.filter(Exists(heard_there))
    return cards.order_by("-rank", "pk")


def surviving(repeat: Repeat) -> Repeat:
    while repeat.merged_into is not None:
        repeat = repeat.merged_into
    return repeat


def quotes_of(repeat: Repeat) -> QuerySet[Quote]:
    return repeat.quotes.select_related("message__conversation", "correction").order_by("-said_at", "-pk")


def open_quotes(repeat: Repeat) -> QuerySet[Quote]:
    """Those that are on no issue."""
    return quotes_of(repeat).filter(Q(correction=None) | Q(correction__issue=None))


def wordings(repeat: Repeat, most: int = 5) -> list[str]:
    """The distinct wordings, the commonest first."""
    said = Counter(repeat.quotes.order_by("-score", "pk").values_list("text", flat=True))
    return [text for text, _ in said.most_common(most)]


@transaction.atomic
def leave_out(repeat: Repeat, quotes: Iterable[Quote]) -> None:
    """These say something else. One with a correction that waits gets a card of its own."""
    numbers = [quote.pk for quote in quotes]
    for batch in batches(numbers):
        repeat.quotes.filter(pk__in=batch).update(repeat=None, left_out_of=repeat)
    alone = making.cards_for(matching(Quote.objects.filter(repeat=None).exclude(correction=None), "pk", numbers))
    refresh([repeat.pk, *alone])
    repeat.refresh_from_db()


@transaction.atomic
def put_back(repeat: Repeat, quotes: Iterable[Quote]) -> None:
    returning = list(matching(repeat.left_out.all(), "pk", [quote.pk for quote in quotes]))
    for batch in batches(quote.pk for quote in returning):
        Quote.objects.filter(pk__in=batch).update(repeat=repeat, left_out_of=None)
    refresh({repeat.pk, *(quote.repeat_id for quote in returning if quote.repeat_id)})
    repeat.refresh_from_db()


def decide(repeat: Repeat, state: str, *, actor: str, issue: Issue | None = None) -> None:
    _set(repeat, state=state, issue=issue, decided_by=actor[:200], decided_at=timezone.now())


def undecide(repeat: Repeat) -> None:
    _set(repeat, state=State.WAITING, issue=None, decided_by="", decided_at=None)


@transaction.atomic
def _set(repeat: Repeat, **fields: object) -> None:
    Repeat.objects.filter(pk=repeat.pk).update(**fields)
    refresh([repeat.pk])
    repeat.refresh_from_db()


@transaction.atomic
def refresh_for(corrections: Iterable[Correction]) -> None:
    """After a change to these corrections: their cards follow, as do those of the same words."""
    given = list(corrections)
    rows = Correction.objects.values_list("pk", flat=True)
    twins = matching(rows, "rule_key", {correction.rule_key for correction in given} - {""})
    numbers = {*(correction.pk for correction in given), *twins}
    _adopt(list(matching(unquoted(), "pk", numbers)))
    quotes = list(matching(Quote.objects.all(), "correction", numbers))
    made = making.cards_for(quote for quote in quotes if quote.repeat_id is None)
    refresh({*made, *(quote.repeat_id for quote in quotes if quote.repeat_id)})


def adopt() -> None:
    """Put on cards the corrections that wait from before there were cards. The next capture groups them further."""
    stray = unquoted().filter(WAITS)
    if stray.exists() and not is_read_only():
        with transaction.atomic():
            strays = list(stray)
            filed = matching(unquoted().exclude(WAITS), "group", {each.group for each in strays} - {""})
            _adopt([*strays, *filed])


def _adopt(corrections: list[Correction]) -> None:
    if not corrections:
        return
    from tracker.repeats.quoting import quotes_for

    quotes = quotes_for([], corrections)
    groups = {each.pk: each.group or fingerprint("card", each.key) for each in corrections}
    cards = {key: surviving(Repeat.objects.get_or_create(key=key)[0]) for key in dict.fromkeys(groups.values())}
    for quote in quotes:
        quote.repeat = quote.repeat or cards[groups[quote.correction_id or 0]]
        quote.save()
    refresh({*(card.pk for card in cards.values()), *(quote.repeat_id for quote in quotes if quote.repeat_id)})


def after_forgetting() -> None:
    """Quotes were deleted: no card may keep their words or count them."""
    shown = Repeat.objects.filter(merged_into=None)
    refresh(shown.values_list("pk", flat=True))
    shown.filter(quotes=None, left_out=None).delete()
    shown.filter(quotes=None).update(title="")
