"""Builds a Transcript from what happens in it, in order. Every format's reader reports to this class."""

from collections import deque
from operator import attrgetter
from typing import Any

from tracker.lib.redact import redact
from tracker.lib.text import storable
from tracker.transcripts import limits
from tracker.transcripts.commands import BUILT_IN_COMMANDS, SETTINGS_COMMANDS
from tracker.transcripts.injected import OWN_CALL_MARKER, words_in
from tracker.transcripts.refusals import refusal_in
from tracker.transcripts.types import HumanMessage, MessageKind, SkillLoad, ToolCall, Transcript, TurnEnd
from tracker.transcripts.values import both_ends_of, end_of, ends_in_news, moment, objects, start_of, text_of, unique_id

ATTACHED = ("image", "document")
_SAVED_DETAILS = ("native_id", "cwd", "remote", "branch", "title", "headless", "forked_from", "parent")
_SAVED_FIELDS = ("prev_user", "loaded", "interrupted", "rejected_tool", "prompts", "replies")


class LeftOut(Exception):
    """The whole conversation is none of ours; the argument is the reason."""


class Conversation:
    def __init__(
        self, agent: str, native_id: str = "", tool_text: int = limits.TOOL_TEXT, subagents: bool = False
    ) -> None:
        self.subagents = subagents
        self.transcript = Transcript(agent, native_id)
        self.tool_text = tool_text
        self.prev_user = ""
        self.loaded: list[str] = []
        self.interrupted = False
        self.rejected_tool = False
        # Counted over the whole file, where the transcript holds only what is new.
        self.prompts = 0
        self.replies = 0
        # Something other than a person's words set the agent going: an attachment, a plan, a schedule.
        self.set_going = False
        # Counted over this reading alone.
        self.user_records = self.assistant_records = self.text_blocks = 0
        self.open_calls: dict[str, ToolCall] = {}
        self._carried_calls: set[str] = set()
        self._said = ""
        self._tools: deque[ToolCall] = deque(maxlen=limits.PREV_TOOLS)
        self._preamble = ""
        self._answered = False
        # The agent's last act was to speak, at this time, so that its turn may be over.
        self._closing: list[Any] | None = None
        self._line = 0
        self._first_time: Any = None
        self.last_time: Any = None

    def saw_time(self, at: Any) -> None:
        if at:
            self._first_time = self._first_time or at
            self.last_time = at

    def work_for(self, parent: str | None) -> None:
        """This is a subagent's conversation."""
        if not (self.subagents and parent):
            raise LeftOut("subagent")
        self.transcript.parent = parent

    def end_turn(self, sent_back: str = "") -> None:
        """`sent_back` is the reason of a hook that would not let the agent stop."""
        if self._closing and not self.interrupted:
            at = moment(self._closing[0])
            key = str(at.timestamp()) if at else f"{self._line}-{self.replies}"
            reply = end_of(self._said.strip(), limits.REPLY)
            self.transcript.turn_ends.append(TurnEnd(self._line, key, at, reply, sent_back))
        self._closing = None

    def go_on(self) -> None:
        """What the agent just said does not end its turn."""
        self._closing = None

    def user_turn(self, line: int, content: Any, at: Any = None, native_id: Any = None) -> None:
        """A turn in the user's name, which may hold injected text beside or instead of their words."""
        self.user_records += 1
        self.human(line, "typed", self.words_of_turn(content), at, native_id)

    def words_of_turn(self, content: Any) -> str:
        words = words_in(content)
        if not words and (text_of(content).strip() or any(each.get("type") in ATTACHED for each in objects(content))):
            self.set_going = True
        return words

    def command(
        self, line: int, name: str, arguments: str, at: Any = None, native_id: Any = None, *, keep: bool = True
    ) -> None:
        """A slash command: a use of the skill or command of that name, and a message if it has arguments."""
        name = name.lstrip("/")
        self.set_going |= name not in SETTINGS_COMMANDS
        if name not in BUILT_IN_COMMANDS:
            self.load(line, name, at, native_id)
        if name and name not in SETTINGS_COMMANDS and (arguments or name not in BUILT_IN_COMMANDS):
            self.human(line, "command", f"/{name} {arguments}", at, native_id, keep=keep and bool(arguments))

    def human(
        self, line: int, kind: MessageKind, text: str, at: Any = None, native_id: Any = None, *, keep: bool = True
    ) -> None:
        """A person's words. With `keep` off they are only context for what follows."""
        text = storable(text.replace("\r\n", "\n").strip())
        if not text:
            return
        if not self.prompts and OWN_CALL_MARKER in text:
            raise LeftOut("own_call")
        if kind in ("typed", "command"):
            self.end_turn()
        self._line = max(self._line, line)
        self.prompts += 1
        self.saw_time(at)
        if keep:
            self.transcript.messages.append(
                HumanMessage(
                    line,
                    kind,
                    text,
                    moment(at),
                    unique_id(native_id),
                    self.prev_user,
                    self._last_words(),
                    [start_of(f"{call.tool}: {call.input}", limits.PREV_TOOL) for call in self._tools],
                    self.loaded.copy(),
                    self.interrupted,
                    self.rejected_tool,
                )
            )
        self.prev_user = start_of(text, limits.PREV_USER)
        self.interrupted = self.rejected_tool = False
        # A remark in the middle of a turn leaves that turn as the context of the next message.
        self._answered = self._answered or kind in ("typed", "command")

    def say(self, text: str) -> None:
        if not text or text.isspace():
            return
        self._closing = [self.last_time]
        if self._answered:
            self._begin_turn()
        elif self._said == text:
            return
        self._said = self._preamble = text
        self.replies += 1
        self.text_blocks += 1
        self.interrupted = self.rejected_tool = False

    def call(
        self, line: int, tool: str, argument: str, at: Any = None, call_id: str = "", arguments: Any = None
    ) -> ToolCall:
        if self._answered:
            self._begin_turn()
        self._closing, self._line = None, line
        if len(argument) > self.tool_text:
            arguments = arguments or {"input": argument}
            argument = start_of(argument, self.tool_text)
        preamble = self._preamble and start_of(self._preamble, limits.PREAMBLE)
        call = ToolCall(line, tool, argument, None, False, moment(at), unique_id(call_id), preamble)
        call.arguments = arguments if isinstance(arguments, dict) else None
        self._preamble = ""
        self.transcript.tool_calls.append(call)
        self._tools.append(call)
        self.open_calls[call_id] = call
        return call

    def result(self, call_id: str, text: str, error: bool = False) -> ToolCall | None:
        call = self.open_calls.pop(call_id, None)
        if call is None:
            return None
        if error:
            call.refused_by, call.refusal = refusal_in(text)
        if len(text) > self.tool_text:
            whole = error or ends_in_news(call.input)
            text = both_ends_of(text, self.tool_text) if whole else start_of(text, self.tool_text)
        call.result = text
        call.error = error
        if call_id in self._carried_calls:
            self._carried_calls.remove(call_id)
            call.carried = True
            self.transcript.tool_calls.append(call)
        return call

    def load(
        self,
        line: int,
        name: str,
        at: Any = None,
        native_id: Any = None,
        path: str | None = None,
        by_tool: bool = False,
    ) -> None:
        name = storable(name.strip().lstrip("/"))[:200]
        if name:
            load = SkillLoad(line, name, moment(at), unique_id(native_id), path or None, by_tool)
            self.transcript.skill_loads.append(load)
            self.loaded = [*(other for other in self.loaded if other != name), name][-limits.LOADED_SKILLS :]

    def unload(self, name: str) -> None:
        """Takes back the latest load of `name`, which turned out not to be one."""
        loads = self.transcript.skill_loads
        for index in range(len(loads) - 1, max(-1, len(loads) - 20), -1):
            if loads[index].name == name:
                del loads[index]
                break
        if name in self.loaded and not any(load.name == name for load in loads[-200:]):
            self.loaded.remove(name)

    def finish(self) -> Transcript:
        self.end_turn()
        transcript = self.transcript
        transcript.started_at = moment(self._first_time or self.last_time)
        transcript.last_at = moment(self.last_time)
        transcript.title = start_of(storable(transcript.title), 200)
        transcript.native_id = storable(transcript.native_id)[:200]
        transcript.tool_calls.sort(key=attrgetter("line"))
        return transcript

    def stats(self) -> dict[str, int]:
        assistant = self.assistant_records or self.text_blocks
        return {"user": self.user_records, "assistant": assistant, "text_blocks": self.text_blocks}

    def save(self) -> dict[str, Any]:
        """The context as plain, redacted JSON."""
        open_calls = list(self.open_calls.items())[-limits.OPEN_CALLS :]
        return redacted(
            {
                "details": {name: getattr(self.transcript, name) for name in _SAVED_DETAILS},
                "fields": {name: getattr(self, name) for name in _SAVED_FIELDS},
                "said": self._last_words(),
                "preamble": start_of(self._preamble, limits.PREAMBLE),
                "tools": [[call.tool, start_of(call.input, limits.PREV_TOOL)] for call in self._tools],
                "answered": self._answered,
                "line": self._line,
                "set_going": self.set_going,
            }
        ) | {
            "times": [time and time.isoformat() for time in map(moment, (self._first_time, self.last_time))],
            "open": [
                [storable(key), call.line, *redacted([call.tool, call.input, call.preamble]), str(call.at or "")]
                for key, call in open_calls
            ],
        }

    def restore(self, saved: dict[str, Any]) -> None:
        for name in _SAVED_DETAILS:
            setattr(self.transcript, name, {"parent": None, **saved["details"]}[name])
        for name in _SAVED_FIELDS:
            setattr(self, name, saved["fields"][name])
        self.loaded = list(self.loaded)
        self._said, self._line = saved["said"], saved.get("line", 0)
        self.set_going = saved.get("set_going", False)
        self._preamble, self._answered = saved["preamble"], saved["answered"]
        self._tools.extend(ToolCall(0, tool, argument) for tool, argument in saved["tools"])
        self._first_time, self.last_time = saved["times"]
        for key, line, tool, argument, preamble, at in saved["open"]:
            self.open_calls[key] = ToolCall(line, tool, argument, None, False, moment(at), unique_id(key), preamble)
        self._carried_calls = set(self.open_calls)

    def _last_words(self) -> str:
        return end_of(self._said.strip(), limits.PREV_ASSISTANT)

    def _begin_turn(self) -> None:
        self._tools.clear()
        self._said = self._preamble = ""
        self._answered = False


def redacted(value: Any) -> Any:
    """A copy of plain JSON that is safe to store."""
    if isinstance(value, str):
        return value and redact(storable(value))
    if isinstance(value, dict):
        return {key: redacted(item) for key, item in value.items()}
    return [redacted(item) for item in value] if isinstance(value, list) else value
