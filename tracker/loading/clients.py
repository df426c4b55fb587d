"""The five clients, their folders, and the settings that change what they read."""

import json
import re
import tomllib
from enum import StrEnum
from pathlib import Path
from typing import Any

from tracker.skillfiles.layout import user_agent_folders
from tracker.skillfiles.parse import text_if_readable

CODEX_BYTES = 32 * 1024
_STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', re.DOTALL)


class Client(StrEnum):
    CLAUDE = "claude"
    CODEX = "codex"
    GEMINI = "gemini"
    CURSOR = "cursor"
    COPILOT = "copilot"

    @property
    def label(self) -> str:
        return {Client.CLAUDE: "Claude Code", Client.GEMINI: "Gemini CLI"}.get(self, self.capitalize())

    @property
    def profile(self) -> Path:
        """The folder of the user's own settings and instructions."""
        return user_agent_folders()[f".{self}"]


def client_of(agent: str) -> Client | None:
    """The client that wrote a conversation. None for a pasted chat, or a web chat that reads no files."""
    return next((client for client in Client if agent.startswith(client) and agent != "claude-ai"), None)


def sends_descriptions(client: Client | None) -> bool:
    """Whether the model is shown each skill's description, so that rewording one can make it fire."""
    return client != Client.CODEX


def codex_budget(profile: Path) -> int:
    """The bytes that Codex sends of all of a project's files together."""
    limit = _codex_settings(profile).get("project_doc_max_bytes")
    return limit if isinstance(limit, int) else CODEX_BYTES


def codex_names(profile: Path) -> list[str]:
    """In each folder Codex reads the first of these that is there."""
    return ["AGENTS.override.md", "AGENTS.md", *_names(_codex_settings(profile).get("project_doc_fallback_filenames"))]


def gemini_names(profile: Path, folder: Path) -> list[str]:
    for settings in (folder / ".gemini/settings.json", profile / "settings.json"):
        context = json_object(settings).get("context")
        if names := _names(context.get("fileName")) if isinstance(context, dict) else []:
            return list(dict.fromkeys([*names, "GEMINI.md"]))
    return ["GEMINI.md"]


def json_object(path: Path) -> dict[str, Any]:
    """Another program's settings, comments allowed. Empty if unreadable: that program then uses its defaults too."""
    try:
        loaded = json.loads(_STRING_OR_COMMENT.sub(lambda found: found[1] or "", text_if_readable(path)))
    except (ValueError, RecursionError):
        return {}
    return loaded if isinstance(loaded, dict) else {}


def _codex_settings(profile: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text_if_readable(profile / "config.toml"))
    except tomllib.TOMLDecodeError:
        return {}


def _names(value: Any) -> list[str]:
    names = value if isinstance(value, list) else [value]
    return [name for name in names if isinstance(name, str) and re.fullmatch(r"[\w.-]*\w", name)]
