"""The parts of one page ask the same costly questions. While nothing is written, each is answered once."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

Answer = TypeVar("Answer")
_answers: ContextVar[dict[Hashable, Any] | None] = ContextVar("answers", default=None)


@contextmanager
def sharing_answers() -> Iterator[None]:
    """Only around code that changes no row and no file."""
    token = _answers.set({})
    try:
        yield
    finally:
        _answers.reset(token)


def shared(key: Hashable, work: Callable[[], Answer]) -> Answer:
    """Outside `sharing_answers`, the work is done every time."""
    if (answers := _answers.get()) is None:
        return work()
    if key not in answers:
        answers[key] = work()
    return answers[key]
