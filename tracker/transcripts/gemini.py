"""Gemini CLI: a log of messages that are rewritten as they change, or in older releases one JSON document."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any

from tracker.transcripts import limits
from tracker.transcripts.conversation import Conversation
from tracker.transcripts.jsonlines import LineReader, Options
from tracker.transcripts.values import json_object, mapping, moment, objects, string, text_of, tool_input, unique_id

_EXIT_CODE = re.compile(r"^Exit Code: -?[1-9]", re.MULTILINE)
_SKILL_FOLDER = re.compile(r"loaded from `([^`\n]+)`")
_BLOCKED = "Agent execution blocked"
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
    prompts = _Prompts(path, transcript.native_id)
    before: dict[str, Any] = {}
    for line, message in messages:
        at, content = message.get("timestamp"), message.get("content")
        if message.get("type") == "user":
            if prompts.is_typed(message, before):
                conversation.user_turn(line, _shown(message), at, message.get("id"))
            elif (reason := text_of(content)) and not reason.endswith("Please continue."):
                conversation.end_turn(sent_back=reason)
        elif message.get("type") == "gemini":
            conversation.saw_time(at)
            conversation.say(text_of(content))
            for call in objects(message.get("toolCalls")):
                _tool_call(conversation, line, call, call.get("timestamp") or at)
        elif text_of(content).startswith("Request cancelled"):
            conversation.interrupted = True
        before = message


def _shown(message: dict[str, Any]) -> str:
    return text_of(message.get("displayContent") or message.get("content")).partition(_ATTACHED_FILES)[0]


class _Prompts:
    """Tells a prompt from an AfterAgent hook's reason, which is recorded as a user's message too."""

    def __init__(self, path: Path, session: str) -> None:
        self.path, self.session = path, session
        self.last = ""

    def is_typed(self, message: dict[str, Any], before: dict[str, Any]) -> bool:
        sent, shown = text_of(message.get("content")).strip(), _shown(message).strip()
        if not sent:
            return True
        if sent.startswith("Correction Loop:") or text_of(before.get("content")).startswith(_BLOCKED):
            return False
        # The client shows it under the name of whatever began the turn: the last prompt, or a tool's result.
        if message.get("displayContent") and shown in ("", self.last) and not shown.startswith("/"):
            return bool(shown) and shown.split()[0] in sent.split() and (shown in sent or "@" in shown)
        if self._follows_at_once(message, before) and shown not in self._history:
            return False
        self.last = shown
        return True

    @staticmethod
    def _follows_at_once(message: dict[str, Any], before: dict[str, Any]) -> bool:
        now, then = moment(message.get("timestamp")), moment(before.get("timestamp"))
        is_reply = before.get("type") == "gemini" and not before.get("toolCalls")
        return bool(is_reply and now and then and 0 < (now - then).total_seconds() < 1)

    @cached_property
    def _history(self) -> set[str]:
        """What was typed at the prompt. A message that waited in the queue follows at once too, but is here."""
        file = self.path.absolute().parent.parent / "logs.json"
        try:
            raw = file.read_bytes() if file.is_file() and file.stat().st_size <= limits.DOCUMENT_BYTES else b"[]"
        except OSError:
            return set()
        entries = objects(json_object(b'{"": ' + raw + b"}").get(""))
        return {string(entry.get("message")).strip() for entry in entries if entry.get("sessionId") == self.session}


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
