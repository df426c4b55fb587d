"""Gemini CLI: a log of messages that are rewritten as they change, or in older releases one JSON document."""

import re
from pathlib import Path
from typing import Any

from tracker.transcripts.conversation import Conversation
from tracker.transcripts.jsonlines import LineReader, Options
from tracker.transcripts.values import mapping, objects, string, text_blocks, text_of, tool_input, unique_id

_EXIT_CODE = re.compile(r"^Exit Code: -?[1-9]", re.MULTILINE)
_SKILL_FOLDER = re.compile(r"loaded from `([^`\n]+)`")
_ATTACHED_FILES = "--- Content from referenced files ---"


class GeminiReader(LineReader):
    format = "gemini-cli"
    resumable = False

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.header: dict[str, Any] = {}
        self.messages: dict[str, tuple[int, dict[str, Any]]] = {}

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        if "messages" in record:
            return False
        is_header = "sessionId" in record and ("projectHash" in record or "startTime" in record)
        return is_header or "$set" in record or record.get("type") == "gemini"

    def feed(self, line: int, record: dict[str, Any], raw: bytes) -> None:
        # `$patch` is passed over: on resume it removes prompts that the person did type.
        if "type" in record:
            self._keep(line, record)
        elif (target := string(record.get("$rewindTo"))) in self.messages:
            while self.messages.popitem()[0] != target:
                pass
        else:
            changes = mapping(record.get("$set", record))
            self.header |= changes
            for message in objects(changes.get("messages")):
                self._keep(line, message)

    def _keep(self, line: int, message: dict[str, Any]) -> None:
        key = string(message.get("id")) or str(len(self.messages))
        first_line = self.messages[key][0] if key in self.messages else line
        self.messages[key] = first_line, message

    def end(self) -> None:
        _replay(self.conversation, self.header, list(self.messages.values()), self.options.path)


def is_chat(document: dict[str, Any]) -> bool:
    return "sessionId" in document and any(
        message.get("type") in ("user", "gemini") for message in objects(document.get("messages"))
    )


def read_chat(document: dict[str, Any], options: Options) -> Conversation:
    conversation = options.conversation(GeminiReader.format)
    _replay(conversation, document, list(enumerate(objects(document["messages"]), 1)), options.path)
    return conversation


def _replay(
    conversation: Conversation, header: dict[str, Any], messages: list[tuple[int, dict[str, Any]]], path: Path
) -> None:
    if header.get("kind") == "subagent":
        conversation.work_for(unique_id(path.parent.name))
    transcript = conversation.transcript
    transcript.native_id = string(header.get("sessionId"))
    transcript.title = string(header.get("summary"))
    transcript.cwd = _project_root(path)
    for line, message in messages:
        at, content = message.get("timestamp"), message.get("content")
        if message.get("type") == "user":
            typed = "\n".join(text_blocks(message.get("displayContent") or content)).partition(_ATTACHED_FILES)[0]
            conversation.user_turn(line, typed, at, message.get("id"))
        elif message.get("type") == "gemini":
            conversation.saw_time(at)
            conversation.say(text_of(content))
            for call in objects(message.get("toolCalls")):
                _tool_call(conversation, line, call, call.get("timestamp") or at)
        elif text_of(content).startswith("Request cancelled"):
            conversation.interrupted = True


def _tool_call(conversation: Conversation, line: int, call: dict[str, Any], at: Any) -> None:
    name, call_id, status = string(call.get("name")), string(call.get("id")), call.get("status")
    made = conversation.call(line, name, tool_input(call.get("args")), at, call_id, call.get("args"))
    if status not in ("success", "error", "cancelled"):
        return
    responses = [mapping(mapping(part.get("functionResponse")).get("response")) for part in objects(call.get("result"))]
    output = "\n".join(string(response.get("output") or response.get("error")) for response in responses)
    display = string(call.get("resultDisplay"))
    failed = status != "success" or (name == "run_shell_command" and bool(_EXIT_CODE.search(output)))
    conversation.result(call_id, output or display, failed)
    if status == "cancelled":
        conversation.rejected_tool, made.refused_by = True, "person"
    if name == "activate_skill" and not failed:
        folder = _SKILL_FOLDER.search(display)
        conversation.load(line, string(mapping(call.get("args")).get("name")), at, call_id, folder and folder[1])


def _project_root(path: Path) -> str | None:
    chats = next((folder for folder in path.absolute().parents[:2] if folder.name == "chats"), path.absolute().parent)
    marker = chats.parent / ".project_root"
    try:
        if not marker.is_file():
            return None
        with marker.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(4096).strip() or None
    except OSError:
        return None
