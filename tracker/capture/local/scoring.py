"""How likely a message is a lasting correction."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tracker.capture.local import weights
from tracker.capture.local.features import terms
from tracker.capture.local.language import is_english
from tracker.capture.types import Case


@dataclass(frozen=True, slots=True)
class Reading:
    lasting: float
    # Given that it is not lasting, and given that it is.
    once: float
    general: float
    english: bool


def sigmoid(logit: float) -> float:
    return 0.5 * (1 + math.tanh(logit / 2))


def word_logit(model: Mapping[str, float], found: set[str]) -> float:
    return model[""] + math.fsum(model.get(term, 0.0) for term in found) / math.sqrt(len(found) + 5)


class Scorer:
    def __init__(self, folder: Path = weights.SHIPPED) -> None:
        self._words = weights.load("words", folder)

    def read(self, cases: Sequence[Case]) -> list[Reading]:
        return [
            Reading(
                *(sigmoid(word_logit(self._words[name], terms(case.text))) for name in ("lasting", "once", "general")),
                is_english(case.text),
            )
            for case in cases
        ]
