"""Reads the tool logs of release 0.1.0: the first 500 characters of each call, with no branch or file text."""

from collections.abc import Iterable
from typing import Any

from tracker.actions import Action, Walker
from tracker.actions.shell import UNKNOWN_WORD
from tracker.transcripts.refusals import refusal_in
from tracker.transcripts.values import moment

# The least that a cut input can have been cut to.
_CUT_FROM = 400


def actions_of(calls: Iterable[dict[str, Any]], agent: str, root: str, loads: list[tuple[int, str]]) -> list[Action]:
    """`loads` are the lines and names of the skills that were loaded, in order."""
    walker, actions = Walker(root, client=agent), []
    for number, call in enumerate(calls):
        line, text, failed = call.get("line") or 0, str(call.get("input") or ""), bool(call.get("error"))
        walker.skill = next((name for at, name in reversed(loads) if at < line), "")
        refused_by, reason = refusal_in(call.get("result") or "") if failed else ("", "")
        made = walker.call(
            str(call.get("tool") or ""),
            text,
            call=str(call.get("id") or f"released-{number}"),
            result="failed" if failed else "ok",
            refused_by=refused_by,
            reason=reason or call.get("result") or "",
        )
        if len(text) >= _CUT_FROM and text.endswith("…") and (last := made[-1]).kind == "run":
            last.cut = True
            rest = Action("run", last.call, len(made), last.tool, text, None, [UNKNOWN_WORD], result=last.result)
            made.append(rest)
        at = moment(call.get("at"))
        for action in made:
            action.line, action.at, action.command = line, at.timestamp() if at else None, text
            action.branch = action.branch if "checkout" in text or "switch" in text else None
        actions += made
    return actions
