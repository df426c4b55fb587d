"""What can be read off a card's quotes as a whole."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean, geometric_mean

import numpy as np

from tracker.judges.local.scoring import sigmoid
from tracker.judges.local.sentences import by_meaning, by_words
from tracker.models import Quote
from tracker.repeats.groups import unpacked
from tracker.repeats.reading import LINED, PLAINLY_A_RULE, logit
from tracker.repeats.terms import terms_of
from tracker.wording.imperative import is_order
from tracker.wording.language import is_english
from tracker.wording.own_words import without_names

_CHECKS = re.compile(
    r"(?i)^(?:did|do|ha|is|are|any|and|what about)\S*( \S+){2}.*\?$|[^\0-~].*[?？]$|"
    r"\b(?:when(?:ever)?|before|after(?:wards)?|once|until|only if|if it\S*)\b"
)
# `and the changelog?`, and how likely it is a rule once it has come three times and is no small talk.
_NUDGE, _NUDGED_RULE = re.compile(r"(?i)(?:and )?(?:the |an? )?\S+\?"), 0.25


@dataclass(frozen=True, slots=True)
class Signs:
    """Each from 0 to 1."""

    rule: float
    talk: float
    # How alike the quotes are, and the shares of them that are orders and that stand in a template.
    cohesion: float
    orders: float
    canned: float


def signs_of(quotes: list[Quote]) -> Signs:
    best: dict[str, Quote] = {}
    for quote in sorted(quotes, key=lambda each: each.score):
        best[quote.occasion] = quote
    heard = sorted(best.values(), key=lambda quote: quote.said_at)[-60:]
    vectors = {quote.words: unpacked(bytes(quote.vector)) for quote in quotes if quote.vector}
    embedded = [vectors[quote.words] for quote in heard if quote.words in vectors]
    # Of many times, the pointed ones say more than the offhand ones. Of two, both must count.
    scores = [quote.score + 0.001 for quote in heard]
    rule = logit(math.sqrt(fmean(score**2 for score in scores)) if len(heard) > 2 else geometric_mean(scores))
    talk = fmean(by_words(quote.words)[1] for quote in heard[-8:])
    if embedded:
        rule_by_meaning, talk_by_meaning = by_meaning(np.mean(embedded, axis=0))
        rule, talk = 0.7 * rule + 0.3 * logit(rule_by_meaning), (talk + talk_by_meaning) / 2
    attached = fmean(quote.attached and quote.order for quote in heard)
    cohesion = _cohesion(heard, embedded)
    frames = Counter(quote.frame for quote in heard if quote.frame)
    lined = sum(times for frame, times in frames.items() if times > 1 and frame.startswith(LINED))
    # The same words, added to one task after another, are a way of working whatever they say.
    rider = attached * cohesion**2 * min(1.0, (len(heard) - 1) / 4)
    # So are a question that checks on the work, and an order that waits for its moment.
    checks = fmean(bool(_CHECKS.search(quote.words)) for quote in heard)
    nudged = len(heard) > 2 and talk < 0.5 and fmean(bool(_NUDGE.fullmatch(quote.words)) for quote in heard) > 0.5
    return Signs(
        rule=max(sigmoid(rule + rider + 1.2 * cohesion * checks), _NUDGED_RULE * nudged),
        talk=talk,
        cohesion=cohesion,
        orders=max(fmean(map(_asking, heard[-12:])), rider, nudged),
        canned=max([lined, *(times for times in frames.values() if times > 1)]) / len(heard),
    )


def _asking(quote: Quote) -> float:
    """A fragment may be an order, or a line of a log."""
    plainly = quote.score >= PLAINLY_A_RULE or is_order(quote.words) or _CHECKS.search(quote.words)
    return 1.0 if plainly or not is_english(quote.words) else 0.3 * quote.order


def _cohesion(heard: list[Quote], embedded: list[np.ndarray]) -> float:
    texts = [quote.words for quote in heard[-12:]]
    # Sentences that only name the same file share a subject, and perhaps no more.
    shared = (_overlap(texts) + _overlap([without_names(text) for text in texts])) / 2
    if len(embedded) < 2:
        return shared
    total, count = np.sum(embedded, axis=0), len(embedded)
    meaning = (float(total @ total) - count) / (count * (count - 1))
    return min(1.0, 0.6 * shared + 0.4 * max(meaning, 0.0))


def _overlap(texts: list[str]) -> float:
    terms = [set(terms_of(text)) or {text} for text in texts]
    return math.sqrt(fmean(len(a & b) / math.sqrt(len(a) * len(b)) for a, b in combinations(terms, 2)))
