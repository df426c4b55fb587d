"""What a client has handed the hook, and whether any watch can care."""

from __future__ import annotations

from tracker.actions import tools
from tracker.actions.places import is_absolute, tidy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

START, PROMPT, BEFORE, AFTER, END = "start", "prompt", "before", "after", "end"
# By Claude Code's names, which Codex shares, and then Gemini CLI's.
MOMENTS = {
    "SessionStart": START,
    "UserPromptSubmit": PROMPT,
    "PreToolUse": BEFORE,
    "PostToolUse": AFTER,
    "PostToolUseFailure": AFTER,
    "Stop": END,
    "BeforeAgent": PROMPT,
    "BeforeTool": BEFORE,
    "AfterTool": AFTER,
    "AfterAgent": END,
}
# Every reason starts so, which is how the readers know that no person said it.
SIGNATURE = "Correction Loop:"
_QUOTING = str.maketrans("", "", "\"'\\")
_SEPARATORS = dict.fromkeys(b";&|()/`={}<", " ") | {ord(">"): " > ", ord("$"): " $ "}
_HARMLESS_REDIRECTIONS = ("2>&1", ">&2", ">/dev/null", "> /dev/null")


def words_in(script: str) -> set[str]:
    """Every word that could be a program or an operand, with ">" if it may write a file and "$" for a variable."""
    for redirection in _HARMLESS_REDIRECTIONS:
        script = script.replace(redirection, " ")
    return set(script.replace(".exe", "").translate(_SEPARATORS).split())


class Event:
    def __init__(self, client: str, payload: dict[str, Any]) -> None:
        self.client, self.payload = client, payload
        self.moment = MOMENTS.get(self.text("hook_event_name"), "")
        self.conversation, self.agent, self.tool = map(self.text, ("session_id", "agent_id", "tool_name"))
        given = payload.get("tool_input")
        self.arguments: dict[str, Any] = given if isinstance(given, dict) else {"input": str(given or "")}
        self.kind = tools.common_name(self.tool)
        self.script = tools.script_of(self.arguments).translate(_QUOTING) if self.kind == "Bash" else ""
        self.words = words_in(self.script)
        self.paths = [change.path for change in tools.changes_of(self.arguments)] if self.writes else []

    def text(self, name: str) -> str:
        value = self.payload.get(name)
        return value if isinstance(value, str) else ""

    @property
    def writes(self) -> bool:
        return self.kind in ("Write", "Edit", "Delete")

    @property
    def is_the_persons(self) -> bool:
        """Clients also submit notifications and our own reasons as prompts."""
        return not self.text("prompt").lstrip().startswith((SIGNATURE, "<task-notification", "<hook_prompt"))

    def concerns(self, watch: dict[str, Any]) -> bool:
        if self.moment not in watch["moments"]:
            return False
        if self.moment not in (BEFORE, AFTER):
            return True
        triggers = watch["triggers"]
        if self.kind == "Bash":
            return any(map(self.words.issuperset, triggers["commands"]))
        if self.paths:
            paths = [tidy(path if is_absolute(path) else f"{self.text('cwd')}/{path}") for path in self.paths]
            return any(folder in path and path.endswith(end) for path in paths for folder, end in triggers["files"])
        return "*" in triggers["tools"] or self.kind in triggers["tools"]
