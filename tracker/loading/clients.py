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
OVERRIDE = "AGENTS.override.md"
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
    def memory_file(self) -> str:
        """The name to give a new one."""
        return {Client.CLAUDE: "CLAUDE.md", Client.GEMINI: "GEMINI.md"}.get(self, "AGENTS.md")

    @property
    def profile(self) -> Path:
        """The folder of the user's own settings and instructions."""
        return user_agent_folders()[f".{self}"]


_TRANSCRIPTS = {
    Client.CLAUDE: re.compile(r"(.+)[/\\]projects[/\\][^/\\]+[/\\][^/\\]+\.jsonl"),
    Client.CODEX: re.compile(r"(.+?)[/\\](?:archived_)?sessions[/\\](?:\d+[/\\])*rollout-[^/\\]+"),
}


def client_of(agent: str) -> Client | None:
    """The client that wrote a conversation. None for a pasted chat, or a web chat that reads no files."""
    return next((client for client in Client if agent.startswith(client) and agent != "claude-ai"), None)


def profile_of(transcript: str) -> tuple[Client, Path] | None:
    """The folder that `CLAUDE_CONFIG_DIR` or `CODEX_HOME` named when this transcript was written."""
    for client, layout in _TRANSCRIPTS.items():
        if found := layout.fullmatch(transcript):
            return client, Path(found[1])
    return None


def sends_descriptions(client: Client | None) -> bool:
    """Whether the model is shown each skill's description, so that rewording one can make it fire."""
    return client != Client.CODEX


def codex_budget(profile: Path) -> int:
    """The bytes that Codex sends of all of a project's files together."""
    limit = _codex_settings(profile).get("project_doc_max_bytes")
    return limit if isinstance(limit, int) else CODEX_BYTES


def user_memory_file(client: Client, profile: Path) -> Path:
    """The user's own file that this client sends, or would if it were there. Cursor keeps none."""
    if client == Client.CODEX and text_if_readable(profile / OVERRIDE).strip():
        return profile / OVERRIDE
    return profile / ("copilot-instructions.md" if client == Client.COPILOT else client.memory_file)


def codex_names(profile: Path) -> list[str]:
    """In each folder Codex reads the first of these that is there."""
    return [OVERRIDE, "AGENTS.md", *_names(_codex_settings(profile).get("project_doc_fallback_filenames"))]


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
