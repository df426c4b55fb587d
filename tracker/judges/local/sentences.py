"""What a single sentence is: a rule, a request for work, or talk. Linear models, so that every sentence can be read."""

from functools import cache

import numpy as np

from tracker.judges.local.features import terms
from tracker.judges.local.scoring import sigmoid, word_logit
from tracker.wording import weights


def by_words(sentence: str) -> tuple[float, float]:
    """How likely it states a rule, and how likely it is mere talk."""
    found, fitted = terms(sentence), weights.load("sentences")["words"]
    return sigmoid(word_logit(fitted["rule"], found)), sigmoid(word_logit(fitted["talk"], found))


def by_meaning(vector: np.ndarray) -> tuple[float, float]:
    """The same, from an English sentence's embedding."""
    rule, talk = _heads() @ np.append(vector, 1.0)
    return sigmoid(rule), sigmoid(talk)


@cache
def _heads() -> np.ndarray:
    fitted = weights.load("sentences")["meaning"]
    return np.array([fitted["rule"], fitted["talk"]])
