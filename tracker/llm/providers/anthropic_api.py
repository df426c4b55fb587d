"""The Anthropic API, through its SDK. Reads ANTHROPIC_API_KEY and ANTHROPIC_BASE_URL."""

import json
import os
import re
from typing import Any

from tracker.llm.providers.failures import CUT_OFF, REFUSED, sdk_failures
from tracker.llm.types import BadReply, ModelDown, RawReply, Request, Usage

MAX_OUTPUT_TOKENS = 16_000
_FAULTS = {"max_tokens": CUT_OFF, "model_context_window_exceeded": CUT_OFF, "refusal": REFUSED}


class AnthropicApi:
    def __init__(self, model: str, timeout: float) -> None:
        self.model = model
        self.timeout = timeout

    def send(self, request: Request) -> RawReply:
        try:
            return self._create(request, output_config={"format": {"type": "json_schema", "schema": request.schema}})
        except BadReply as error:
            if not re.search("output.(config|format)|structured output", str(error), re.IGNORECASE):
                raise
        # Older models and some gateways take a schema only as a tool.
        tool = {"name": "reply", "description": "Give your reply.", "input_schema": request.schema}
        return self._create(request, tools=[tool], tool_choice={"type": "tool", "name": "reply"})

    def _create(self, request: Request, **shape: Any) -> RawReply:
        if not (os.environ.get("ANTHROPIC_API_KEY") or os.environ.get("ANTHROPIC_AUTH_TOKEN")):
            raise ModelDown("ANTHROPIC_API_KEY is not set")
        import anthropic

        with (
            sdk_failures(anthropic, "the Anthropic API"),
            anthropic.Anthropic(timeout=self.timeout, max_retries=0) as client,
        ):
            message = client.messages.create(
                model=self.model,
                max_tokens=MAX_OUTPUT_TOKENS,
                system=request.system,
                messages=[{"role": "user", "content": request.prompt}],
                **shape,
            )
            calls = [json.dumps(block.input) for block in message.content if block.type == "tool_use"]
            text = calls[0] if calls else "".join(block.text for block in message.content if block.type == "text")
            usage = Usage(message.usage.input_tokens, message.usage.output_tokens) if message.usage else None
            return RawReply(text, usage, fault=_FAULTS.get(message.stop_reason or "", ""))
