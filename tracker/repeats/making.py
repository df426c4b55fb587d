"""Corrections from quotes, and new cards."""

from collections.abc import Iterable

from django.db import transaction

from tracker.corrections.sightings import sighting_of
from tracker.judges.types import Finding
from tracker.lib.batches import batches, matching
from tracker.lib.text import fingerprint
from tracker.models import Correction, Message, Quote, Repeat
from tracker.wording.imperative import complains

# The judge of a correction that only its repetition marks as one.
REPEATED = "repeated"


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
        own_words=quote.text if failure else quote.words,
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
        reminder=not failure and _is_reminder(message),
    ).correction
    correction.save()
    return correction


def _is_reminder(message: Message) -> bool:
    """Said ahead of the work, as against a complaint about work that was done."""
    context = message.context
    if context.get("interrupted") or context.get("rejected_tool") or message.kind == "rejection":
        return False
    return not (context.get("prev_assistant") or context.get("prev_tools")) or not complains(message.text)


@transaction.atomic
def drop_made(quotes: Iterable[Quote]) -> None:
    """Delete the corrections that `corrections_for` made for these, unless they are on an issue."""
    made = Correction.objects.filter(judge=REPEATED, issue=None).values_list("pk", flat=True)
    for batch in batches(set(matching(made, "quotes", [quote.pk for quote in quotes]))):
        Quote.objects.filter(correction__in=batch).update(correction=None)
        Correction.objects.filter(pk__in=batch).delete()
