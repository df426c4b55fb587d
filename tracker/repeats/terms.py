"""The words by which sentences are compared, in any script, and how much each of them says."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from tracker.wording.keys import without_opening
from tracker.wording.language import FOREIGN_WORDS
from tracker.wording.similarity import rarity
from tracker.wording.tokens import stems

_ADDRESS = re.compile(r"https?://[!-~]+")
# Of a path, the last name says what it is about.
_FOLDERS = re.compile(r"(?<![!-~])[@`(]*[.~/][!-~]*/(?=[!-~])|(?<![!-~])(?:[!-.0-~]+/){2,}(?=[!-.0-~]+\.\w)", re.ASCII)
# Japanese writes its grammar in hiragana.
_GRAMMAR = re.compile(r"[\u3041-\u309f]")
_HANGUL = re.compile(r"[\uac00-\ud7af]")
# A term in this few of a person's wordings counts in full. With little history, it is as if there were this much.
_RARE, _LEAST_HISTORY = 4, 100

_CHATTER = frozenset(stems("nice great cool good perfect awesome alright man dude bro hmm lol look maybe think well"))


def without_places(text: str) -> str:
    """Without addresses and folders, which make all sentences about one project look alike."""
    return _FOLDERS.sub(" ", _ADDRESS.sub(" ", text)) if "/" in text else text


@lru_cache(maxsize=50_000)
def terms_of(text: str) -> tuple[str, ...]:
    """Numbers are left out: `fix issue 12` and `fix issue 40` are one request."""
    found = stems(without_places(without_opening(text)))
    kept = (term for term in found if not term[0].isdigit() and term not in FOREIGN_WORDS and term not in _CHATTER)
    return tuple(
        dict.fromkeys(term if term.isascii() else root for term in kept if term.isascii() or (root := _root(term)))
    )


def _root(term: str) -> str:
    if _HANGUL.match(term):
        return term[:2]
    return _GRAMMAR.sub("", term) if _GRAMMAR.search(term) else term[:5]


class Weights:
    """A term says little if it is common in English, or in what these people write: a particle, a product's name."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()
        self._wordings = 0

    def count(self, terms: Iterable[str]) -> None:
        self._seen.update(terms)
        self._wordings += 1

    def vector(self, terms: Iterable[str]) -> dict[str, float]:
        """At unit length."""
        total = max(self._wordings, _LEAST_HISTORY)
        top = math.log(total / _RARE)
        weights = {
            term: min(rarity(term), max(0.2, math.log(total / max(self._seen[term], _RARE)) / top)) for term in terms
        }
        # What a rule is about is usually its rarest word.
        weights = {term: weight**1.5 for term, weight in weights.items()}
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}
