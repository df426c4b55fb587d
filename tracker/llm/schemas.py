"""Building reply schemas that every provider's strict mode accepts, and checking replies against them.

Strict modes want every property required, no others allowed, and no bounds on numbers or lengths.
"""

import json
import re
from typing import Any

from tracker.lib.text import clip, one_line, storable
from tracker.llm.types import BadReply, Request

Schema = dict[str, Any]

STRING: Schema = {"type": "string"}
INTEGER: Schema = {"type": "integer"}
NUMBER: Schema = {"type": "number"}
BOOLEAN: Schema = {"type": "boolean"}

_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_FENCED = re.compile(r"^```(?:json)?\s*\n(.*)\n```", re.DOTALL | re.MULTILINE)


def record(**properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def choice(*values: str) -> Schema:
    return {"type": "string", "enum": list(values)}


def nullable(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def checked_reply(text: str, request: Request) -> dict[str, Any]:
    """The object in `text`, if it is what `request` asked for. Raises BadReply."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    reply = _parse(text)
    if request.batch and isinstance(items := reply.get(request.batch), list):
        item_schema = Draft202012Validator(request.schema["properties"][request.batch]["items"])
        # With no good item at all, the bad ones stay so that the error below can name the fault.
        reply[request.batch] = [item for item in items if item_schema.is_valid(item)] or items
    if error := best_match(Draft202012Validator(request.schema).iter_errors(reply)):
        raise BadReply(f"the reply does not fit its schema at {error.json_path}: {clip(error.message, 160)}")
    if request.usable and not request.usable(reply):
        raise BadReply("the reply does not answer what was asked")
    return reply


def _parse(text: str) -> dict[str, Any]:
    text = _THINKING.sub("", text).strip().removeprefix("\ufeff")
    if not text:
        raise BadReply("the reply was empty")
    if not text.startswith("{") and (fenced := _FENCED.search(text)):
        text = fenced[1].strip()
    try:
        reply = _storable(json.loads(text, parse_constant=_refuse_constant))
    except (ValueError, RecursionError):
        if text.startswith("{"):
            raise BadReply("the reply was cut off, or is not valid JSON") from None
        raise BadReply(f"the reply was prose, not JSON: {clip(one_line(text), 400)}") from None
    if not isinstance(reply, dict):
        raise BadReply("the reply was not a JSON object")
    return reply


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _storable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_storable(item) for item in value]
    return storable(value) if isinstance(value, str) else value
