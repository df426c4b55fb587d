"""The one interface to language models."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol


@dataclass(frozen=True, slots=True)
class Request:
    """Holds no random id, absolute path or clock time, so that replies can be recorded and replayed."""

    task: str
    system: str
    prompt: str
    schema: dict[str, Any]
    # A list in the reply whose items stand alone: one that breaks the schema is dropped and the rest are kept.
    batch: str = ""
    # A reply that fits the schema but fails this test is an error, so it is never kept for reuse.
    usable: Callable[[dict[str, Any]], bool] | None = field(default=None, compare=False)
    # Its reply leads to more calls, so it must leave some of the budget for them.
    starts_work: bool = False


@dataclass(frozen=True, slots=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0
    # In US dollars, where the provider gives it.
    cost: float = 0.0
    # The provider gave no count, so this one comes from the length of the text.
    estimated: bool = False

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


class ModelError(Exception):
    """The model gave no usable reply; the message names the cause and holds no secret."""


class BudgetSpent(ModelError):
    """This run's token budget is used up. The work resumes at the next run."""


class ModelDown(ModelError):
    """No request can work now: the program is missing, the key is wrong, or the server is not there."""


class BadReply(ModelError):
    """This request was refused, too long, cut off or answered in the wrong shape. A smaller one may work."""


class TimedOut(ModelError):
    """No reply came in time."""


class Busy(ModelError):
    """A rate limit or a passing fault: the same request may work after a wait."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


@dataclass(frozen=True, slots=True)
class RawReply:
    """What a provider got back, unchecked."""

    text: str
    usage: Usage | None = None
    # Why the text is no answer, though it was paid for: a refusal, or a reply that was cut off.
    fault: str = ""


class Provider(Protocol):
    def send(self, request: Request) -> RawReply:
        """Make one call, from any thread. Raises ModelError."""


class Store(Protocol):
    """Remembers replies and usage. It is only called from the thread that asked."""

    def recall(self, key: str) -> dict[str, Any] | None: ...

    def keep(self, key: str, reply: dict[str, Any]) -> None: ...

    def count(self, task: str, usage: Usage, *, failed: bool) -> None: ...


class Model(Protocol):
    # The setting that chose it, such as "claude-cli:sonnet".
    name: str
    store: Store

    def ask(self, request: Request) -> dict[str, Any]:
        """The reply, checked against the request's schema. Raises ModelError."""

    def ask_all(self, requests: list[Request]) -> list[dict[str, Any] | ModelError]:
        """A few at a time, in order; a failure takes its reply's place."""
