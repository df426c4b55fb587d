"""Learning from what the user accepted and rejected in the inbox."""

import math
from collections.abc import Sequence

import numpy as np

from tracker.judges.local.gist import gist
from tracker.wording import conflicts
from tracker.wording.similarity import TextIndex

REMEMBERED = 500
# Below this similarity a decision says nothing about a message.
_RELATED = 0.3
# The change in log-odds that a decision on the very same words brings.
_STRENGTH = 4.0


def shifts(texts: Sequence[str], decisions: Sequence[tuple[str, bool]]) -> list[float]:
    """For each text, the log-odds that the decisions on similar messages add to its score."""
    decisions = decisions[-REMEMBERED:]
    if not decisions or not texts:
        return [0.0] * len(texts)
    index = TextIndex([gist(text) for text in (*(text for text, _ in decisions), *texts)])
    signs = np.array([1.0 if accepted else -1.0 for _, accepted in decisions])
    result = []
    for position, text in enumerate(texts, len(decisions)):
        pull = ((index.row(position)[: len(decisions)] - _RELATED) / (1 - _RELATED)).clip(0) ** 1.5
        for other in np.flatnonzero(pull).tolist():
            # Rejecting a rule says nothing against its opposite.
            pull[other] *= not conflicts(text, decisions[other][0])
        result.append(_STRENGTH * math.fsum(pull * signs) / max(1.0, math.fsum(pull)))
    return result
