"""Rough vectors of English texts, summed from a table of word pieces: a hundredth of an embedding's cost."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from tracker.lib.text import storable
from tracker.wording import weights

if TYPE_CHECKING:
    from tokenizers import Tokenizer

TABLE_FILE = "sketches.npz"
_READ_LENGTH = 1500


def sketch(texts: Sequence[str]) -> np.ndarray:
    """One vector a row, at unit length, or zero for a text with no known piece."""
    directions, lengths = table()
    rows = np.zeros((len(texts), directions.shape[1]), np.float32)
    for row, text in zip(rows, texts, strict=True):
        found = pieces(text)
        row += lengths[found] @ directions[found]
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)


def pieces(text: str) -> list[int]:
    return _tokenizer().encode(storable(text[:_READ_LENGTH]), add_special_tokens=False).ids


@cache
def table() -> tuple[np.ndarray, np.ndarray]:
    """For each piece, a direction in small whole numbers and the length to give it."""
    with np.load(weights.SHIPPED / TABLE_FILE) as stored:
        return stored["directions"], stored["lengths"].astype(np.float32)


@cache
def _tokenizer() -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(weights.load("tokenizer"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer
