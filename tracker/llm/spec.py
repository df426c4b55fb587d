"""From a setting such as "claude-cli:sonnet" to a model."""

import math
import os

from tracker.lib.errors import BadInput
from tracker.llm.client import Client
from tracker.llm.providers.anthropic_api import AnthropicApi
from tracker.llm.providers.claude_cli import ClaudeCli
from tracker.llm.providers.codex_cli import CodexCli
from tracker.llm.providers.command import Command
from tracker.llm.providers.openai_api import OpenAiApi
from tracker.llm.types import Model, Provider, Store

FORMS = "none, claude-cli[:MODEL], codex-cli[:MODEL], anthropic:MODEL, openai:MODEL or command:PROGRAM"
TIMEOUT_VARIABLE = "CORRECTIONLOOP_MODEL_TIMEOUT"
DEFAULT_TIMEOUT = 300.0


def model_from_spec(
    spec: str, *, budget: int | None = None, store: Store | None = None, timeout: float | None = None
) -> Model:
    """Raises BadInput for a setting in no known form. Nothing is run or contacted until the model is asked."""
    return Client(spec, _provider(spec, timeout or _timeout()), store=store, budget=budget)


def _provider(spec: str, timeout: float) -> Provider:
    kind, _, detail = (part.strip() for part in spec.partition(":"))
    match kind:
        case "claude-cli":
            return ClaudeCli(detail, timeout)
        case "codex-cli":
            return CodexCli(detail, timeout)
        case "anthropic" if detail:
            return AnthropicApi(detail, timeout)
        case "openai" if detail:
            return OpenAiApi(detail, timeout)
        case "command" if detail:
            return Command(detail, timeout)
    raise BadInput(f"{spec!r} is not a model. Use {FORMS}.")


def _timeout() -> float:
    setting = os.environ.get(TIMEOUT_VARIABLE, "").strip()
    try:
        seconds = float(setting or DEFAULT_TIMEOUT)
    except ValueError:
        seconds = 0
    if not 0 < seconds < math.inf:
        raise BadInput(f"{TIMEOUT_VARIABLE} must be a number of seconds above 0, not {setting!r}.")
    return seconds
