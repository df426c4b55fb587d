"""Brings cards in line with their quotes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from django.db.models import Q, QuerySet

from tracker.lib.batches import batches
from tracker.models import Correction, Quote, Repeat
from tracker.models.inserting import update_all

State = Repeat.State
# Set aside for one of these reasons, a correction states no rule.
NO_RULE = ("one_off", "rejudged")
WAITS = Q(state__in=[Correction.State.REVIEW, Correction.State.NEEDS_SKILL]) | Q(reason="general")
# What each further conversation adds to a correction's own rank, and all of them together.
HEARD_AGAIN_BONUS, LARGEST_BONUS = 0.15, 0.45
_CARDS_AT_ONCE = 200
_APPRAISED = (
    *("kind", "state", "title", "conversations", "first_at", "last_at", "score", "rank", "project"),
    *("skill", "habit", "needs_skill", "suggested_name", "issue"),
)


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
        cards = list(Repeat.objects.filter(pk__in=batch, merged_into=None))
        changed = [correction for card in cards for correction in _refresh(card, quotes[card.pk])]
        update_all(cards, _APPRAISED)
        update_all(changed, ["group", "rank"])


def _refresh(card: Repeat, quotes: list[Quote]) -> Iterator[Correction]:
    """Yields the corrections that change with it."""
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
    heard_again = len({correction.occasion for correction in corrections}) > 1
    bonus = min(HEARD_AGAIN_BONUS * (card.conversations - 1), LARGEST_BONUS)
    for correction in corrections:
        raised = heard_again and correction.state == Correction.State.REVIEW
        rank = max(correction.rank, correction.score + bonus) if raised else correction.rank
        if (correction.group, correction.rank) != (card.key, rank):
            correction.group, correction.rank = card.key, rank
            yield correction


def _state(quotes: list[Quote], corrections: list[Correction], worth_showing: bool) -> str:
    if any(map(waits, corrections)):
        return State.WAITING
    if any(correction.issue_id for correction in corrections):
        return State.WAITING if any(quote.correction is None for quote in quotes) else State.FILED
    if corrections:
        return State.DISMISSED
    return State.WAITING if worth_showing else State.QUIET
