"""The part of a message that the models read."""

import re
from functools import lru_cache

from tracker.judges.titles import rule_weight
from tracker.lib.text import one_line
from tracker.wording.tokens import sentences

LENGTH = 360
_READ_LENGTH = 4000
_PLACES = [(re.compile(r"https?://\S+"), "url"), (re.compile(r"(?<!\S)\S{0,200}/[\w.-]+/([\w.-]*)"), r"\1")]
_NOISE = [
    (re.compile(r"\b[0-9a-f]{12,}\b"), "sha"),
    (re.compile(r"([^\w\s])\1{3,}"), r"\1\1\1"),
]


@lru_cache(maxsize=20_000)
def gist(text: str) -> str:
    """A short message whole; of a long one, its opening and the sentences most like a rule, in their order."""
    text = text[:_READ_LENGTH]
    for pattern, replacement in (_PLACES + _NOISE) if "/" in text else _NOISE:
        text = pattern.sub(replacement, text)
    if len(text) <= LENGTH:
        return one_line(text)
    parts = [one_line(part)[: LENGTH * 2 // 3] for part in sentences(text)[:60]] or [one_line(text)[:LENGTH]]
    ranked = sorted(range(1, len(parts)), key=lambda index: -rule_weight(parts[index]) - (index == len(parts) - 1))
    kept, room = [0], LENGTH - len(parts[0])
    for index in ranked:
        if len(parts[index]) < room:
            kept.append(index)
            room -= len(parts[index]) + 1
    return " ".join(parts[index] for index in sorted(kept))
