"""Messages that are a role and its content: Cursor's transcripts, and plain JSON from any script."""

import re
from pathlib import Path
from typing import Any

from tracker.transcripts.conversation import Conversation
from tracker.transcripts.injected import between
from tracker.transcripts.jsonlines import LineReader, Options
from tracker.transcripts.values import (
    json_object,
    mapping,
    objects,
    skill_files,
    skills_read_by,
    string,
    text_blocks,
    text_of,
    tool_input,
    unique_id,
)

PERSON = ("user", "human")
AGENT = ("assistant", "model", "ai", "agent")
_READING_TOOLS = ("Read", "ReadFile", "read_file")


class PlainLinesReader(LineReader):
    format = "plain"
    resumable = False

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        return is_message(record)

    def feed(self, line: int, record: dict[str, Any], raw: bytes) -> None:
        add_message(self.conversation, line, record)


class CursorReader(LineReader):
    format = "cursor"

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        describe_cursor_file(self.conversation, options.path)

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        return record.get("role") in ("user", "assistant") and "message" in record and "type" not in record

    def feed(self, line: int, record: dict[str, Any], raw: bytes) -> None:
        message = record.get("message")
        content = message.get("content") if isinstance(message, dict) else message
        if record.get("role") == "user":
            cursor_prompt(self.conversation, line, "\n".join(text_blocks(content)))
        elif record.get("role") == "assistant":
            _agent_turn(self.conversation, line, content, None)
        elif record.get("status") == "aborted":
            self.conversation.interrupted = True


def cursor_prompt(conversation: Conversation, line: int, text: str) -> None:
    for name, path in skill_files(between(text, "manually_attached_skills"))[:5]:
        conversation.load(line, name, path=path)
    conversation.user_turn(line, between(text, "user_query") if "<user_query>" in text else text)


def describe_cursor_file(conversation: Conversation, path: Path) -> None:
    """Cursor writes no header: the path says which conversation and project this is."""
    if path.parent.name == "subagents":
        conversation.work_for(unique_id(path.parent.parent.name))
    conversation.transcript.native_id = unique_id(path.stem) or ""
    for folder in path.absolute().parents[:3]:
        if folder.name == "agent-transcripts":
            conversation.transcript.cwd = _folder_named(folder.parent.name, Path(folder.anchor))


def _folder_named(slug: str, root: Path) -> str | None:
    """The existing folder whose path, with punctuation turned into hyphens, is `slug`."""
    try:
        children = sorted(root.iterdir())
    except OSError:
        return None
    for child in children:
        name = re.sub(r"[\W_]+", "-", child.name).strip("-")
        if name == slug:
            return str(child)
        if name and slug.startswith(f"{name}-") and (found := _folder_named(slug[len(name) + 1 :], child)):
            return found
    return None


def is_message(value: dict[str, Any]) -> bool:
    role = string(value.get("role")).lower()
    return role in (*PERSON, *AGENT, "system", "developer", "tool") and not value.keys().isdisjoint(
        ("content", "text", "parts", "tool_calls")
    )


def is_chat(document: dict[str, Any]) -> bool:
    return any(map(is_message, objects(document.get("messages"))))


def read_chat(document: dict[str, Any], options: Options) -> Conversation:
    conversation = options.conversation("plain", unique_id(document.get("id")) or "")
    conversation.transcript.title = string(document.get("title"))
    conversation.transcript.cwd = string(document.get("cwd")) or None
    for position, message in enumerate(objects(document["messages"]), 1):
        add_message(conversation, position, message)
    return conversation


def add_message(conversation: Conversation, line: int, message: dict[str, Any]) -> None:
    """One message in the shape of the OpenAI or the Anthropic API."""
    role = string(message.get("role")).lower()
    content = message.get("content") or message.get("text") or message.get("parts")
    at = message.get("timestamp") or message.get("created_at")
    if role in PERSON:
        for block in objects(content):
            if block.get("type") == "tool_result":
                text = text_of(block.get("content"))
                conversation.result(string(block.get("tool_use_id")), text, bool(block.get("is_error")))
        conversation.user_turn(line, content, at)
    elif role in AGENT:
        _agent_turn(conversation, line, content, at)
        for call in objects(message.get("tool_calls")):
            function = mapping(call.get("function"))
            tool, arguments = string(function.get("name")), json_object(function.get("arguments"))
            conversation.call(line, tool, tool_input(arguments), at, string(call.get("id")), arguments)
    elif role == "tool":
        conversation.result(string(message.get("tool_call_id")), text_of(content))


def _agent_turn(conversation: Conversation, line: int, content: Any, at: Any) -> None:
    conversation.saw_time(at)
    conversation.say(text_of(content))
    for block in objects(content):
        if block.get("type") == "tool_use":
            log_tool(conversation, line, string(block.get("name")), block.get("input"), block.get("id"))


def log_tool(conversation: Conversation, line: int, tool: str, arguments: Any, call_id: Any = None) -> None:
    """A call in a format that does not mark skill loads, where reading a SKILL.md is one."""
    argument = tool_input(arguments)
    conversation.call(line, tool, argument, None, string(call_id), arguments)
    if tool == "Skill":
        conversation.load(line, argument)
    for name, path in skill_files(argument) if tool in _READING_TOOLS else skills_read_by(argument):
        conversation.load(line, name, path=path)
