"""Runs ONNX encoders in the background. Imports no Django.

Only the networks, which leave Python's lock alone, run on other threads. Threads that share Python's work take a third
longer than one does alone.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from tracker.lib.batches import batches
from tracker.wording.pieces import END, START, pieces, tokenizer

# Waits for the outputs of some texts, and gives them in order.
Awaited = Callable[[], list[np.ndarray]]
_TOKENS_A_RUN = 200
# The caller keeps a core.
_threads = ThreadPoolExecutor(min(3, max(1, (os.cpu_count() or 1) - 1)))


class Network:
    """For each text, gives the model's first output averaged over its tokens."""

    def __init__(self, model: Path, most_tokens: int) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._most_tokens = most_tokens
        tokenizer()  # So that a broken one fails here, where the caller can do without.

    def begin(self, texts: Sequence[str], *, together: bool = False) -> Awaited:
        """With `together`, texts of one length share a run. That is faster, but int8 outputs then depend a little on
        the rest of it.
        """
        rows = [[START, *pieces(text)[: self._most_tokens - 2], END] for text in texts]
        runs = _by_length(rows) if together else [[index] for index in range(len(rows))]
        feeds = [self._feed(np.array([rows[index] for index in run], np.int64)) for run in runs]
        futures = [_threads.submit(self._run, feed) for feed in feeds]

        def outputs() -> list[np.ndarray]:
            found: dict[int, np.ndarray] = {}
            # Instead of waiting, the caller takes the runs that have not begun, from the far end.
            for run, feed, future in zip(runs[::-1], feeds[::-1], futures[::-1], strict=True):
                found.update(zip(run, self._run(feed) if future.cancel() else future.result(), strict=True))
            return [found[index] for index in range(len(rows))]

        return outputs

    def _feed(self, ids: np.ndarray) -> dict[str, np.ndarray]:
        fillers = {"attention_mask": np.ones_like, "token_type_ids": np.zeros_like}
        return {name: fillers[name](ids) if name in fillers else ids for name in self._inputs}

    def _run(self, feed: dict[str, np.ndarray]) -> np.ndarray:
        return self._session.run(None, feed)[0].mean(axis=1)


def _by_length(rows: list[list[int]]) -> list[list[int]]:
    alike: dict[int, list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        alike[len(row)].append(index)
    return [run for length, indexes in alike.items() for run in batches(indexes, 1 + _TOKENS_A_RUN // length)]
