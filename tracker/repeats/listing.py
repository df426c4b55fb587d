"""Cards as JSON, and as lines for a terminal."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from tracker.lib.batches import matching
from tracker.lib.text import clip, one_line
from tracker.models import Quote, Repeat

QUOTES_SHOWN = 30


def as_json(cards: Sequence[Repeat]) -> list[dict[str, Any]]:
    quotes = wordings_of(cards)
    return [
        {
            "id": card.pk,
            "kind": card.kind,
            "title": card.title,
            "conversations": card.conversations,
            "quotes": quotes[card.pk][:QUOTES_SHOWN],
            "issue": card.issue_id,
            "state": card.state,
            "skill": card.skill_id,
            "first_at": card.first_at,
            "last_at": card.last_at,
        }
        for card in cards
    ]


def wordings_of(cards: Sequence[Repeat]) -> dict[int, list[str]]:
    """Each card's distinct wordings: the commonest first, and of those the likeliest to be a rule."""
    said: dict[int, Counter[str]] = defaultdict(Counter)
    rows = Quote.objects.order_by("-score", "pk").values_list("repeat", "text", "part")
    for number, text, part in matching(rows, "repeat", [card.pk for card in cards]):
        # The sentence's other clauses may belong to other cards.
        said[number][part if part and part in text else text] += 1
    return {card.pk: [text for text, _ in said[card.pk].most_common()] for card in cards}


def line(card: Repeat) -> str:
    issue = f" (#{card.issue_id})" if card.issue_id else ""
    return f"{card.conversations:>3}× {card.kind:<8}{clip(one_line(card.title), 120)}{issue}"
