"""Removes secrets from text. Imports no Django.

A secret is known by its own shape (`tokens`), by the name before it (`named`), or by its place in an address, a command
or a call (`placed`). Patterns run only on text that holds their trigger, and every repeat is bounded or
possessive, so the time is linear in the text.
"""

from tracker.lib.redact import named, placed, tokens
from tracker.lib.redact.searches import Searches
from tracker.lib.redact.values import PLACEHOLDER, Span
from tracker.lib.text import clip, storable

STORED_LIMIT = 20_000
_SEARCHES = Searches(*tokens.SEARCHES, *named.SEARCHES, *placed.SEARCHES)


def redact(text: str) -> str:
    """`text` with every secret replaced by the placeholder. Redacting twice changes nothing."""
    # A second pass catches what only stands out once its neighbour is gone.
    for _ in range(4):
        spans = _SEARCHES.spans_in(text)
        if not spans or (cleaned := _replace(text, spans)) == text:
            break
        text = cleaned
    return text


def _replace(text: str, spans: list[Span]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        if start > done or not pieces:
            pieces += text[done:start], PLACEHOLDER
        done = max(done, end)
    return "".join(pieces) + text[done:]


def safe(text: str, limit: int = STORED_LIMIT) -> str:
    """Redacted before it is cut, so that no half of a secret is left."""
    return clip(redact(storable(text)), limit) if text else ""
