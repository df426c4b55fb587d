"""What differs between the agents that have hooks."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from correctionloop.unattended.jobs import BRIEF_SECONDS
from tracker.skillfiles.layout import user_agent_folders


class Hook(NamedTuple):
    event: str
    action: str
    seconds: int
    matcher: str = ""


@dataclass(frozen=True, slots=True)
class Client:
    name: str
    settings_file: str
    memory_file: str
    hooks: tuple[Hook, ...]
    # When the hooks begin to run, and what the person must do first.
    activation: str
    timeout_units_per_second: int = 1
    allows_comments: bool = False
    # Python exits 2 when our file has gone, and this client would then withhold the tool's output from its model.
    blocks_on_exit_2: bool = False

    @property
    def folder(self) -> Path:
        return user_agent_folders()[f".{self.name}"]


_START = Hook("SessionStart", "start", BRIEF_SECONDS + 5)
# Codex allows no more than three seconds.
_END = Hook("SessionEnd", "end", 3)

CLIENTS = {
    "claude": Client(
        "claude",
        "settings.json",
        "CLAUDE.md",
        (_START, _END, Hook("PostToolUseFailure", "failure", 5)),
        "Claude Code runs the hooks from its next start, in the folders that you have trusted.",
    ),
    "codex": Client(
        "codex",
        "hooks.json",
        "AGENTS.md",
        (_START, _END),
        "Codex runs a new or changed hook only once you trust it: start `codex` and approve both (/hooks lists "
        "them). Until then `codex exec` skips them without a word.",
    ),
    "gemini": Client(
        "gemini",
        "settings.json",
        "GEMINI.md",
        (_START, _END, Hook("AfterTool", "failure", 5, "run_shell_command")),
        "Gemini CLI runs the hooks from its next start, in the folders that you have trusted.",
        timeout_units_per_second=1000,
        allows_comments=True,
        blocks_on_exit_2=True,
    ),
}
