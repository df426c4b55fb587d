"""The quotes that messages and corrections give, before they are grouped."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tracker.judges.types import LOCAL, Recovery
from tracker.lib.batches import matching
from tracker.lib.text import clip, fingerprint
from tracker.models import Correction, Message, Quote
from tracker.repeats import failures
from tracker.repeats.reading import LONGEST, Saying, sayings
from tracker.repeats.terms import terms_of

# Begins the `part` of a failure's quote, which is compared whole and with no sentence.
FAILURE = "failure:"


def quotes_for(messages: Sequence[Message], corrections: Sequence[Correction]) -> list[Quote]:
    """One for everything said in `messages`, and for each correction. Those stored before come back as they are."""
    wanted = {message.pk for message in messages}
    others = {correction.message_id for correction in corrections if correction.message_id} - wanted
    sources = [*messages, *matching(Message.objects.select_related("conversation"), "pk", others)]
    stored: dict[int | None, dict[str, Quote]] = defaultdict(dict)
    for quote in matching(Quote.objects.select_related("correction__issue"), "message", [m.pk for m in sources]):
        stored[quote.message_id][quote.key] = quote
    found: dict[int | None, list[Correction]] = defaultdict(list)
    for correction in corrections:
        found[correction.message_id].append(correction)
    quotes = [_of_correction(correction, _clearest(correction)) for correction in found[None]]
    for message in sources:
        said = stored[message.pk]
        for quote in _of_message(message):
            if (known := said.setdefault(quote.key, quote)).correction_id is None:
                known.score = quote.score
        for correction in found[message.pk]:
            quote = _carrying(correction, message, [each for each in said.values() if each.correction_id is None])
            quote.correction = correction
            quote.score = max(quote.score, (quote.score + correction.score) / 2 * quote.order)
            said[quote.key] = quote
        linked = {correction.pk for correction in found[message.pk]}
        quotes += [quote for quote in said.values() if message.pk in wanted or quote.correction_id in linked]
    return quotes


def _of_message(message: Message) -> Iterator[Quote]:
    conversation = message.conversation
    shared = {"message_id": message.pk, "said_at": message.said_at, "project_id": conversation.project_id}
    shared |= {"occasion": conversation.occasion, "owner": conversation.owner}
    score = message.score or 0.0
    if message.kind == Message.RECOVERY:
        shape = FAILURE + failures.shape_of(Recovery(**message.context["recovery"]))
        yield Quote(key=fingerprint("quote", message.key), text=message.text, part=shape, score=score, **shared)
        return
    for saying in sayings(message.text, score, message.context.get("prev_assistant", "")):
        if not saying.talk:
            yield Quote(key=fingerprint("quote", message.key, saying.part), **_columns(saying), **shared)


def _columns(saying: Saying) -> dict[str, object]:
    return {
        "text": clip(saying.sentence, 2 * LONGEST),
        "part": "" if saying.part == saying.sentence else saying.part,
        **{name: getattr(saying, name) for name in ("score", "order", "attached", "frame")},
    }


def _carrying(correction: Correction, message: Message, free: list[Quote]) -> Quote:
    """The quote of the message that carries this correction, or a new one if none does."""
    if message.kind == Message.RECOVERY and free:
        return free[0]
    findings = (message.verdict or {}).get("findings", [])
    excerpt = next((each["excerpt"] for each in findings if each["title"] == correction.title), "")
    asked = set(terms_of(excerpt or correction.title))
    overlaps = [(len(asked.intersection(terms_of(quote.words))), quote) for quote in free]
    best = max((overlap for overlap, _ in overlaps), default=0)
    if best and best * 4 >= len(asked):
        # The local judge names a whole sentence, of which the likeliest clause is meant. A model names the very words.
        enough = len(asked) / 4 if correction.judge == LOCAL else best
        fitting = [(quote.score + 0.3 * overlap / best, quote) for overlap, quote in overlaps if overlap >= enough]
        return max(fitting, key=lambda each: each[0])[1]
    quote = _of_correction(correction, None)
    # The local judge may have taken a line of a log for a rule.
    quote.score *= 1.0 if quote.order else 0.3
    quote.text, quote.part = excerpt or quote.text, quote.part or correction.title
    return quote


def _clearest(correction: Correction) -> Saying | None:
    said = [saying for saying in sayings(correction.quote, correction.score) if not saying.talk]
    return said[0] if len(said) == 1 and correction.kind == "user" else None


def _of_correction(correction: Correction, saying: Saying | None) -> Quote:
    part = saying.part if saying else correction.title
    if correction.kind == "reality":
        part = FAILURE + (correction.pattern_key or correction.rule_key or correction.key)
    return Quote(
        key=fingerprint("quote", correction.key),
        correction=correction,
        message_id=correction.message_id,
        text=clip(correction.quote, 2 * LONGEST),
        part=part,
        said_at=correction.said_at,
        occasion=correction.occasion,
        owner=correction.owner,
        project_id=correction.project_id,
        score=correction.score,
        order=correction.judge != LOCAL,
    )
