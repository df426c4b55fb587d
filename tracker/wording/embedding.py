"""Sentence vectors from a small local model. Every caller must also work without them. Imports no Django."""

import logging
import os
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from tracker.lib.batches import batches
from tracker.lib.text import clip, one_line, storable

if TYPE_CHECKING:
    from tokenizers import Tokenizer

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# The fitted weights depend on these very vectors.
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DIMENSIONS = 384
MAX_TOKENS = 128
# No text fits more characters than this into its tokens, so the rest need not be tokenized.
MAX_CHARACTERS = 1500
CACHED_VECTORS = 20_000
CONNECT_SECONDS = 5
_THREADS = min(4, os.cpu_count() or 1)
_TOKENS_A_RUN = 200

_vectors: OrderedDict[str, np.ndarray] = OrderedDict()
_lock = threading.Lock()


class Network:
    """An ONNX encoder."""

    def __init__(self, model: Path, tokenizer: "Tokenizer") -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._tokenizer = tokenizer

    def run(self, texts: Sequence[str]) -> list[np.ndarray]:
        """For each text, the model's first output averaged over its tokens.

        One at a time: int8 results would otherwise depend a little on the rest of the batch.
        """
        if len(texts) < 8:
            return [self._run_one(text) for text in texts]
        with ThreadPoolExecutor(_THREADS) as pool:
            return list(pool.map(self._run_one, texts))

    def run_together(self, texts: Sequence[str]) -> list[np.ndarray]:
        """Nearly the same, in little over half the time for short texts: those of one length share a run."""
        by_length: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)
        for index, ids in enumerate(map(self._ids, texts)):
            by_length[len(ids)].append((index, ids))
        parts = [part for length, alike in by_length.items() for part in batches(alike, 1 + _TOKENS_A_RUN // length)]
        with ThreadPoolExecutor(_THREADS) as pool:
            outputs = pool.map(lambda part: self._run([ids for _, ids in part]), parts)
            found = {
                index: row
                for part, rows in zip(parts, outputs, strict=True)
                for (index, _), row in zip(part, rows, strict=True)
            }
        return [found[index] for index in range(len(texts))]

    def _run_one(self, text: str) -> np.ndarray:
        return self._run([self._ids(text)])[0]

    def _ids(self, text: str) -> list[int]:
        return self._tokenizer.encode(storable(text)).ids

    def _run(self, rows: list[list[int]]) -> np.ndarray:
        ids = np.array(rows, dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, {name: feed[name] for name in self._inputs})[0].mean(axis=1)


def embed(texts: Sequence[str]) -> np.ndarray | None:
    """One unit vector a row, or None when the model cannot be had."""
    keys = [text[:MAX_CHARACTERS] for text in texts]
    with _lock:
        network = _load()
        if isinstance(network, str):
            return None
        found = {key: _vectors[key] for key in keys if key in _vectors}
    missing = [key for key in dict.fromkeys(keys) if key not in found]
    for key, vector in zip(missing, network.run(missing), strict=True):
        found[key] = vector / (np.linalg.norm(vector) or 1.0)
    with _lock:
        for key, vector in found.items():
            _vectors[key] = vector
            _vectors.move_to_end(key)
        while len(_vectors) > CACHED_VECTORS:
            _vectors.popitem(last=False)
    return np.array([found[key] for key in keys], dtype=np.float32).reshape(len(keys), DIMENSIONS)


def embed_once(texts: Sequence[str]) -> np.ndarray | None:
    """A faster `embed` for a caller that stores the vectors, and so never sees that a second run differs slightly."""
    with _lock:
        network = _load()
    if isinstance(network, str):
        return None
    rows = np.array(network.run_together([text[:MAX_CHARACTERS] for text in texts]))
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def unavailable_reason() -> str | None:
    """Why `embed` gives None, in words for the user."""
    with _lock:
        network = _load()
    return network if isinstance(network, str) else None


@cache
def _load() -> Network | str:
    try:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(_fetch("tokenizer.json")))
        tokenizer.no_padding()
        tokenizer.enable_truncation(MAX_TOKENS)
        return Network(_fetch("onnx/model_quantized.onnx"), tokenizer)
    except Exception as error:  # The hub, its HTTP client and both native libraries share no narrower base.
        cause = clip(one_line(str(error)), 160) or type(error).__name__
        return f"The embedding model {REPOSITORY} could not be loaded ({cause}). Matching by words alone."


def _fetch(name: str) -> Path:
    """The cached copy if there is one, with no network call."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    import huggingface_hub as hub

    cached = hub.try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
    if isinstance(cached, str):
        return Path(cached)
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    # The download retries for a long time when there is no network; this single request does not.
    hub.get_hf_file_metadata(hub.hf_hub_url(REPOSITORY, name, revision=REVISION), timeout=CONNECT_SECONDS, token=False)
    return Path(hub.hf_hub_download(REPOSITORY, name, revision=REVISION, token=False))
