"""When to stop calling a model: the budget is spent, or the model is plainly down."""

import threading
import time

from tracker.llm.types import BadReply, BudgetSpent, ModelDown, ModelError, TimedOut

# Requests that start work stop here, so that what they found can still be checked and filed.
STARTING_SHARE = 0.8
# Failures in a row, by kind. Bad replies get more, since halving a batch takes a few to find a size that works.
PATIENCE = {ModelDown: 1, TimedOut: 3, BadReply: 12}
# A process that lives on, such as the worker, tries again after this long.
REST_SECONDS = 600


class Budget:
    """Tokens for one run. The call that crosses the line is finished, so even a tiny budget makes progress."""

    def __init__(self, limit: int | None) -> None:
        self.limit = limit
        self.spent = 0
        self._lock = threading.Lock()

    def reserve(self, tokens: int, *, starts_work: bool) -> None:
        with self._lock:
            if self.limit is not None and self.spent >= self.limit * (STARTING_SHARE if starts_work else 1):
                raise BudgetSpent(f"this run's budget of {self.limit:,} tokens is spent")
            self.spent += tokens

    def settle(self, reserved: int, used: int) -> None:
        with self._lock:
            self.spent += used - reserved


class Breaker:
    """Fails calls at once after a run of failures that cost time or money."""

    def __init__(self) -> None:
        self._failures = dict.fromkeys(PATIENCE, 0)
        self._cause = ""
        self._until = 0.0
        self._lock = threading.Lock()

    def check(self) -> None:
        if time.monotonic() < self._until:
            raise ModelDown(self._cause)

    def note(self, error: ModelError | None) -> None:
        with self._lock:
            if error is None:
                self._failures = dict.fromkeys(PATIENCE, 0)
            elif (kind := type(error)) in PATIENCE:
                self._failures[kind] += 1
                if self._failures[kind] >= PATIENCE[kind]:
                    self._cause, self._until = str(error), time.monotonic() + REST_SECONDS
