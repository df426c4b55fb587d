"""Actions as a model is shown them: short, redacted, and the same on every machine."""

import re
from pathlib import Path
from typing import Any

from tracker.actions import Action
from tracker.lib.redact import redact
from tracker.lib.text import clip, one_line
from tracker.llm import Request, load_prompt, quote_untrusted

_SOMEBODYS_HOME = re.compile(r"(?:/home|/Users|[A-Z]:\\Users)[/\\][\w.-]+")
_READERS = frozenset({"Read", "Grep", "Glob", "ToolSearch", "TaskCreate", "TaskUpdate", "TaskList", "TodoWrite"})
_LOOKING = frozenset({"cat", "cd", "echo", "find", "grep", "head", "ls", "pwd", "rg", "sleep", "sort", "tail", "wc"})


def portable(text: str) -> str:
    """With no path that names a machine or an account."""
    if len(own := str(Path.home())) > 1:
        # Claude Code names folders after the paths that they are about.
        text = text.replace(own, "~").replace(re.sub(r"[^A-Za-z0-9]", "-", own) + "-", "~-")
    return _SOMEBODYS_HOME.sub("~", text)


def excerpt(text: str, limit: int) -> str:
    return clip(one_line(redact(portable(text)[: 4 * limit])), limit)


def described(action: Action, limit: int = 200) -> str:
    if action.kind == "said":
        return f"PERSON: {excerpt(action.text or '', limit)}"
    if action.kind == "end":
        return f"END OF TURN: {excerpt(action.text or '', limit)}".removesuffix(": ")
    if action.kind == "run":
        words = f"run: {action.text or action.command}"
    elif action.kind == "write":
        words = f"{action.shown()}: {action.text}" if action.text else action.shown()
    else:
        words = action.shown() if action.kind == "delete" else f"{action.tool}: {action.text or action.command}"
    if action.refused_by:
        return f"[refused by a {action.refused_by}] {excerpt(words, limit)} ({excerpt(action.reason, limit // 2)})"
    return f"{'[failed] ' if action.result == 'failed' else ''}{excerpt(words, limit)}"


def only_looks(action: Action) -> bool:
    """Whether it read or printed something, and so is the first to be left out."""
    return action.tool in _READERS or (action.kind == "run" and not _LOOKING.isdisjoint(action.words[:1]))


def circumstances(action: Action) -> dict[str, str]:
    return {name: value for name in ("branch", "skill") if (value := getattr(action, name))}


def request(task: str, system: list[str], schema: dict[str, Any], *, batch: str = "", **material: Any) -> Request:
    """`system` names prompt files. Material that is empty is left out."""
    prompt = "\n\n".join(f"{name}:\n{laid_out(value)}" for name, value in material.items() if value)
    return Request(task, "\n\n".join(load_prompt(__file__, name) for name in system), prompt, schema, batch)


def laid_out(value: Any) -> str:
    return "\n".join(map(quote_untrusted, value)) if isinstance(value, list) else quote_untrusted(value)
