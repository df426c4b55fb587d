"""One use of a skill, cut out of a transcript: its events, and the facts that need no judgement."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from tracker import transcripts
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.redact import redact
from tracker.lib.text import clip, clip_start, counted, fingerprint, one_line, storable
from tracker.models import Skill
from tracker.transcripts import HumanMessage, SkillLoad, ToolCall, Transcript

TEXT_LIMIT = 600
SkillOfLoad = Callable[[SkillLoad, Transcript], Skill | None]


@dataclass(frozen=True, slots=True)
class LogEvent:
    """Redacted. `kind` is person, agent, skill or tool."""

    number: int
    line: int
    kind: str
    text: str
    tool: str = ""
    result: str | None = None
    error: bool = False

    def __str__(self) -> str:
        return f"{self.tool or self.kind}: {self.text}" + (" [failed]" if self.error else "")


@dataclass(frozen=True, slots=True)
class Use:
    skill: Skill
    transcript: Transcript
    # The same for every copy of the transcript.
    source: str
    at: datetime | None
    # Which of the skill's uses in this conversation; 0 of 0 where it was never loaded.
    number: int
    out_of: int
    events: list[LogEvent]

    @property
    def facts(self) -> dict[str, Any]:
        calls = [event for event in self.events if event.kind == "tool"]
        failures = Counter((call.tool, call.text) for call in calls if call.error)
        first_call = calls[0].number if calls else len(self.events)
        return {
            "skill_loaded": bool(self.out_of),
            "tool_calls": len(calls),
            "errors": failures.total(),
            "repeated_errors": failures.total() - len(failures),
            "unanswered": sum(call.result is None for call in calls),
            "person_replies": sum(event.kind == "person" for event in self.events[first_call:]),
            "tools": dict(Counter(call.tool for call in calls).most_common()),
        }


def read_use(
    path: Path, skill_of: SkillOfLoad, *, choose: Callable[[], Skill] | None = None, number: int | None = None
) -> Use:
    """By default the last use of the last known skill. `number` counts that skill's uses from 1."""
    found = conversations_in(path)
    loads = [(chat, load, skill_of(load, chat)) for chat in found for load in chat.skill_loads]
    # Chosen only now, because resolving the loads has made the conversation's own skills known.
    skill = choose() if choose else next((known for _, _, known in reversed(loads) if known), None)
    if skill is None:
        names = ", ".join(dict.fromkeys(load.name for _, load, _ in loads))
        problem = f"loads only unknown skills ({clip(names, 200)})" if names else "loads no skill"
        raise Refusal(f"{path} {problem}. Name the skill to score with --skill.")
    own = _distinct_uses([(chat, load) for chat, load, known in loads if known == skill])
    if number is not None and not 1 <= number <= len(own):
        raise BadInput(f"{path} holds {counted(len(own), 'use')} of {skill.pk}, so there is no use {number}.")
    if not own:
        if len(found) > 1:
            raise Refusal(f"{path} holds {len(found)} conversations, and none of them loads {skill.pk}.")
        chat = found[0]
        return Use(skill, chat, fingerprint(chat.agent, chat.native_id), chat.started_at, 0, 0, _events(chat, 0, None))
    return _use(skill, own, number or len(own))


def use_of_load(skill: Skill, chat: Transcript, loads: list[SkillLoad], load: SkillLoad) -> Use:
    """The use that `load` belongs to, where `loads` are all of the skill's in this conversation."""
    own = _distinct_uses([(chat, each) for each in loads])
    requests = [_request_line(chat, each) for _, each in own]
    return _use(skill, own, requests.index(_request_line(chat, load)) + 1)


def _use(skill: Skill, own: list[tuple[Transcript, SkillLoad]], number: int) -> Use:
    chat, load = own[number - 1]
    source = load.native_id or fingerprint(chat.agent, chat.forked_from or chat.native_id, load.at or load.line)
    return Use(skill, chat, source, load.at or chat.started_at, number, len(own), _events(chat, *_span(chat, load)))


def conversations_in(path: Path) -> list[Transcript]:
    try:
        reading = transcripts.read(path, include_headless=True)
    except transcripts.UnreadableTranscript as error:
        raise BadInput(f"{path} cannot be read: {error}") from error
    if not reading.transcripts:
        raise Refusal(f"{path} holds no conversation to score ({reading.skip_reason or 'it is empty'}).")
    return reading.transcripts


def _distinct_uses(loads: list[tuple[Transcript, SkillLoad]]) -> list[tuple[Transcript, SkillLoad]]:
    """Loading a skill twice for one request is one use."""
    first: dict[tuple[int, int], tuple[Transcript, SkillLoad]] = {}
    for chat, load in loads:
        first.setdefault((id(chat), _request_line(chat, load)), (chat, load))
    return list(first.values())


def _request_line(chat: Transcript, load: SkillLoad) -> int:
    return max((message.line for message in chat.messages if message.line <= load.line), default=0)


def _span(chat: Transcript, load: SkillLoad) -> tuple[int, int | None]:
    """From the request that led to the load, until a later request leads to another."""
    start = _request_line(chat, load)
    later = (_request_line(chat, other) for other in chat.skill_loads if other.line > load.line)
    return start, next((line for line in later if line > start), None)


def _events(chat: Transcript, start: int, end: int | None) -> list[LogEvent]:
    steps: list[HumanMessage | ToolCall | SkillLoad] = [*chat.messages, *chat.tool_calls, *chat.skill_loads]
    events: list[LogEvent] = []

    def add(line: int, kind: str, text: str, **fields: Any) -> None:
        if text or kind == "tool":
            events.append(LogEvent(len(events) + 1, line, kind, text, **fields))

    for step in sorted(steps, key=lambda step: step.line):
        if step.line < start:
            continue
        if isinstance(step, HumanMessage) and step.line > start:
            # The agent's closing words reach us only as the context of the next message.
            add(step.line, "agent", clip_start(_clean(step.prev_assistant), TEXT_LIMIT))
        if end is not None and step.line >= end:
            break
        if isinstance(step, ToolCall):
            add(step.line, "agent", _short(step.preamble))
            result = None if step.result is None else _short(step.result)
            add(step.line, "tool", _short(step.input), tool=_short(step.tool), result=result, error=step.error)
        elif isinstance(step, HumanMessage):
            add(step.line, "person", _short(step.text))
        else:
            add(step.line, "skill", _short(step.name))
    return events


def _clean(text: str) -> str:
    return one_line(redact(storable(text)))


def _short(text: str) -> str:
    return clip(_clean(text), TEXT_LIMIT)
