"""Reads what Claude Code, Codex and Gemini CLI hand to a hook."""

from __future__ import annotations

from tracker.actions.action import Action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tracker.actions.walker import Walker


def actions_of(walker: Walker, payload: dict[str, Any], branch: str | None) -> list[Action]:
    event, cwd = payload.get("hook_event_name"), payload.get("cwd")
    if event in ("Stop", "AfterAgent"):
        walker.checkouts.recorded(branch, cwd)
        return [walker.end()]
    if event in ("UserPromptSubmit", "BeforeAgent"):
        prompt = str(payload.get("prompt") or "").strip()
        if prompt[:1] in ("/", "$") and prompt[1:2].isalpha() and "/" not in prompt.split()[0][1:]:
            walker.load(prompt.split()[0])
        return [Action("said", text=prompt)]
    if not isinstance(tool := payload.get("tool_name"), str):
        return []
    result, output = _result(event, payload.get("tool_response"))
    call = str(payload.get("tool_use_id") or "")
    arguments = payload.get("tool_input") or {}
    actions = walker.call(tool, arguments, call=call, cwd=cwd, branch=branch, result=result, output=output)
    for action in actions:
        action.subagent = bool(payload.get("agent_id"))
    return actions


def _result(event: Any, response: Any) -> tuple[str, str]:
    if event == "PostToolUseFailure":
        return "failed", ""
    if not isinstance(response, dict):
        # Codex gives the output alone, with no exit code.
        return "unknown", response if isinstance(response, str) else ""
    output = "\n".join(str(response.get(name) or "") for name in ("stdout", "stderr", "llmContent"))
    exit_code = output.rpartition("\nExit Code: ")[2][:1] if "\nExit Code: " in output else "0"
    return "failed" if response.get("error") or (event == "AfterTool" and exit_code != "0") else "ok", output
