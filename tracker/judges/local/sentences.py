"""What a single sentence is: a rule, a request for work, or talk. Linear models, so that every sentence can be read."""

from functools import cache, lru_cache

import numpy as np

from tracker.judges.local.features import terms
from tracker.judges.local.scoring import sigmoid, word_logit
from tracker.wording import weights
from tracker.wording.tokens import stems

# In log-odds.
_HABIT = 0.8


@lru_cache(maxsize=20_000)
def by_words(sentence: str) -> tuple[float, float]:
    """How likely it states a rule, and how likely it is mere talk."""
    found, fitted = terms(sentence), weights.load("sentences")["words"]
    # Talk is short on substance, whatever words it has.
    substance = len(stems(sentence)) if sentence.isascii() else len(sentence) / 8
    talk = sigmoid(word_logit(fitted["talk"], found) - 0.5 * max(0, substance - 2))
    return sigmoid(word_logit(fitted["rule"], found)), talk


def is_habit(rule: str) -> bool:
    """Whether it reads as a way to behave in any work."""
    return word_logit(weights.load("words")["general"], terms(rule)) >= _HABIT


def by_meaning(vector: np.ndarray) -> tuple[float, float]:
    """The same, from an English sentence's embedding."""
    rule, talk = _heads() @ np.append(vector, 1.0)
    return sigmoid(rule), sigmoid(talk)


@cache
def _heads() -> np.ndarray:
    fitted = weights.load("sentences")["meaning"]
    return np.array([fitted["rule"], fitted["talk"]])
