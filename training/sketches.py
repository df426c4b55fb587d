"""Fits the table of word pieces whose sums stand in for all-MiniLM-L6-v2's embeddings."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from tracker.judges.local.library import prose_of
from tracker.wording import sketches
from tracker.wording.pieces import pieces, tokenizer
from training.messages import Example
from training.sentences import vectors

# The two together keep the table near a megabyte.
DIMENSIONS, STEP = 96, 0.6
# A piece that makes up this share of all text counts half.
COMMON = 1e-3


def fit_sketches(examples: Sequence[Example], folder: Path) -> None:
    """Each piece's own embedding, corrected by one map for all and then piece by piece. No skill is read."""
    said = {prose_of(example.case.text)[:200] for example in examples}
    texts = sorted(text for text in said | {prose_of(e.case.prev_assistant)[-250:] for e in examples} if len(text) > 15)
    alone = _pieces_alone()
    counts, wanted = _counts(texts, len(alone)), vectors(texts)
    shares = np.asarray(counts.sum(axis=0)).ravel() / counts.sum()
    table = (alone * (COMMON / (COMMON + shares))[:, None]).astype(np.float32)

    found, same = normalize(counts @ table), np.eye(table.shape[1], dtype=np.float32)
    table = table @ np.linalg.solve(found.T @ found + 3 * same, found.T @ wanted + 2 * same)

    scaled = sparse.diags(0.8 / np.linalg.norm(counts @ table, axis=1).clip(1e-6)) @ counts
    kernel = (scaled @ scaled.T).toarray()
    kernel[np.diag_indices_from(kernel)] += np.median(kernel.diagonal())
    table += alone.any(axis=1, keepdims=True) * (scaled.T @ np.linalg.solve(kernel, wanted - scaled @ table))

    table = table @ np.linalg.eigh(wanted.T @ wanted)[1][:, -DIMENSIONS:]
    lengths = STEP * table.std(axis=1)
    directions = (table / lengths.clip(1e-9)[:, None]).round().astype(np.int8)
    np.savez_compressed(folder / sketches.TABLE_FILE, directions=directions, lengths=lengths.astype(np.float16))
    sketches.table.cache_clear()


def _pieces_alone() -> np.ndarray:
    """Zero for the pieces that English has no use for."""
    numbers = tokenizer().get_vocab()
    used = {
        number: piece.removeprefix("##") for piece, number in numbers.items() if piece.isascii() and piece[0] != "["
    }
    embedded = vectors(list(used.values()))
    alone = np.zeros((len(numbers), embedded.shape[1]), np.float32)
    alone[list(used)] = embedded - embedded.mean(axis=0)
    return alone


def _counts(texts: Sequence[str], size: int) -> sparse.csr_matrix:
    found = [pieces(text) for text in texts]
    rows = np.repeat(np.arange(len(found)), [len(each) for each in found])
    columns = [piece for each in found for piece in each]
    return sparse.csr_matrix((np.ones(len(rows), np.float32), (rows, columns)), shape=(len(found), size))
