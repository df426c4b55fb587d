"""The parts of a Claude Code record that we read. The decoder passes over the rest without building it."""

from typing import Any

import msgspec

from tracker.transcripts.jsonlines import lenient
from tracker.transcripts.values import mapping, objects

NOTHING = msgspec.Raw(b"null")


class Arguments(msgspec.Struct, gc=False):
    command: Any = None
    file_path: Any = None
    pattern: Any = None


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


class Attachment(msgspec.Struct, gc=False, rename="camel"):
    type: str = ""
    prompt: Any = None
    command_mode: Any = None
    origin: Any = None
    is_meta: Any = None


class Record(msgspec.Struct, gc=False, rename="camel"):
    type: str = ""
    uuid: Any = None
    timestamp: Any = None
    is_sidechain: Any = None
    message: Message | str | None = None
    attachment: Attachment | None = None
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
