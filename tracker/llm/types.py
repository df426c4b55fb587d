"""The one interface to language models."""

from dataclasses import dataclass
from typing import Any, Protocol


@dataclass(frozen=True, slots=True)
class Request:
    """Holds no random id, absolute path or clock time, so that replies can be recorded and replayed."""

    task: str
    system: str
    prompt: str
    schema: dict[str, Any]


class ModelError(Exception):
    """The model gave no usable reply; the message names the cause and holds no secret."""


class BudgetSpent(ModelError):
    """This run's token budget is used up. The work resumes at the next run."""


class Model(Protocol):
    # The setting that chose it, such as "claude-cli:sonnet".
    name: str

    def ask(self, request: Request) -> dict[str, Any]:
        """The reply, checked against the request's schema. Raises ModelError."""

    def ask_all(self, requests: list[Request]) -> list[dict[str, Any] | ModelError]:
        """A few at a time, in order; a failure takes its reply's place."""
