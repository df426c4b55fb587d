"""A message as the things that were said in it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tracker.judges.local.scoring import sigmoid
from tracker.judges.local.sentences import by_words
from tracker.lib.text import fingerprint
from tracker.repeats.terms import terms_of
from tracker.wording.imperative import is_order
from tracker.wording.language import is_english
from tracker.wording.own_words import clauses, own_sentences, without_names
from tracker.wording.tokens import words

LONGEST = 400
TALK = 0.75
# A message of this many sentences that comes again, each opening as before, was filled into a template.
FRAME_FROM = 4
# What the whole message scored, against what the sentence does alone.
MESSAGE_SHARE = 0.35


@dataclass(frozen=True, slots=True)
class Saying:
    sentence: str
    part: str
    score: float
    order: bool
    attached: bool
    frame: str
    talk: bool


def sayings(text: str, message_score: float) -> Iterator[Saying]:
    sentences = own_sentences(text)
    openings = (word for sentence in sentences for word in words(sentence[:40])[:2] if word.isalpha())
    frame = fingerprint(*openings)[:16] if len(sentences) >= FRAME_FROM else ""
    asked = False
    for sentence in sentences:
        for part, score, order, talk in _parts(sentence):
            blended = sigmoid((1 - MESSAGE_SHARE) * logit(score) + MESSAGE_SHARE * logit(message_score))
            yield Saying(sentence, part, blended, order, asked, frame, talk)
            asked = asked or not talk


def logit(probability: float) -> float:
    probability = min(max(probability, 0.01), 0.99)
    return math.log(probability / (1 - probability))


@lru_cache(maxsize=10_000)
def _parts(sentence: str) -> tuple[tuple[str, float, bool, bool], ...]:
    english = is_english(sentence)
    found = []
    for part in clauses(sentence) if english else [sentence]:
        if len(part) > LONGEST or not terms_of(part):
            found.append((part, 0.0, False, True))
            continue
        rule, talk = by_words(part)
        # A path given alone is an attachment. As a question, it is a nudge.
        bare_name = not words(without_names(part)) and not part.endswith("?")
        found.append((part, rule, not english or is_order(part), talk >= TALK or bare_name))
    return tuple(found)
