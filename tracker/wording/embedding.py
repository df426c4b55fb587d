"""Sentence vectors from a small local model. Every caller must also work without them. Imports no Django."""

import logging
import os
import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from tracker.lib.text import clip, one_line
from tracker.wording.networks import Awaited, Network
from tracker.wording.pieces import READ_LENGTH

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# The fitted weights depend on these very vectors.
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DIMENSIONS = 384
MAX_TOKENS = 128
CACHED_VECTORS = 20_000
CONNECT_SECONDS = 5

_vectors: OrderedDict[str, np.ndarray] = OrderedDict()
_lock = threading.Lock()


def embed(texts: Sequence[str]) -> np.ndarray | None:
    """One unit vector a row, or None when the model cannot be had."""
    keys = [text[:READ_LENGTH] for text in texts]
    with _lock:
        network = _load()
        if isinstance(network, str):
            return None
        found = {key: _vectors[key] for key in keys if key in _vectors}
    missing = [key for key in dict.fromkeys(keys) if key not in found]
    for key, vector in zip(missing, network.begin(missing)(), strict=True):
        found[key] = vector / (np.linalg.norm(vector) or 1.0)
    with _lock:
        for key, vector in found.items():
            _vectors[key] = vector
            _vectors.move_to_end(key)
        while len(_vectors) > CACHED_VECTORS:
            _vectors.popitem(last=False)
    return np.array([found[key] for key in keys], dtype=np.float32).reshape(len(keys), DIMENSIONS)


def begin_embedding(texts: Sequence[str]) -> Awaited | None:
    """A faster `embed`, in the background, for a caller that stores the vectors: a second run may differ slightly."""
    with _lock:
        network = _load()
    if isinstance(network, str):
        return None
    outputs = network.begin(texts, together=True)
    return lambda: [vector / np.linalg.norm(vector) for vector in outputs()]


def unavailable_reason() -> str | None:
    """Why `embed` gives None, in words for the user."""
    with _lock:
        network = _load()
    return network if isinstance(network, str) else None


@cache
def _load() -> Network | str:
    try:
        return Network(_fetch("onnx/model_quantized.onnx"), MAX_TOKENS)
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
