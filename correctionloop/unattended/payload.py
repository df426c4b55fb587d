"""The JSON that an agent gives a hook, and the JSON that it takes back. Any field may be missing or null."""

import json


def parse_payload(raw: bytes) -> dict[str, object]:
    try:
        payload = json.loads(raw.decode("utf-8-sig", "surrogateescape"))
    except (ValueError, RecursionError):
        return {}
    return payload if isinstance(payload, dict) else {}


def text_in(record: object, name: str) -> str:
    value = record.get(name) if isinstance(record, dict) else None
    return value if isinstance(value, str) else ""


def reply(event: str, context: str, *, show_person: bool = False) -> None:
    output = {"hookSpecificOutput": {"hookEventName": event, "additionalContext": context}}
    print(json.dumps({**output, "systemMessage": context} if show_person else output), flush=True)
