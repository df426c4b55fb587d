"""How likely a message is a lasting correction."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from tracker.judges.local.features import pushes_back, structure, terms
from tracker.judges.local.gist import gist
from tracker.judges.types import Case
from tracker.lib.text import clip, one_line
from tracker.wording import weights
from tracker.wording.language import is_english
from tracker.wording.networks import Network

ENCODER_FILE = "encoder.onnx"
MAX_TOKENS = 96
# In log-odds. A conversation's first request has nothing to correct; the labelled messages hold none to learn from.
OPENING_REQUEST = 1.5
# The score by words from which the encoder reads a message, and what each character adds, since it costs by length.
WORTH_ENCODING, PER_CHARACTER = 0.03, 0.0004
TASKS = ("lasting", "once", "general")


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
    return model[""] + math.fsum(filter(None, map(model.get, found))) / math.sqrt(len(found) + 5)


def encoder_logits(output: Sequence[float]) -> tuple[float, float, float]:
    """The encoder's four outputs as the log-odds of lasting, of once, and of general."""
    none, once, lasting, general = map(float, output)
    return lasting - math.log(math.exp(none) + math.exp(once)), once - none, general


def signals(around: dict[str, float], words: float, encoder: float | None) -> dict[str, float]:
    """What the blend weighs: the two models' log-odds, and the signs from around the message."""
    # The two err in different ways, so when both are sure they are right more often than their sum suggests.
    both = {} if encoder is None else {"encoder": encoder, "agreement": max(0.0, min(encoder, words + 1))}
    return {"bias": 1.0, "words": words, **both, **around}


@cache
def load_encoder(folder: Path) -> Network | str:
    """The fine-tuned encoder, or why it cannot run here."""
    try:
        return Network(folder / ENCODER_FILE, MAX_TOKENS)
    except Exception as error:  # The native libraries' errors share no narrower base.
        cause = clip(one_line(str(error)), 160)
        return f"The local judge's encoder could not be loaded ({cause}). Scoring by words alone."


class Reader:
    """By words first. The encoder is the slow part, so it reads only what those leave in doubt, and each text once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._asked: set[str] = set()
        self._outputs: dict[str, np.ndarray] = {}

    def begin(self, cases: Sequence[Case]) -> Callable[[], list[Reading]]:
        """The encoder works in the background until the result is called. Call the results in order."""
        models, encoder = weights.load("words", self._folder), load_encoder(self._folder)
        glances = [
            (case, structure(case), [word_logit(models[task], terms(case.text)) for task in TASKS]) for case in cases
        ]
        readings = [_reading(*glance, None, self._folder) for glance in glances]
        if isinstance(encoder, str):
            return lambda: readings
        doubtful = {index: gist(case.text) for index, case in enumerate(cases) if _in_doubt(case, readings[index])}
        new = [text for text in dict.fromkeys(doubtful.values()) if text not in self._asked]
        self._asked.update(new)
        outputs = encoder.begin(new)

        def finish() -> list[Reading]:
            self._outputs.update(zip(new, outputs(), strict=True))
            for index, text in doubtful.items():
                readings[index] = _reading(*glances[index], self._outputs[text], self._folder)
            return readings

        return finish


def _in_doubt(case: Case, by_words: Reading) -> bool:
    return by_words.english and by_words.lasting >= WORTH_ENCODING + PER_CHARACTER * len(gist(case.text))


def _reading(case: Case, around: dict[str, float], by_words: list[float], output: Any, folder: Path) -> Reading:
    (lasting, once, general), english = by_words, is_english(case.text)
    encoded = None
    if output is not None:
        encoded, encoded_once, encoded_general = encoder_logits(output)
        once, general = (once + encoded_once) / 2, (general + 2 * encoded_general) / 3
    blend = weights.load("blend", folder)["words" if encoded is None else "both"]
    logit = math.fsum(blend[name] * value for name, value in signals(around, lasting, encoded).items())
    if english and not (case.prev_user or case.prev_assistant or case.prev_tools or pushes_back(case)):
        logit -= OPENING_REQUEST
    return Reading(sigmoid(logit), sigmoid(once), sigmoid(general), english)
