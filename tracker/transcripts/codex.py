"""Codex rollouts. Each message is stored as an event and as a model item; the oldest files have only items."""

import re
from typing import Any

import msgspec

from tracker.lib.redact import redact
from tracker.transcripts import limits
from tracker.transcripts.codex_records import (
    Payload,
    Record,
    as_patch,
    decode_bare_item,
    outcome_of,
    seconds,
    uuid7_seconds,
)
from tracker.transcripts.injected import between, words_in
from tracker.transcripts.jsonlines import LineReader, Options
from tracker.transcripts.refusals import refusal_in
from tracker.transcripts.types import MessageKind, ToolCall
from tracker.transcripts.values import (
    json_object,
    mapping,
    objects,
    shell_command,
    skills_read_by,
    string,
    text_blocks,
    text_of,
    tool_input,
)

_ENVELOPES = ("session_meta", "response_item", "event_msg", "turn_context", "compacted")
_PATCHED_FILE = re.compile(r"\*\*\* (?:Add|Update|Delete) File: (.*)")
_SCRIPTED_COMMAND = re.compile(r'cmd"?: ?("(?:[^"\\]|\\.)*+")')
_IMPORTED_TURN = "external-import-turn-"
_CLOSE_OUTPUT = '…"}}'.encode()
# A fork writes its parent's lines in one burst; nobody types a prompt that soon.
_REPLAY_SECONDS = 1.0


class CodexReader(LineReader):
    format = "codex"
    decoder = msgspec.json.Decoder(Record)
    remembered = ("has_events", "prompts_are_events", "held", "began", "replaying", "turn_is_dated", "options_offered")

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.has_events = False
        self.prompts_are_events = False
        # A prompt seen only as a model item so far: [line, text, time].
        self.held: list[Any] | None = None
        self.began = 0.0
        self.replaying = False
        self.turn_is_dated = False
        self.options_offered: list[str] = []
        # Code mode's scripts that are running, by call id, each with its last command.
        self.scripts: dict[str, str] = {}

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        if "payload" in record:
            return record.get("type") in _ENVELOPES
        return "record_type" in record or {"id", "timestamp", "instructions"} <= record.keys()

    def feed(self, line: int, record: Record, raw: bytes) -> None:
        kind, payload, at = record.type, record.payload, record.timestamp
        if payload is None:
            self._bare_line(line, record, raw)
            return
        turn = string(payload.turn_id or mapping(payload.internal_chat_message_metadata_passthrough).get("turn_id"))
        if turn.startswith(_IMPORTED_TURN):
            # Another agent's conversation, copied in under today's date.
            self.held = None
            self.replaying, self.turn_is_dated = payload.type not in ("task_complete", "turn_complete"), True
        elif self.replaying:
            self._follow_replay(turn, at)
        if kind == "response_item":
            self._item(line, payload, at)
        elif kind == "event_msg":
            self.has_events = True
            if payload.type != "token_count":
                self._event(line, payload.item or payload, at)
        elif kind == "session_meta":
            self._header(mapping(json_object(raw).get("payload")), at)

    def abridge(self, raw: bytes) -> Record | None:
        """Passes over the end of a long output whose header says that the command succeeded."""
        if raw.find(b"exited with code 0\\n", 0, 500) < 0:
            return None
        record = self.decode_start(raw, raw.rfind(b" ", 0, limits.GLANCE), _CLOSE_OUTPUT)
        payload = record and record.payload
        is_output = payload and payload.type == "function_call_output" and payload.call_id
        return record if is_output and record.type and record.timestamp else None

    def end(self) -> None:
        if not self.has_events:
            self._release_held()

    def _bare_line(self, line: int, record: Record, raw: bytes) -> None:
        if record.type:
            self._item(line, decode_bare_item(raw), record.timestamp)
        elif record.timestamp:
            self._header(json_object(raw), record.timestamp)

    def _header(self, header: dict[str, Any], at: Any) -> None:
        transcript, own_id = self.conversation.transcript, string(header.get("id"))
        if transcript.native_id:
            if own_id != transcript.native_id and not self.conversation.prompts:
                transcript.forked_from = transcript.forked_from or own_id
                self.replaying = True
            return
        source = header.get("source")
        # The desktop app marks a thread that an agent handed over as a subagent's too, but a person carries it on.
        is_child = header.get("thread_source") == "subagent" and (source != "vscode" or "parent_thread_id" in header)
        if is_child or source == "subagent" or "subagent" in mapping(source):
            spawn = mapping(mapping(mapping(source).get("subagent")).get("thread_spawn"))
            # The session's id is that of the thread at the top, however deep this one is.
            above = (header.get("session_id"), header.get("parent_thread_id"), spawn.get("parent_thread_id"))
            self.conversation.work_for(next((string(each) for each in above if each and each != own_id), None))
        git = mapping(header.get("git"))
        transcript.native_id = own_id
        transcript.cwd = string(header.get("cwd")) or None
        transcript.remote = string(git.get("repository_url")) or None
        transcript.branch = string(git.get("branch")) or None
        transcript.headless = source == "exec" or header.get("originator") == "codex_exec" or isinstance(source, dict)
        transcript.forked_from = string(header.get("forked_from_id")) or None
        self.replaying = bool(transcript.forked_from) and "history_base" not in header
        self.began = seconds(at)
        self.conversation.saw_time(at)

    def _follow_replay(self, turn: str, at: Any) -> None:
        """Old forks repeat their parent under fresh times, but a turn's id still tells when the turn began."""
        if turn_began := uuid7_seconds(turn):
            self.turn_is_dated = True
            self.replaying = turn_began < (uuid7_seconds(self.conversation.transcript.native_id) or self.began)
        elif turn and not self.conversation.transcript.forked_from:
            self.replaying = False
        elif not self.turn_is_dated:
            self.replaying = seconds(at) - self.began < _REPLAY_SECONDS

    def _event(self, line: int, event: Payload, at: Any) -> None:
        kind = event.type
        if kind in ("user_message", "UserMessage"):
            self.conversation.user_records += 1
            self.prompts_are_events, self.held = True, None
            self.conversation.set_going |= bool(event.images or event.local_images)
            self._human(line, "typed", self.conversation.words_of_turn(event.message or event.content), at, event.id)
        elif kind in ("agent_message", "AgentMessage"):
            self._say(text_of(event.message or event.content), at)
        elif kind in ("exec_command_end", "CommandExecution"):
            self._command_ended(line, event, at)
        elif kind in ("patch_apply_end", "FileChange"):
            self._patch_ended(line, event, at)
        elif kind == "turn_aborted":
            self.conversation.interrupted = True
        elif kind == "thread_name_updated":
            self.conversation.transcript.title = string(event.thread_name)

    def _item(self, line: int, item: Payload, at: Any) -> None:
        kind = item.type
        if kind in ("function_call", "custom_tool_call", "local_shell_call"):
            self._call(line, item, at)
        elif kind in ("function_call_output", "custom_tool_call_output"):
            self._output(line, item, at)
        elif kind == "message" and item.role == "assistant":
            self.conversation.assistant_records += 1
            self._say(text_of(item.content), at)
        elif kind == "message" and item.role == "user":
            self._user_item(line, text_blocks(item.content), at)

    def _say(self, text: str, at: Any) -> None:
        self._release_held()
        self.conversation.saw_time(at)
        self.conversation.say(text)
        if self.replaying:
            self.conversation.go_on()

    def _user_item(self, line: int, blocks: list[str], at: Any) -> None:
        transcript = self.conversation.transcript
        for block in blocks:
            if block.startswith("<skill>"):
                self._load(line, between(block, "name"), at, between(block, "path"))
            elif block.startswith("<hook_prompt"):
                self.conversation.end_turn(sent_back=block.partition(">")[2].partition("</hook_prompt")[0] or block)
            elif block.startswith("<environment_context>"):
                transcript.cwd = transcript.cwd or between(block, "cwd") or None
        if not self.prompts_are_events and (words := words_in(blocks)):
            if not self.has_events:
                self._release_held()
            self.held = [line, words, at]

    def _release_held(self) -> None:
        if self.held:
            (line, words, at), self.held = self.held, None
            self.conversation.user_records += 1
            self._human(line, "typed", words, at)

    def _human(self, line: int, kind: MessageKind, text: str, at: Any, native_id: Any = None) -> None:
        conversation = self.conversation
        # A read that stopped between the two copies of the first prompt has reported it already.
        reported = conversation.prompts == 1 and not conversation.replies and not conversation.transcript.messages
        if not (reported and conversation.prev_user[:100] == redact(text)[:100]):
            conversation.human(line, kind, text, at, native_id, keep=not self.replaying)

    def _load(self, line: int, name: str, at: Any, path: str) -> None:
        self.conversation.load(line, name, at, path=path)
        if self.replaying:
            self.conversation.transcript.skill_loads.clear()

    def _call(self, line: int, item: Payload, at: Any) -> None:
        if self.held:
            self._release_held()
        name = string(item.name) or "shell"
        if item.type == "custom_tool_call":
            argument = string(item.input)
            arguments = {"input": argument}
            if name == "exec" and "tools.exec_command(" in argument:
                # Code mode: each command that the script runs has an event of its own, unless it was refused.
                quoted = _SCRIPTED_COMMAND.findall(argument)[-1:] or ['""']
                self.scripts[string(item.call_id)] = string(json_object(f'{{"": {quoted[0]}}}').get(""))
                return
            if name == "apply_patch":
                argument = " ".join(_PATCHED_FILE.findall(argument)) or argument
        else:
            arguments = json_object(item.arguments or item.action)
            argument = tool_input(arguments or item.arguments)
            if name == "request_user_input":
                questions = objects(arguments.get("questions"))
                options = (option for question in questions for option in objects(question.get("options")))
                self.options_offered = [string(option.get("label")) for option in options]
        self._start(line, name, argument, at, string(item.call_id), arguments)

    def _start(self, line: int, tool: str, argument: str, at: Any, call_id: str, arguments: Any = None) -> None:
        for name, path in skills_read_by(argument):
            self._load(line, name, at, path)
        if not self.replaying:
            self.conversation.call(line, tool, argument, at, call_id, arguments)

    def _command_ended(self, line: int, event: Payload, at: Any) -> None:
        if event.source == "user_shell":
            return
        call_id = string(event.call_id or event.id)
        if call_id not in self.conversation.open_calls:
            recent = self.conversation.transcript.tool_calls[-8:]
            if any(call.native_id == call_id for call in recent):
                return
            command = shell_command(event.command)
            self._start(line, "exec_command", command, at, call_id, {"cmd": event.command, "workdir": event.cwd})
        failed = bool(event.exit_code) or event.status in ("failed", "declined")
        call = self.conversation.result(call_id, string(event.aggregated_output), failed)
        if event.status == "declined":
            self._declined(call)

    def _declined(self, call: ToolCall | None) -> None:
        if not (call and call.refused_by in ("hook", "rule")):
            self.conversation.rejected_tool = True
        if call:
            call.refused_by = call.refused_by or "person"

    def _patch_ended(self, line: int, event: Payload, at: Any) -> None:
        """In code mode, this event is all that there is of a patch."""
        call_id, changes = string(event.call_id or event.id), mapping(event.changes)
        recent = (call.native_id for call in self.conversation.transcript.tool_calls[-8:])
        if changes and call_id not in self.conversation.open_calls and call_id not in recent:
            self._start(line, "apply_patch", " ".join(changes), at, call_id, {"input": as_patch(changes)})
            call = self.conversation.result(
                call_id, "", event.success is False or event.status in ("failed", "declined")
            )
            if event.status == "declined":
                self._declined(call)

    def _script_ended(self, line: int, command: str, output: str, at: Any, call_id: str) -> None:
        refused_by, reason = refusal_in(output)
        if refused_by in ("hook", "rule") and (command := reason.partition(". Command: ")[2].strip() or command):
            self._start(line, "exec_command", command, at, call_id)
            self.conversation.result(call_id, output, error=True)

    def _output(self, line: int, item: Payload, at: Any) -> None:
        call_id = string(item.call_id)
        call = self.conversation.open_calls.get(call_id)
        if call is None:
            if call_id in self.scripts:
                self._script_ended(line, self.scripts.pop(call_id), text_of(item.output), at, call_id)
            return
        text, failed = outcome_of(item.output)
        self.conversation.result(call_id, text, failed)
        if "Process running with session ID" in text[:300]:
            self.conversation.open_calls[call_id] = call  # Its exit code comes later, as an event.
        elif failed and "rejected by user" in text[:60]:
            self._declined(call)
        elif call.tool == "request_user_input":
            self._human(line, "answer", self._free_text(json_object(text)), at, call_id)

    def _free_text(self, outcome: dict[str, Any]) -> str:
        answers = (mapping(answer).get("answers") for answer in mapping(outcome.get("answers")).values())
        written = (
            text.removeprefix("user_note: ")
            for answer in answers
            for text in text_blocks(answer)
            if text not in (*self.options_offered, "None of the above") and not text.endswith("(Recommended)")
        )
        return "\n".join(written)
