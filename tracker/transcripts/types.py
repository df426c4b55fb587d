"""What every reader returns. Text here is raw: capture redacts it before anything is stored."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

MessageKind = Literal["typed", "queued", "rejection", "answer", "command"]
# These formats re-render a conversation that another file may hold, and lose its ids on the way.
RENDERINGS = ("specstory", "plain", "text")


class UnreadableTranscript(Exception):
    """A file that should hold conversations could not be read; the message names the cause."""


class NotATranscript(UnreadableTranscript):
    """A readable file in no format that we know."""


@dataclass(slots=True)
class HumanMessage:
    # From 1. In a JSON document or a database, the position of the message in its conversation.
    line: int
    kind: MessageKind
    text: str
    at: datetime | None = None
    # The client's own id, set only if it is unique across conversations and survives a fork.
    native_id: str | None = None
    prev_user: str = ""
    prev_assistant: str = ""
    prev_tools: list[str] = field(default_factory=list)
    # Skills loaded before this message, as the transcript names them, most recently loaded last.
    loaded: list[str] = field(default_factory=list)
    interrupted: bool = False
    rejected_tool: bool = False


@dataclass(slots=True)
class SkillLoad:
    """A skill was loaded, or a command or subagent was called."""

    line: int
    name: str
    at: datetime | None = None
    native_id: str | None = None
    # The skill's folder or file, where the transcript gives it.
    path: str | None = None
    # A tool call did it, and is in the tool log.
    by_tool: bool = False


@dataclass(slots=True)
class ToolCall:
    line: int
    tool: str
    # The command, path or pattern; for other tools, their arguments as JSON.
    input: str
    result: str | None = None
    error: bool = False
    at: datetime | None = None
    native_id: str | None = None
    # What the agent said between the previous call and this one.
    preamble: str = ""
    # "person", "hook" or "rule" (a deny rule), if the call was refused and so never ran; and the reason given.
    refused_by: str = ""
    refusal: str = ""
    # In full, for the tools that run commands or write files; `input` may be cut.
    arguments: dict[str, Any] | None = field(default=None, compare=False)
    # Where the client says that it was.
    cwd: str | None = field(default=None, compare=False)
    branch: str | None = field(default=None, compare=False)
    # The length of the file that it read, or of the one that it edited before the edit.
    file_lines: int | None = None
    # An earlier reading gave it unanswered; `arguments` and the like are not given again.
    carried: bool = field(default=False, compare=False)


@dataclass(slots=True)
class TurnEnd:
    line: int
    # The same in every copy of the conversation.
    key: str
    at: datetime | None
    # How the agent's last reply ends.
    reply: str
    # The reason of a hook that made the agent go on.
    sent_back: str = ""


@dataclass(slots=True)
class Transcript:
    """One conversation, or the part of it that is new since the cursor."""

    agent: str
    native_id: str
    cwd: str | None = None
    remote: str | None = None
    branch: str | None = None
    title: str = ""
    headless: bool = False
    # The conversation that this one was forked from, where the file says so.
    forked_from: str | None = None
    started_at: datetime | None = None
    last_at: datetime | None = None
    messages: list[HumanMessage] = field(default_factory=list)
    skill_loads: list[SkillLoad] = field(default_factory=list)
    tool_calls: list[ToolCall] = field(default_factory=list)
    turn_ends: list[TurnEnd] = field(default_factory=list)
    # It has neither an id nor times, so only its words tell a copy of it.
    anonymous: bool = False
    # For a subagent, the conversation that it worked for.
    parent: str | None = None
    # How often each hook ran, by its command; a hookify rule that spoke up is "hookify:NAME".
    hooks: Counter[str] = field(default_factory=Counter)


@dataclass(slots=True)
class Reading:
    """One pass over one file. Exports and databases hold many conversations; most files hold one."""

    format: str
    transcripts: list[Transcript] = field(default_factory=list)
    # Why the whole file was left out: "subagent", "headless", "own_call" or "not_a_conversation".
    skip_reason: str | None = None
    bad_lines: int = 0
    warnings: list[str] = field(default_factory=list)
    stats: dict[str, int] = field(default_factory=dict)
    # Plain JSON with no secret in it. Hand it back to read only what was added.
    cursor: dict[str, Any] = field(default_factory=dict)
    # The file no longer starts as it did at the cursor, so it was read again from the top.
    rewritten: bool = False
    # How many of the file's conversations were left out, by reason.
    skipped: dict[str, int] = field(default_factory=dict)
    # What subagents did, if `read` was asked for it. They count as left out, since no person speaks in them.
    delegated: list[Transcript] = field(default_factory=list)
    # It went on from the cursor.
    resumed: bool = False

    def left_out(self, reason: str) -> None:
        self.skipped[reason] = self.skipped.get(reason, 0) + 1

    def add_stats(self, counts: dict[str, int]) -> None:
        for name, count in counts.items():
            self.stats[name] = self.stats.get(name, 0) + count
