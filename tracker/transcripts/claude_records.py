"""The parts of a Claude Code record that we read. The decoder passes over the rest without building it."""

import re
from typing import Any

import msgspec

from tracker.lib.elisions import was_shortened
from tracker.transcripts.jsonlines import lenient
from tracker.transcripts.values import mapping, objects, string

NOTHING = msgspec.Raw(b"null")
_TOTAL_LINES = re.compile(rb'"totalLines": ?(\d{1,9})')
_HOOKIFY_RULE = re.compile(rb"\*\*\[([\w.-]{1,100})\]\*\*")


class Arguments(msgspec.Struct, gc=False):
    command: Any = None
    file_path: Any = None
    pattern: Any = None
    content: Any = None
    old_string: Any = None
    new_string: Any = None
    replace_all: Any = None
    edits: Any = None


class Block(msgspec.Struct, gc=False):
    type: str = ""
    text: str = ""
    id: str = ""
    name: str = ""
    input: Arguments | str | list[Any] | None = None
    tool_use_id: str = ""
    content: Any = None
    is_error: bool | None = None


class Message(msgspec.Struct, gc=False):
    content: str | list[Block | str] = ""
    model: str | None = None
    stop_reason: Any = None


class Attachment(msgspec.Struct, gc=False, rename="camel"):
    type: str = ""
    prompt: Any = None
    command_mode: Any = None
    origin: Any = None
    is_meta: Any = None
    command: Any = None
    hook_event: Any = None
    content: msgspec.Raw = NOTHING


class Record(msgspec.Struct, gc=False, rename="camel"):
    type: str = ""
    uuid: Any = None
    timestamp: Any = None
    is_sidechain: Any = None
    cwd: Any = None
    git_branch: Any = None
    message: Message | str | None = None
    attachment: Attachment | None = None
    hook_infos: Any = None
    tool_use_result: msgspec.Raw = NOTHING


class Details(msgspec.Struct, gc=False, rename="camel"):
    """Fields that matter on few lines, which are decoded a second time for them."""

    session_id: Any = None
    cwd: Any = None
    git_branch: Any = None
    version: Any = None
    entrypoint: Any = None
    origin: Any = None
    prompt_source: Any = None
    forked_from: Any = None
    is_meta: Any = None
    is_compact_summary: Any = None
    is_visible_in_transcript_only: Any = None
    plan_content: Any = None
    source_tool: Any = msgspec.field(default=None, name="sourceToolUseID")
    user_feedback: Any = None
    tool_denial_by_person: Any = None
    permission_decision: Any = None
    operation: Any = None
    subtype: Any = None
    content: Any = None
    custom_title: Any = None
    ai_title: Any = None
    summary: Any = None


decode_details = lenient(Details, Details())
decode_any = lenient(Any)


def arguments_of(raw: bytes, block: Block) -> dict[str, Any]:
    """All the arguments of a tool call, of which `Block` holds only the usual ones."""
    blocks = objects(mapping(mapping(decode_any(raw)).get("message")).get("content"))
    calls = (each for each in blocks if (each.get("id") or "", each.get("name")) == (block.id, block.name))
    return mapping(next(calls, {}).get("input"))


def file_lines(tool: str, raw: bytes) -> int | None:
    """The length of the file that was read, or that was edited, from the bytes of the result's line."""
    if tool == "Read":
        found = _TOTAL_LINES.search(raw, max(0, len(raw) - 1000))
        return int(found[1]) if found else None
    start = raw.find(b'"originalFile":')
    end = raw.find(b'"structuredPatch":', start)
    original = string(decode_any(raw[start + 15 : end].rstrip(b", "))) if 0 < start < end else ""
    if not original or was_shortened(original):
        return None
    return original.count("\n") + (not original.endswith("\n"))


def hooks_in(record: Record) -> list[str]:
    """The hooks that this record says ran. A summary names those of a stop, so their own records do not count."""
    note = record.attachment
    if note is None:
        return [command for each in objects(record.hook_infos) if (command := string(each.get("command")))]
    if note.type == "hook_system_message" and note.hook_event != "PostToolUse":
        return [f"hookify:{name.decode()}" for name in _HOOKIFY_RULE.findall(bytes(note.content))]
    ran = note.type.startswith("hook_") and note.hook_event != "Stop" and string(note.command)
    return [ran] if ran else []
