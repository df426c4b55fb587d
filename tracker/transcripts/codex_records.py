"""The parts of a Codex record that we read, and what its outputs, patches and ids say."""

import re
from typing import Any

import msgspec

from tracker.transcripts.jsonlines import lenient
from tracker.transcripts.refusals import refusal_in
from tracker.transcripts.values import json_object, mapping, moment, string, text_of

_EXIT_CODE = re.compile(r"(?:(?!Output:).*+\n){0,6}?(?:Process exited with code|Exit code:) (-?\d+)")
_FAILURE = re.compile(r"error:|failed |[\w ]{1,30} failed[: ]|execution error|aborted|[\w ]{1,20} rejected by user")
_UUID7 = re.compile(r"([0-9a-f]{8})-([0-9a-f]{4})-7")


class Payload(msgspec.Struct, gc=False):
    """The fields that we read, of every kind of payload."""

    type: Any = None
    role: Any = None
    id: Any = None
    call_id: Any = None
    turn_id: Any = None
    name: Any = None
    message: Any = None
    content: Any = None
    images: Any = None
    local_images: Any = None
    item: "Payload | None" = None
    arguments: Any = None
    input: Any = None
    action: Any = None
    output: Any = None
    command: Any = None
    aggregated_output: Any = None
    exit_code: Any = None
    status: Any = None
    source: Any = None
    thread_name: Any = None
    cwd: Any = None
    changes: Any = None
    success: Any = None
    internal_chat_message_metadata_passthrough: Any = None


class Record(msgspec.Struct, gc=False):
    type: Any = None
    timestamp: Any = None
    payload: Payload | None = None


decode_bare_item = lenient(Payload, Payload())


def outcome_of(output: Any) -> tuple[str, bool]:
    """A tool's output and whether it failed, which Codex states in JSON or in prose."""
    text = text_of(output.get("content") if isinstance(output, dict) else output)
    if text.startswith('{"output"') and (wrapped := json_object(text)):
        return string(wrapped.get("output")), bool(mapping(wrapped.get("metadata")).get("exit_code"))
    if code := _EXIT_CODE.match(text):
        return text, code[1] != "0"
    return text, bool(_FAILURE.match(text) or refusal_in(text)[0])


def as_patch(changes: dict[str, Any]) -> str:
    lines = ["*** Begin Patch"]
    for path, change in ((path, mapping(change)) for path, change in changes.items()):
        lines.append(f"*** {string(change.get('type')).title()} File: {path}")
        lines += [f"*** Move to: {change['move_path']}"] if change.get("move_path") else []
        lines += [f"+{line}" for line in string(change.get("content")).splitlines()]
        lines += string(change.get("unified_diff")).splitlines()
    return "\n".join(lines)


def seconds(at: Any) -> float:
    time = moment(at)
    return time.timestamp() if time else 0.0


def uuid7_seconds(value: Any) -> float:
    found = _UUID7.match(string(value))
    return int(found[1] + found[2], 16) / 1000 if found else 0.0
