"""Quotes from corrections, corrections from quotes, and new cards."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from tracker.corrections.sightings import sighting_of
from tracker.judges.types import Finding
from tracker.lib.batches import batches, matching
from tracker.lib.text import fingerprint
from tracker.models import Correction, Message, Quote, Repeat

# The judge of a correction that only its repetition marks as one.
REPEATED = "repeated"
# Set aside for one of these reasons, a correction states no rule.
NO_RULE = ("one_off", "rejudged")


def unquoted() -> QuerySet[Correction]:
    return Correction.objects.filter(quotes=None).exclude(reason__in=NO_RULE)


def quote_corrections(corrections: Iterable[Correction]) -> None:
    quotes = [
        Quote(
            key=fingerprint("quote", correction.key),
            correction=correction,
            message_id=correction.message_id,
            text=correction.quote,
            said_at=correction.said_at,
            occasion=correction.occasion,
            owner=correction.owner,
            project_id=correction.project_id,
            score=correction.score,
        )
        for correction in corrections
    ]
    Quote.objects.bulk_create(quotes, batch_size=100)


def cards_for(quotes: Iterable[Quote]) -> list[int]:
    """A new card for each, still to be refreshed."""
    numbers = []
    for quote in quotes:
        quote.repeat = Repeat.objects.get_or_create(key=fingerprint("card", quote.key, quote.left_out_of_id))[0]
        quote.save(update_fields=["repeat"])
        numbers.append(quote.repeat.pk)
    return numbers


@transaction.atomic
def corrections_for(quotes: Iterable[Quote]) -> list[Correction]:
    """Each quote's correction, made where it has none. The clearest first."""
    rows = Quote.objects.select_related("repeat", "correction", "message__conversation")
    fresh = sorted(matching(rows, "pk", [quote.pk for quote in quotes]), key=lambda quote: (-quote.score, quote.pk))
    # A message is one piece of evidence, however many of its sentences are on the card.
    of_message = {(quote.repeat_id, quote.message_id): quote.correction for quote in fresh if quote.correction}
    for quote in fresh:
        if quote.correction is None and quote.message and quote.repeat:
            place = (quote.repeat_id, quote.message_id)
            quote.correction = of_message.get(place) or _correction(quote, quote.message, quote.repeat)
            of_message[place] = quote.correction
            quote.save(update_fields=["correction"])
    return list({quote.correction.pk: quote.correction for quote in fresh if quote.correction}.values())


def _correction(quote: Quote, message: Message, card: Repeat) -> Correction:
    failure = card.kind == Repeat.Kind.FAILURE
    finding = Finding(card.title, "", card.title, kind="reality" if failure else "user", skill=card.skill_id)
    correction = sighting_of(
        finding,
        own_words=quote.text,
        key=fingerprint(REPEATED, quote.key),
        state=Correction.State.REVIEW,
        quote=message.text,
        context=message.context,
        said_at=quote.said_at,
        owner=quote.owner,
        message=message,
        conversation=message.conversation,
        project_id=quote.project_id,
        occasion=quote.occasion,
        judge=REPEATED,
        score=quote.score,
        group=card.key,
    ).correction
    correction.save()
    return correction


@transaction.atomic
def drop_made(quotes: Iterable[Quote]) -> None:
    """Delete the corrections that `corrections_for` made for these, unless they are on an issue."""
    made = Correction.objects.filter(judge=REPEATED, issue=None).values_list("pk", flat=True)
    for batch in batches(set(matching(made, "quotes", [quote.pk for quote in quotes]))):
        Quote.objects.filter(correction__in=batch).update(correction=None)
        Correction.objects.filter(pk__in=batch).delete()
