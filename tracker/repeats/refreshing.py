"""Brings cards in line with their quotes."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db.models import F, Q, QuerySet

from tracker.lib.batches import batches
from tracker.models import Correction, Quote, Repeat

State = Repeat.State
# Set aside for one of these reasons, a correction states no rule.
NO_RULE = ("one_off", "rejudged")
WAITS = Q(state__in=[Correction.State.REVIEW, Correction.State.NEEDS_SKILL]) | Q(reason="general")
# What each further conversation adds to a correction's own rank, and all of them together.
HEARD_AGAIN_BONUS, LARGEST_BONUS = 0.15, 0.45
_CARDS_AT_ONCE = 200


def unquoted() -> QuerySet[Correction]:
    return Correction.objects.filter(quotes=None).exclude(reason__in=NO_RULE)


def waits(correction: Correction) -> bool:
    return correction.state in (Correction.State.REVIEW, Correction.State.NEEDS_SKILL) or correction.reason == "general"


def refresh(numbers: Iterable[int]) -> None:
    for batch in batches(sorted(set(numbers)), _CARDS_AT_ONCE):
        Quote.objects.filter(repeat__in=batch, correction__reason__in=NO_RULE).update(correction=None)
        rows = Quote.objects.filter(repeat__in=batch).select_related("correction__issue").order_by("said_at", "pk")
        quotes = defaultdict(list)
        for quote in rows.defer("correction__context", "correction__quote"):
            quotes[quote.repeat_id].append(quote)
        for card in Repeat.objects.filter(pk__in=batch, merged_into=None):
            _refresh(card, quotes[card.pk])


def _refresh(card: Repeat, quotes: list[Quote]) -> None:
    # Every command imports this module, and few need the models that appraisal reads with.
    from tracker.repeats.appraisal import appraise

    corrections = list({quote.correction.pk: quote.correction for quote in quotes if quote.correction}.values())
    filed = Counter(correction.issue_id for correction in corrections if correction.issue_id)
    card.issue_id = filed.most_common(1)[0][0] if filed else None
    card.conversations = len({quote.occasion for quote in quotes})
    worth_showing = bool(quotes) and appraise(card, quotes, corrections)
    if not quotes:
        card.state, card.title = State.QUIET, ""
    elif not (card.decided_at and card.state in (State.DISMISSED, State.DRAFTED)):
        card.state = _state(quotes, corrections, worth_showing)
    card.save()
    for batch in batches(correction.pk for correction in corrections if correction.group != card.key):
        Correction.objects.filter(pk__in=batch).update(group=card.key)
    if len({correction.occasion for correction in corrections}) > 1:
        raised = F("score") + min(HEARD_AGAIN_BONUS * (card.conversations - 1), LARGEST_BONUS)
        Correction.objects.filter(group=card.key, state=Correction.State.REVIEW, rank__lt=raised).update(rank=raised)


def _state(quotes: list[Quote], corrections: list[Correction], worth_showing: bool) -> str:
    if any(map(waits, corrections)):
        return State.WAITING
    if any(correction.issue_id for correction in corrections):
        return State.WAITING if any(quote.correction is None for quote in quotes) else State.FILED
    if corrections:
        return State.DISMISSED
    return State.WAITING if worth_showing else State.QUIET
