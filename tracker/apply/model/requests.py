"""Builds requests: a prompt file as the system text, and the material as labelled JSON."""

from typing import Any

from tracker.lib.redact import redact
from tracker.llm import Request, load_prompt, quote_untrusted


def labelled(*pairs: tuple[str, str]) -> str:
    return "\n".join(f"{label}: {text}" for label, text in pairs if text)


def filled(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def request(task: str, schema: dict[str, Any], *more_prompts: str, **material: Any) -> Request:
    prompt = "\n\n".join(f"{name}:\n{quote_untrusted(_redacted(value))}" for name, value in material.items())
    return Request(task, "\n\n".join(load_prompt(__file__, name) for name in (task, *more_prompts)), prompt, schema)


def _redacted(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _redacted(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_redacted(item) for item in value]
    return redact(value) if isinstance(value, str) else value
