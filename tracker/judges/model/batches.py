"""Grouping messages into calls, and narrowing a failed call down to the message that spoils it."""

from collections import deque
from collections.abc import Sequence
from typing import TypeVar

from tracker.judges.types import Case
from tracker.llm.types import BadReply, BudgetSpent, ModelDown, ModelError, TimedOut

MESSAGES_PER_CALL = 30
# This many unexplained failures in a row point to the model, not to any message.
LONGEST_BAD_RUN = 6

Item = TypeVar("Item")
Batch = list[int]


def chunks_of(items: list[Item], most: int) -> list[list[Item]]:
    """As few as `most` allows, and of even size."""
    count = -(-len(items) // most)
    return [items[len(items) * part // count : len(items) * (part + 1) // count] for part in range(count)]


def batches_of(cases: Sequence[Case], indexes: list[int]) -> list[Batch]:
    """Messages that see the same skills share a call. The batch with the earliest case goes first."""
    groups: dict[object, list[int]] = {}
    for index in indexes:
        groups.setdefault(cases[index].skills, []).append(index)
    return sorted(batch for group in groups.values() for batch in chunks_of(group, MESSAGES_PER_CALL))


class BatchQueue:
    def __init__(self, batches: list[Batch]) -> None:
        self.failures: list[tuple[Batch, ModelError]] = []
        self._waiting = deque(batches)
        self._bad_run = LONGEST_BAD_RUN

    def take(self, count: int) -> list[Batch]:
        """The next batches to send; none once the model is down or the budget is spent."""
        if any(isinstance(error, BudgetSpent | ModelDown) for _, error in self.failures):
            return []
        failures, self.failures = self.failures, []
        for batch, error in failures:
            if len(batch) > 1 and (isinstance(error, BadReply | TimedOut) or self._bad_run < LONGEST_BAD_RUN):
                middle = len(batch) // 2
                self._waiting.extendleft([batch[middle:], batch[:middle]])
            else:
                self.failures.append((batch, error))
        return [self._waiting.popleft() for _ in range(min(count, len(self._waiting)))]

    def succeeded(self) -> None:
        self._bad_run = 0

    def failed(self, batch: Batch, error: ModelError) -> None:
        self._bad_run += 1
        self.failures.append((batch, error))
