"""Names that go into an agent's context unasked. A folder or an import chose them, so they are untrusted."""

import re
import unicodedata

MAX_LENGTH = 60
# Before the number of a repeat, which an agent could otherwise take for an issue's.
REPEAT = "r"
_PUNCTUATION = "_.:@/+- "
_FIRST_WORDS = re.compile(r"\S*(?: \S+){0,2}")


def label(name: str) -> str:
    """The start of `name`, up to where it stops looking like a name: markup, a line break or a fourth word."""
    plain = ""
    for character in name[:MAX_LENGTH]:
        if character not in _PUNCTUATION and unicodedata.category(character)[0] not in "LMN":
            break
        plain += character
    words = _FIRST_WORDS.match(plain)
    kept = words[0] if words else ""
    return kept if kept == name else f"{kept}…"
