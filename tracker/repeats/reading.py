"""A message as the things that were said in it."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tracker.judges.local.scoring import sigmoid
from tracker.judges.local.sentences import by_words
from tracker.lib.text import fingerprint
from tracker.repeats.terms import terms_of
from tracker.wording.imperative import only_states, only_wonders, trimmed
from tracker.wording.language import is_english
from tracker.wording.own_words import clauses, own_sentences, without_names
from tracker.wording.tokens import words

LONGEST = 400
TALK = 0.75
# A message of this many sentences that comes again, each opening as before, was filled into a template.
FRAME_FROM = 4
# Begins the frame of a message that is laid out in lines, as programs write them.
LINED = "|"
# Words of this length that the agent has just used are quoted from it.
_ECHO_FROM = 30
# What the whole message scored, against what the sentence does alone.
MESSAGE_SHARE = 0.35
# A ban asks for no work, so one that comes again is a rule, in however long and plain a message it stands.
# So is what the person points to in the agent's instructions.
PLAINLY_A_RULE = 0.45
_FILE = r"@?`?(?:claude|agents|gemini)\.md`?"
_CITATION = re.compile(
    rf"(?i)^.*?\b(?:(?:said|says?|hint|note|rule|states?|written) in (?:\w+ )?{_FILE} (?:that|to|about)"
    rf"|{_FILE} (?:\w+ly )?(?:says?|suggests?|tells?|states?)(?: you| that| to)*) (?P<after>.+)"
    rf"|^(?:isn['’]?t|is|it['’]?s) (?P<before>.+?)(?: right there| already| written)* in (?:\w+ )?{_FILE}\W*$"
)
_WORD = re.compile(r"\w")
_BAN = re.compile(r"(?i)(?:never|do not|don['’]?t) (?!mind|worry|know|think|see|understand|care|we\b|you\b)")


@dataclass(frozen=True, slots=True)
class Saying:
    sentence: str
    part: str
    score: float
    order: bool
    attached: bool
    frame: str
    talk: bool


def sayings(text: str, message_score: float, reply: str = "") -> Iterator[Saying]:
    """`reply` is what the agent had just said."""
    sentences = own_sentences(text)
    openings = (word for sentence in sentences for word in words(sentence[:40])[:2] if word.isalpha())
    lined = text.count("\n") >= FRAME_FROM - 1
    frame = (LINED * lined + fingerprint(*openings))[:16] if len(sentences) >= FRAME_FROM else ""
    asked = False
    for sentence in sentences:
        if len(sentence) > _ECHO_FROM and sentence.strip('"') in reply:
            continue
        cited = ".md" in sentence.lower() and _CITATION.match(sentence)
        for part, alone, order, talk in _parts(cited["after"] or cited["before"] if cited else sentence):
            blended = sigmoid((1 - MESSAGE_SHARE) * logit(alone) + MESSAGE_SHARE * logit(message_score))
            score = max(blended, PLAINLY_A_RULE) if cited or _BAN.match(trimmed(part)) else blended
            yield Saying(sentence, part, score, order or bool(cited), asked, frame, talk)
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
        bare_name = not part.endswith("?") and not _WORD.search(without_names(part))
        order = not (english and (only_states(part) or only_wonders(part)))
        found.append((part, rule, order, talk >= TALK or bare_name))
    return tuple(found)
