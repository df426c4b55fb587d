"""The actions in a transcript, redacted. The hook never imports this."""

from datetime import datetime
from functools import lru_cache
from typing import Any

from tracker.actions.action import Action
from tracker.actions.shell import commands
from tracker.actions.tools import common_name, script_of
from tracker.actions.walker import OTHER_INPUT, Walker
from tracker.lib.redact import redact, safe
from tracker.lib.text import fingerprint, storable
from tracker.transcripts.types import SkillLoad, ToolCall, Transcript, TurnEnd
from tracker.transcripts.values import end_of, start_of

LONGEST_TEXT = 200_000
REASON = 500
# What a call gave, where that was not yet in the transcript when its actions were stored.
LATE_RESULT = "result"
# In any other format, a turn with no calls may only have lost them.
_LOG_EVERY_CALL = ("claude-code", "codex", "gemini-cli", "copilot-cli", "opencode", "cursor")


class _HistoryWalker(Walker):
    # A quarter of an agent's scripts are ones that it has run before.
    commands_in = staticmethod(lru_cache(maxsize=1024)(commands))


def actions_in(transcript: Transcript, state: dict[str, Any] | None = None) -> tuple[list[Action], dict[str, Any]]:
    """With the state to hand back when more of the transcript is read."""
    walker = _HistoryWalker(transcript.cwd or "/unknown", state, client=transcript.agent)
    walker.checkouts.recorded(None if state or _notes_branches(transcript) else transcript.branch, None)
    loads = [load for load in transcript.skill_loads if not load.by_tool]
    events: list[SkillLoad | ToolCall | TurnEnd] = [*loads, *transcript.tool_calls]
    if transcript.tool_calls or transcript.agent in _LOG_EVERY_CALL:
        events += transcript.turn_ends
    actions = []
    for event in sorted(events, key=lambda event: event.line):
        if isinstance(event, SkillLoad):
            walker.load(_clean(event.name))
            continue
        made = _call(walker, event) if isinstance(event, ToolCall) else [_end(walker, event)]
        at = _seconds(event.at)
        for action in made:
            action.line, action.at = event.line, at
        actions += made
    return actions, walker.state()


def call_id(call: ToolCall) -> str:
    return storable(call.native_id or "") or fingerprint(call.line, call.input)[:16]


def _notes_branches(transcript: Transcript) -> bool:
    return any(call.branch for call in transcript.tool_calls)


def _seconds(at: datetime | None) -> float | None:
    return at.timestamp() if at else None


@lru_cache(maxsize=2048)
def _clean(text: str) -> str:
    """An agent runs the same commands, and opens the same files, over and over."""
    return redact(storable(text))


def _end(walker: Walker, end: TurnEnd) -> Action:
    action = walker.end(f"end-{end.key}")
    action.text = safe(end.reply)
    if end.sent_back:
        action.refused_by, action.reason = "hook", safe(end.sent_back, REASON)
    return action


def _call(walker: Walker, call: ToolCall) -> list[Action]:
    result = "refused" if call.refused_by else "failed" if call.error else "unknown" if call.result is None else "ok"
    reason = safe(call.refusal or end_of(call.result or "", 300), REASON) if call.error else ""
    if call.carried:
        return [Action(LATE_RESULT, call_id(call), result=result, refused_by=call.refused_by, reason=reason)]
    kind = common_name(call.tool)
    arguments: dict[str, Any] = call.arguments or {"input": call.input}
    if kind == "Bash":
        # Before it is parsed, so that a secret is known by its neighbours and is in none of the pieces.
        arguments = arguments | {"command": _clean(script_of(arguments))}
    elif kind not in ("Write", "Edit", "Delete", "Skill"):
        arguments = {"input": _clean(start_of(call.input, OTHER_INPUT - 1))}
    if call.file_lines is not None:
        walker.saw_length(call.input, call.file_lines)
    actions = walker.call(
        storable(call.tool)[:200],
        arguments,
        call=call_id(call),
        cwd=call.cwd and storable(call.cwd),
        branch=call.branch and _clean(call.branch),
        result=result,
        output=storable(call.result or "") if kind == "Bash" else "",
        refused_by=call.refused_by,
        reason=reason,
    )
    for action in actions if kind in ("Write", "Edit", "Delete", "Skill") else ():
        action.path, action.command = _clean(action.path), _clean(action.command)
        if action.text:
            action.cut = action.cut or len(action.text) > LONGEST_TEXT
            action.text = redact(storable(action.text[:LONGEST_TEXT]))
    return actions
