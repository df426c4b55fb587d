"""OpenAI, or any server that speaks its chat API. Reads OPENAI_API_KEY and OPENAI_BASE_URL."""

import json
import os
import re
from typing import Any

from tracker.llm.providers.failures import CUT_OFF, REFUSED, sdk_failures
from tracker.llm.types import BadReply, ModelDown, RawReply, Request, Usage

_FAULTS = {"length": CUT_OFF, "content_filter": REFUSED}


class OpenAiApi:
    def __init__(self, model: str, timeout: float) -> None:
        self.model = model
        self.timeout = timeout

    def send(self, request: Request) -> RawReply:
        strict = {"name": "reply", "strict": True, "schema": request.schema}
        try:
            return self._create(request.system, request, response_format={"type": "json_schema", "json_schema": strict})
        except BadReply as error:
            if not re.search("response.format|json.schema", str(error), re.IGNORECASE):
                raise
        # This server cannot enforce a schema, so the model is shown it instead.
        system = f"{request.system}\n\nReply with one JSON object that fits this schema:\n{json.dumps(request.schema)}"
        return self._create(system, request)

    def _create(self, system: str, request: Request, **shape: Any) -> RawReply:
        key = os.environ.get("OPENAI_API_KEY")
        if not key and not os.environ.get("OPENAI_BASE_URL"):
            raise ModelDown("set OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own")
        import openai

        with (
            sdk_failures(openai, "the OpenAI-compatible server"),
            # Local servers want no key, but the SDK insists on one.
            openai.OpenAI(api_key=key or "none", timeout=self.timeout, max_retries=0) as client,
        ):
            completion = client.chat.completions.create(
                model=self.model,
                messages=[{"role": "system", "content": system}, {"role": "user", "content": request.prompt}],
                **shape,
            )
            first, counts = completion.choices[0], completion.usage
            return RawReply(
                first.message.content or "",
                Usage(counts.prompt_tokens or 0, counts.completion_tokens or 0) if counts else None,
                fault=REFUSED if first.message.refusal else _FAULTS.get(first.finish_reason, ""),
            )
