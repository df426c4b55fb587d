"""Rough vectors of English texts, summed from a table of word pieces: a hundredth of an embedding's cost."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from tracker.wording import weights
from tracker.wording.pieces import pieces

TABLE_FILE = "sketches.npz"


def sketch(texts: Sequence[str]) -> np.ndarray:
    """One vector a row, at unit length, or zero for a text with no known piece."""
    return np.array([sketch_of(text) for text in texts]).reshape(len(texts), table()[0].shape[1])


def sketch_of(text: str) -> np.ndarray:
    (directions, lengths), found = table(), np.array(pieces(text), np.intp)
    total = lengths[found] @ directions[found]
    return total / (math.sqrt(total @ total) or 1.0)


@cache
def table() -> tuple[np.ndarray, np.ndarray]:
    """For each piece, a direction in small whole numbers and the length to give it."""
    with np.load(weights.SHIPPED / TABLE_FILE) as stored:
        return stored["directions"], stored["lengths"].astype(np.float32)
