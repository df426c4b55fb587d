"""What differs between the agents that have hooks."""

import sys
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
    label: str
    settings_file: str
    memory_file: str
    hooks: tuple[Hook, ...]
    # When the hooks begin to run, and what the person must do first.
    activation: str
    timeout_units_per_second: int = 1
    allows_comments: bool = False
    # Python exits 2 when our file has gone, and this client would then withhold the tool's output from its model.
    blocks_on_exit_2: bool = False
    powershell_on_windows: bool = False

    @property
    def folder(self) -> Path:
        return user_agent_folders()[f".{self.name}"]

    @property
    def settings_path(self) -> Path:
        return self.folder / self.settings_file

    @property
    def uses_powershell(self) -> bool:
        return self.powershell_on_windows and sys.platform == "win32"


_START = Hook("SessionStart", "start", BRIEF_SECONDS + 5)
# Codex allows no more than three seconds.
_END = Hook("SessionEnd", "end", 3)

CLIENTS = {
    "claude": Client(
        "claude",
        "Claude Code",
        "settings.json",
        "CLAUDE.md",
        (_START, _END, Hook("PostToolUseFailure", "failure", 5)),
        "Claude Code runs the hooks from its next start, in the folders that you have trusted.",
    ),
    "codex": Client(
        "codex",
        "Codex",
        "hooks.json",
        "AGENTS.md",
        (_START, _END),
        "Codex runs a new or changed hook only once you trust it: start `codex` and approve ours (/hooks lists "
        "them). Until then `codex exec` skips them without a word.",
    ),
    "gemini": Client(
        "gemini",
        "Gemini CLI",
        "settings.json",
        "GEMINI.md",
        (_START, _END, Hook("AfterTool", "failure", 5, "run_shell_command")),
        "Gemini CLI runs the hooks from its next start, in the folders that you have trusted.",
        timeout_units_per_second=1000,
        allows_comments=True,
        blocks_on_exit_2=True,
        powershell_on_windows=True,
    ),
}
