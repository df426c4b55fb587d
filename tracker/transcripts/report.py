"""A reading as the `transcript` command shows it: redacted, with the tool log cut short."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tracker.lib.redact import redact
from tracker.lib.text import counted, one_line, storable
from tracker.transcripts.types import HumanMessage, Reading, ToolCall

SKIP_REASONS = {
    "subagent": "This is a subagent's transcript: its prompts were written by another agent, so capture skips it.",
    "own_call": "This is one of Correction Loop's own model calls, so capture skips it.",
    "not_a_conversation": "This file holds no conversation.",
    "headless": "This is a headless run: capture skips it unless given --include-headless.",
}


def describe(path: Path, reading: Reading, cap: int) -> dict[str, Any]:
    """With `cap` 0, tool input and results are not cut."""
    transcripts = reading.transcripts
    calls = [call for transcript in transcripts for call in transcript.tool_calls]
    messages = [_message(message, each.native_id) for each in transcripts for message in each.messages]
    counts = {name: reading.stats.get(name, 0) for name in ("user", "assistant", "text_blocks")}
    return {
        "transcript": str(path),
        "format": reading.format,
        "headless": any(transcript.headless for transcript in transcripts),
        "skip_reason": reading.skip_reason,
        "warnings": reading.warnings,
        "stats": {
            "lines": reading.stats.get("lines", counts["user"] + counts["assistant"]),
            **counts,
            "tool_use": len(calls),
            "tool_result": sum(call.result is not None for call in calls),
            "errors": sum(call.error for call in calls),
            "conversations": len(transcripts),
            "messages": len(messages),
            "bad_lines": reading.bad_lines,
        },
        "messages": messages,
        "skills": [{"line": load.line, "name": redact(load.name)} for each in transcripts for load in each.skill_loads],
        "events": [_event(index, call, cap) for index, call in enumerate(calls)],
    }


def _message(message: HumanMessage, conversation: str) -> dict[str, Any]:
    return {
        "line": message.line,
        "kind": message.kind,
        "text": redact(message.text),
        "at": message.at,
        "conversation": conversation,
    }


def _event(index: int, call: ToolCall, cap: int) -> dict[str, Any]:
    return {
        "i": index,
        "kind": "tool_use",
        "line": call.line,
        "tool": _short(call.tool, 100),
        "input": _short(call.input, cap),
        "result": None if call.result is None else _short(call.result, cap),
        "error": call.error,
    }


def _short(text: str, cap: int) -> str:
    text = one_line(redact(storable(text)))
    return text[:cap] + "…" if cap and len(text) > cap else text


def as_text(report: dict[str, Any]) -> Iterator[str]:
    stats = report["stats"]
    yield f"{report['transcript']} ({report['format']})"
    if reason := report["skip_reason"] or ("headless" if report["headless"] else None):
        yield SKIP_REASONS[reason]
    totals = (
        counted(stats["messages"], "human message"),
        f"{counted(stats['tool_use'], 'tool call')} ({stats['errors']:,} failed)",
        counted(stats["bad_lines"], "damaged line"),
    )
    yield ", ".join(totals)
    if report["messages"]:
        yield "\nMessages"
    for message in report["messages"]:
        yield f"{message['line']:>6}  {message['kind']:<9}  " + message["text"].replace("\n", "\n" + " " * 19)
    if report["skills"]:
        yield "\nSkills used"
    for load in report["skills"]:
        yield f"{load['line']:>6}  {load['name']}"
    if report["events"]:
        yield "\nTool log"
    for event in report["events"]:
        yield f"{event['line']:>6}  {event['tool']}: {event['input']}"
        outcome = "(no result)" if event["result"] is None else event["result"]
        yield f"        {'ERROR' if event['error'] else '->'} {outcome}"
