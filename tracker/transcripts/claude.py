"""Claude Code: one record per line, told apart by the top-level `type`."""

import re
from typing import Any

import msgspec

from tracker.lib.redact import redact
from tracker.transcripts import limits
from tracker.transcripts.claude_records import (
    Arguments,
    Attachment,
    Block,
    Details,
    Message,
    Record,
    arguments_of,
    decode_any,
    decode_details,
    file_lines,
    hooks_in,
)
from tracker.transcripts.commands import BUILT_IN_COMMANDS, SETTINGS_COMMANDS
from tracker.transcripts.conversation import ATTACHED
from tracker.transcripts.injected import between, persons_words, words_in
from tracker.transcripts.jsonlines import LineReader, Options
from tracker.transcripts.types import MessageKind, ToolCall
from tracker.transcripts.values import ends_in_news, mapping, moment, string, text_of, tool_input, written_answers

_BOOKKEEPING = frozenset({"queue-operation", "file-history-snapshot", "summary", "permission-mode", "last-prompt"})
_TITLES = frozenset({"custom-title", "ai-title", "summary"})
_BUILT_IN_SUBAGENTS = frozenset({"general-purpose", "Explore", "Plan", "Bash", "claude-code-guide", "fork"})
_LOADING_TOOLS = frozenset({"Skill", "SlashCommand", "Task", "Agent"})
_WRITING_TOOLS = frozenset({"Write", "Edit", "MultiEdit"})
_REFUSERS = {"hook": "hook", "config": "rule"}
_SKILL_FOLDER = "Base directory for this skill:"
_REFUSAL = ("The user doesn't want to ", "Permission for this tool use was denied. The tool use was rejected")
_REASON = re.compile(r"(?:the user said|reason for the rejection):\s")
_AFTER_REASON = "\n\nNote: The user's next message may contain"
_BARE_COMMAND = re.compile(r"/([\w:-]+)(?:\s+|\Z)")
_QUEUE_LENGTH = 50
_APP_ENTRYPOINTS = ("sdk-ts", "sdk-py")
# Seconds. A script that holds a dialogue answers sooner.
_TIME_TO_TYPE = 3
_CLOSE_RESULT = '…"}]}}'.encode()
_ERROR_FLAG = re.compile(rb'"is_error": ?true')
# Bytes of a remark that a person adds to a result while allowing the tool.
_LONGEST_REMARK = 4000


class ClaudeCodeReader(LineReader):
    format = "claude-code"
    decoder = msgspec.json.Decoder(Record)
    remembered = ("begun", "interactive", "scripted", "old_client", "queue", "delivered", "calling")

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.begun = False
        self.interactive = False
        self.scripted = False
        # In an app built on the SDK, which a person may be using or not.
        self.in_app = False
        self.scheduled = False
        # Messages typed mid-run, as [line, text, time]. Old clients leave no other trace of them than the queue.
        self.old_client = True
        self.queue: list[list[Any]] = []
        self.delivered: list[list[Any]] = []
        # The skill or command called last, until its body arrives.
        self.calling = ""

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        kind = string(record.get("type"))
        if kind in ("user", "assistant"):
            return "message" in record
        return bool(kind) and (kind in _BOOKKEEPING or "parentUuid" in record or "sessionId" in record)

    def feed(self, line: int, record: Record, raw: bytes) -> None:
        kind = record.type
        if record.is_sidechain and not self.conversation.transcript.parent:
            if self.begun:
                return
            self.conversation.work_for(string(decode_details(raw).session_id))
            self.conversation.transcript.native_id = self.options.path.stem
        if kind == "assistant":
            self._assistant(line, record, raw)
        elif kind == "user":
            self._user(line, record, raw)
        elif kind == "attachment" or record.hook_infos:
            if record.attachment and record.attachment.type == "queued_command":
                self._queued(line, record, record.attachment)
            for hook in hooks_in(record):
                self.conversation.transcript.hooks[hook] += 1
        elif kind == "queue-operation":
            self._queue_operation(line, record, decode_details(raw))
        elif kind == "system" and b"local_command" in raw:
            self._prompt(line, record, details := decode_details(raw), [string(details.content)], commands_only=True)
        elif kind == "system" and b'"scheduled_task_fire"' in raw:
            self.scheduled = True
        elif kind in _TITLES:
            details, transcript = decode_details(raw), self.conversation.transcript
            transcript.title = string(details.custom_title or transcript.title or details.ai_title or details.summary)
        elif isinstance(record.message, Message) and record.uuid and not kind.startswith(("api-", "system")):
            self.strangers += 1

    def abridge(self, raw: bytes) -> Record | None:
        """Passes over the second copy of a successful result, and over the end of a long one."""
        if raw.find(b'"tool_result"', 0, 500) < 0 or (end := raw.find(b'"toolUseResult"', 200)) < 0:
            return None
        open_calls = self.conversation.open_calls
        if end > 2 * limits.GLANCE and _ends_one_success(raw, end, several=len(open_calls) > 1):
            record = self.decode_start(raw, raw.rfind(b" ", 0, limits.GLANCE), _CLOSE_RESULT)
        else:
            record = self.decode_start(raw, raw.rfind(b",", 0, end), b"}")
        is_subagent = bool(self.conversation.transcript.parent)
        if record is None or record.type != "user" or record.is_sidechain is not is_subagent:
            return None
        blocks = record.message.content if isinstance(record.message, Message) else ""
        if len(blocks) != 1 or not isinstance(block := blocks[0], Block) or block.is_error:
            return None
        call = open_calls.get(block.tool_use_id)
        needs_the_end = call and (call.tool == "AskUserQuestion" or ends_in_news(call.input))
        return record if call and not needs_the_end else None

    def end(self) -> None:
        if self.old_client:
            self._flush_delivered()
        self.conversation.transcript.headless = self.scripted and not self.interactive
        self.conversation.transcript.messages.sort(key=lambda message: message.line)

    def _assistant(self, line: int, record: Record, raw: bytes) -> None:
        self.conversation.assistant_records += 1
        conversation, message, self.scheduled = self.conversation, record.message, False
        if not self.begun:
            self._note(decode_details(raw))
        if self.delivered:
            self._flush_delivered()
        conversation.last_time = record.timestamp or conversation.last_time
        if not isinstance(message, Message) or message.model == "<synthetic>":
            return
        for block in [message.content] if isinstance(message.content, str) else message.content:
            if isinstance(block, str):
                conversation.say(block)
            elif block.type == "tool_use":
                self._tool_use(line, record, block, raw)
            elif block.type == "text":
                conversation.say(block.text)
        if message.stop_reason == "tool_use":
            conversation.go_on()

    def _tool_use(self, line: int, record: Record, block: Block, raw: bytes) -> None:
        known = block.input
        argument = isinstance(known, Arguments) and (known.command or known.file_path or known.pattern)
        writes = block.name in _WRITING_TOOLS
        arguments = msgspec.structs.asdict(known) if writes and isinstance(known, Arguments) else None
        if not isinstance(argument, str) or block.name in _LOADING_TOOLS:
            arguments = arguments_of(raw, block)
            argument = tool_input(arguments)
            if block.name in _LOADING_TOOLS:
                subagent = block.name in ("Task", "Agent")
                name = string(arguments.get("subagent_type")) if subagent else argument.lstrip("/").partition(" ")[0]
                if name not in _BUILT_IN_SUBAGENTS and not name.startswith("{"):
                    self.conversation.load(line, name, record.timestamp, block.id, by_tool=True)
                    self.calling = "" if subagent else name
        call = self.conversation.call(line, block.name, argument, record.timestamp, block.id, arguments)
        call.cwd, call.branch = string(record.cwd), string(record.git_branch)

    def _user(self, line: int, record: Record, raw: bytes) -> None:
        self.conversation.user_records += 1
        content = record.message.content if isinstance(record.message, Message) else record.message or ""
        texts = []
        for block in [content] if isinstance(content, str) else content:
            if isinstance(block, str):
                texts.append(block)
            elif block.type == "tool_result":
                self._tool_result(line, record, block, raw)
            elif block.type == "text":
                texts.append(block.text)
            elif block.type in ATTACHED:
                self.conversation.set_going = True
        if texts:
            self._prompt(line, record, decode_details(raw), texts)
        self.strangers += not isinstance(record.message, Message | str)

    def _tool_result(self, line: int, record: Record, block: Block, raw: bytes) -> None:
        text = block.content if isinstance(block.content, str) else text_of(block.content)
        call = self.conversation.result(block.tool_use_id, text, bool(block.is_error))
        if block.is_error:
            self._failure(line, record, decode_details(raw), text, call or ToolCall(line, "", ""))
            if call and call.tool == "Skill":
                self.conversation.unload(call.input)
        elif call is None or call.tool == "AskUserQuestion":
            outcome = mapping(decode_any(record.tool_use_result))
            if "answers" in outcome:
                self._human(line, "answer", _free_text(outcome), record)
        elif call.tool in ("Read", "Edit", "MultiEdit"):
            call.file_lines = file_lines(call.tool, raw)

    def _failure(self, line: int, record: Record, details: Details, text: str, call: ToolCall) -> None:
        decision = mapping(details.permission_decision)
        if decision.get("decision", "accept") != "accept" and (
            refuser := _REFUSERS.get(string(decision.get("source")))
        ):
            call.refused_by, call.refusal = refuser, call.refusal or text
        if text.startswith("[Request interrupted by user"):
            self.conversation.interrupted = True
        elif details.user_feedback or details.tool_denial_by_person or text.startswith(_REFUSAL):
            self.conversation.rejected_tool = True
            call.refused_by, call.refusal = "person", ""
            reason = string(details.user_feedback) or "".join(_REASON.split(text, 1)[1:])
            if not reason.lstrip().startswith("The user wants to clarify these questions"):
                self._human(line, "rejection", persons_words(reason.partition(_AFTER_REASON)[0]), record)

    def _prompt(
        self, line: int, record: Record, details: Details, texts: list[str], commands_only: bool = False
    ) -> None:
        self._note(details)
        first = texts[0].lstrip()
        if first.startswith(_SKILL_FOLDER):
            self._skill_body(line, record, first[len(_SKILL_FOLDER) :].partition("\n")[0].strip())
        elif first.startswith("[Request interrupted by user"):
            self.conversation.interrupted = True
            self._saw_a_person()
        elif first.startswith("Stop hook feedback:"):
            self.conversation.end_turn(sent_back=first.partition(":")[2].strip() or first)
        elif first.startswith("<local-command-std") and self.calling:
            self.conversation.unload(self.calling)
            self.calling = ""
        scheduled, self.scheduled = self.scheduled and details.prompt_source != "typed", False
        if scheduled or details.is_compact_summary or details.plan_content:
            self.conversation.set_going = True
            return
        words = self.conversation.words_of_turn(texts)
        if not words or _written_by_program(details):
            return
        self.scripted, self.in_app = _is_scripted(details), details.entrypoint in _APP_ENTRYPOINTS
        now, replied = moment(record.timestamp), moment(self.conversation.last_time)
        if self.conversation.replies and now and replied and (now - replied).total_seconds() >= _TIME_TO_TYPE:
            self._saw_a_person()
        if words.startswith(("<command-name>", "<command-message>", "<command-args>")):
            self._command(line, record, between(words, "command-name").lstrip("/"), between(words, "command-args"))
        elif not commands_only:
            self.calling = ""
            self._forget_queued(words)
            self._human(line, "typed", words, record)

    def _command(self, line: int, record: Record, name: str, arguments: str) -> None:
        self.calling = "" if name in BUILT_IN_COMMANDS else name
        self._forget_queued(f"/{name} {arguments}".strip())
        self.conversation.command(line, name, arguments, record.timestamp, record.uuid, keep=self._is_wanted())

    def _skill_body(self, line: int, record: Record, folder: str) -> None:
        name = re.split(r"[/\\]", folder.rstrip("/\\"))[-1]
        for load in reversed(self.conversation.transcript.skill_loads[-8:]):
            if load.path is None and load.name.rpartition(":")[2] == name:
                load.path = folder
                break
        else:
            loads = self.conversation.transcript.skill_loads
            if not self.calling:
                self.conversation.load(line, name, record.timestamp, record.uuid, folder)
            elif loads and loads[-1].name == self.calling:
                loads[-1].path = folder
        self.calling = ""

    def _note(self, details: Details) -> None:
        transcript = self.conversation.transcript
        self.begun = True
        transcript.native_id = transcript.native_id or string(details.session_id)
        transcript.cwd = transcript.cwd or string(details.cwd) or None
        transcript.branch = string(details.git_branch) or transcript.branch
        transcript.forked_from = transcript.forked_from or string(mapping(details.forked_from).get("sessionId")) or None
        if version := re.match(r"(\d{1,5})\.(\d{1,5})\.(\d{1,5})", string(details.version)):
            self.old_client = tuple(map(int, version.groups())) < (2, 1, 100)

    def _human(self, line: int, kind: MessageKind, text: str, record: Record) -> None:
        if kind != "typed" and (text or kind != "queued"):
            self._saw_a_person()
        if text:
            self.conversation.human(line, kind, text, record.timestamp, record.uuid, keep=self._is_wanted())

    def _saw_a_person(self) -> None:
        self.interactive = self.interactive or self.in_app

    def _is_wanted(self) -> bool:
        """One file can hold both: a person may resume a scripted run, and a script theirs."""
        self.interactive = self.interactive or not self.scripted
        return self.options.include_headless or self.in_app or not self.scripted

    def _queued(self, line: int, record: Record, attachment: Attachment) -> None:
        if attachment.command_mode in (None, "prompt") and not attachment.is_meta and _is_human(attachment.origin):
            words = _queued_words(attachment.prompt)
            self._forget_queued(words)
            self._human(line, "queued", words, record)

    def _queue_operation(self, line: int, record: Record, details: Details) -> None:
        words = _queued_words(details.content)
        if details.operation == "enqueue":
            self.queue = [*self.queue[-_QUEUE_LENGTH:], [line, words, record.timestamp]]
        elif details.operation == "popAll":
            self.queue.clear()
        elif self.queue:
            named = (index for index, entry in enumerate(self.queue) if words and _same(entry[1], words))
            entry = self.queue.pop(next(named, 0))
            if details.operation == "remove" and entry[1]:
                self.delivered.append(entry)

    def _forget_queued(self, words: str) -> None:
        """The message has a record of its own, so the queue's copy is not needed."""
        for entries in (self.delivered, self.queue):
            entries[:] = [entry for entry in entries if not (entry[1] and _same(entry[1], words))]

    def _flush_delivered(self) -> None:
        for line, words, at in self.delivered:
            self._human(line, "queued", words, Record(timestamp=at))
        self.delivered = []


def _ends_one_success(raw: bytes, end: int, several: bool) -> bool:
    """Whether no error flag and no further block stand before `end`. Quotes inside a string are escaped."""
    start = limits.GLANCE // 2 if several else max(limits.GLANCE // 2, end - _LONGEST_REMARK)
    return raw.find(b'"type"', start, end) < 0 and not _ERROR_FLAG.search(raw, end - 400, end)


def _same(queued: str, words: str) -> bool:
    # Text that came through a cursor has been redacted.
    return queued == words or queued == redact(words)


def _queued_words(content: Any) -> str:
    words = words_in(content)
    command = _BARE_COMMAND.match(words)
    return "" if command and (command[1] in SETTINGS_COMMANDS or command.end() == len(words)) else words


def _is_human(origin: Any) -> bool:
    return mapping(origin).get("kind", "human") == "human"


def _written_by_program(details: Details) -> bool:
    return bool(
        details.is_meta
        or details.is_visible_in_transcript_only
        or details.source_tool
        or details.prompt_source == "system"
        or not _is_human(details.origin)
    )


def _is_scripted(details: Details) -> bool:
    if mapping(details.origin).get("kind") == "human":
        return False
    entrypoint = string(details.entrypoint)
    if entrypoint in ("", "cli"):
        return details.prompt_source == "sdk"
    return entrypoint.startswith("sdk") or entrypoint.endswith("github-action")


def _free_text(outcome: dict[str, Any]) -> str:
    """The answers that a person wrote, as opposed to the options that they picked."""
    written = written_answers(outcome.get("questions"), mapping(outcome["answers"]).values())
    notes = [string(mapping(note).get("notes")) for note in mapping(outcome.get("annotations")).values()]
    return "\n".join(dict.fromkeys(filter(None, written + notes)))
