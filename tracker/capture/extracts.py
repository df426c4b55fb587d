"""Reads one file down to the redacted columns that are stored. Imports no Django, so other processes can do it."""

from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from tracker import transcripts
from tracker.actions.history import actions_in
from tracker.actions.packing import Packed
from tracker.capture import keys
from tracker.judges.recoveries import find_recoveries
from tracker.judges.types import Recovery
from tracker.lib.redact import safe
from tracker.lib.text import fingerprint, storable
from tracker.transcripts.conversation import redacted
from tracker.transcripts.types import HumanMessage, NotATranscript, Reading, ToolCall, Transcript, UnreadableTranscript

TOOL_TEXT_LIMIT = 500
Columns = dict[str, Any]


@dataclass(slots=True)
class Delegated:
    """What a subagent did, and the key of the conversation that it counts for."""

    parent: str
    packed: Packed


@dataclass(slots=True)
class Extract:
    """One conversation."""

    cwd: str | None
    remote: str | None
    forked_from: str | None
    conversation: Columns
    messages: list[Columns]
    uses: list[Columns]
    packed: Packed
    anonymous: bool = False
    # What git printed as the checkout's remote, and before that any address that it said had moved.
    printed_remotes: tuple[str, ...] = ()


@dataclass(slots=True)
class FileExtract:
    # Without its transcripts, which `conversations` replaces. None if the file could not be read.
    reading: Reading | None
    conversations: list[Extract | Delegated] = field(default_factory=list)
    problem: str = ""
    unknown_format: bool = False


def extract_file(path: Path, cursor: dict[str, Any] | None, mtime_ns: int, include_headless: bool) -> FileExtract:
    try:
        reading = transcripts.read(path, cursor, include_headless=include_headless, subagents=True)
        modified = datetime.fromtimestamp(mtime_ns / 1e9, UTC)
        state = (cursor or {}).get("actions") if reading.resumed else None
        conversations: list[Extract | Delegated] = []
        for each in (*(() if reading.skip_reason else reading.transcripts), *reading.delegated):
            actions, next_state = actions_in(each, state)
            if "offset" in reading.cursor:
                reading.cursor["actions"] = redacted(next_state)
            hooks = {safe(command, 200): count for command, count in each.hooks.items()}
            packed = Packed.of(actions, each.native_id if each.parent else "", hooks)
            if each.parent:
                parent = keys.conversation_key(each.agent, each.parent)
                conversations.append(Delegated(parent, packed))
            else:
                conversations.append(_extract(each, modified, packed, next_state["checkouts"]["remotes"]))
    except (UnreadableTranscript, OSError) as error:
        problem = str(error).removeprefix(str(path)).lstrip(": ")
        return FileExtract(None, problem=problem, unknown_format=isinstance(error, NotATranscript))
    except Exception as error:
        # A shape that no reader foresaw must not cost the other files.
        return FileExtract(None, problem=f"the reader failed on it ({type(error).__name__}); please report this")
    reading.transcripts, reading.delegated = [], []
    return FileExtract(reading, conversations)


def _extract(transcript: Transcript, modified: datetime, packed: Packed, remotes: list[str]) -> Extract:
    # A format with no times gets the file's.
    fallback = transcript.last_at or transcript.started_at or modified
    key = keys.conversation_key(transcript.agent, transcript.native_id)
    conversation = {
        "key": key,
        "agent": transcript.agent[:32],
        "native_id": storable(transcript.native_id)[:200],
        "occasion": keys.occasion_key(transcript.native_id),
        "title": safe(transcript.title, 200),
        "branch": safe(transcript.branch or "", 200),
        "headless": transcript.headless,
        "started_at": transcript.started_at or fallback,
        "last_at": fallback,
    }
    messages = [_message(said, key, fallback) for said in transcript.messages]
    messages += [_recovery(call, way, transcript, fallback) for call, way in find_recoveries(transcript.tool_calls)]
    uses = [
        {
            "key": fingerprint("use", load.native_id or key, load.at or load.line, load.name),
            "name": safe(load.name, 255),
            "path": storable(load.path or ""),
            "line": load.line,
            "used_at": load.at or fallback,
        }
        for load in transcript.skill_loads
    ]
    parent = transcript.forked_from and keys.conversation_key(transcript.agent, transcript.forked_from)
    place = transcript.cwd, transcript.remote
    return Extract(*place, parent, conversation, messages, uses, packed, transcript.anonymous, tuple(remotes))


@lru_cache(maxsize=1024)
def _safe_input(text: str) -> str:
    """An agent runs the same commands, and opens the same files, over and over."""
    return safe(text, TOOL_TEXT_LIMIT)


def _message(said: HumanMessage, conversation: str, fallback: datetime) -> Columns:
    return {
        "key": keys.message_key(said, conversation),
        "echo": keys.echo_key(said),
        "line": said.line,
        "kind": said.kind,
        "said_at": said.at or fallback,
        "text": safe(said.text),
        "context": {
            "prev_user": safe(said.prev_user),
            "prev_assistant": safe(said.prev_assistant),
            "prev_tools": [_safe_input(tool) for tool in said.prev_tools],
            "loaded": [safe(name) for name in said.loaded],
            "interrupted": said.interrupted,
            "rejected_tool": said.rejected_tool,
        },
    }


def _recovery(call: ToolCall, way: Recovery, transcript: Transcript, fallback: datetime) -> Columns:
    parts = {name: safe(text, 1_000) for name, text in asdict(way).items()}
    asked = [said for said in transcript.messages if said.line < call.line][-1:]
    loads = [load.name for load in transcript.skill_loads if load.line < call.line]
    loaded = list(dict.fromkeys(reversed([*(asked[0].loaded if asked else []), *loads])))[::-1]
    return {
        "key": fingerprint("recovery", call.native_id or transcript.native_id, call.at, call.input),
        "line": call.line,
        "kind": "recovery",
        "said_at": call.at or fallback,
        "text": f"Failed: {parts['failed']}\nWorked: {parts['worked']}",
        "context": {
            "prev_user": safe(asked[0].text, 600) if asked else "",
            "prev_assistant": parts["explanation"],
            "loaded": [safe(name) for name in loaded],
            "recovery": parts,
        },
    }
