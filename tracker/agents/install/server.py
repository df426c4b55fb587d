"""Our MCP server in each client's list of servers."""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import Any

from correctionloop.unattended.launch import hook_command
from tracker.agents.install.clients import Client
from tracker.agents.install.plan import Plan, Step, TextFile
from tracker.agents.install.settings_file import SettingsFile
from tracker.lib.errors import Refusal

NAME = "correctionloop"
# Codex gives a server ten seconds to start unless it is told otherwise.
START_SECONDS = 30
_OUR_HEADER = rf"""\[[ \t]*mcp_servers\.["']?{NAME}["']?[ \t]*"""
# The table and its subtables, each up to its last line that is neither blank nor a comment.
_OUR_TABLES = re.compile(
    rf"(?:^\n)?^{_OUR_HEADER}[.\]].*\n?(?:(?:[ \t]*(?:#.*)?\n)*[ \t]*[^\s\[#].*\n?)*", re.MULTILINE
)
_LAUNCH = re.compile(rf"(^{_OUR_HEADER}\].*\n)command = .*\nargs = .*\]\n", re.MULTILINE)


def plan_server(client: Client, settings: SettingsFile, *, remove: bool) -> Plan:
    """Gemini CLI's list is in `settings`, which the caller writes. A list that cannot be used costs only the server."""
    try:
        if client.name == "codex":
            return Plan(_in_toml(TextFile(client.folder / "config.toml", private=True), remove))
        if client.name == "claude":
            return Plan(_in_claudes_state(client, remove))
        _in_json(settings, remove)
    except Refusal as refusal:
        return Plan(notes=[f"The MCP server was not {'taken out' if remove else 'registered'}. {refusal}"])
    return Plan()


def _launch() -> dict[str, Any]:
    program, *arguments = hook_command("run", "mcp")
    return {"command": program, "args": arguments}


def _summary(remove: bool) -> str:
    return "take out the MCP server" if remove else "register the MCP server"


def _require_ours(entry: Any, path: Path) -> None:
    arguments = entry.get("args") if isinstance(entry, dict) else None
    if entry is not None and not (isinstance(arguments, list) and arguments[-2:] == ["run", "mcp"]):
        raise Refusal(f"The server named {NAME} in {path} is your own, so it stays as it is.")


def _in_json(settings: SettingsFile, remove: bool) -> None:
    servers = dict(settings.member("mcpServers"))
    _require_ours(servers.get(NAME), settings.path)
    if remove:
        servers.pop(NAME, None)
    else:
        servers[NAME] = servers.get(NAME, {}) | _launch()
    settings.change("mcpServers", servers, _summary(remove))


def _in_claudes_state(client: Client, remove: bool) -> list[Step]:
    folder = client.folder if os.environ.get("CLAUDE_CONFIG_DIR") else Path.home()
    state = SettingsFile(folder / ".claude.json", private=True)
    _in_json(state, remove)
    steps = state.steps()
    return state.file.delete() if steps and not state.value and not state.path.is_symlink() else steps


def _in_toml(file: TextFile, remove: bool) -> list[Step]:
    rest, ours = _split(file.text, file.path)
    _require_ours(ours, file.path)
    if (ours is None) if remove else (ours and ours | _launch() == ours):
        return []
    lines = "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in _launch().items())
    text = _OUR_TABLES.sub("", file.text)
    if not remove and _LAUNCH.search(file.text):
        # In place, so that the tools which the person has approved stay approved.
        text = _LAUNCH.sub(lambda found: found[1] + lines, file.text)
    elif not remove:
        gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
        text += f"{gap}[mcp_servers.{NAME}]\n{lines}startup_timeout_sec = {START_SECONDS}\n"
    by_hand = f"{file.path} lists its servers in a form that `install` cannot edit. Use `codex mcp` for this one."
    try:
        rest_after, ours_after = _split(text, file.path)
    except Refusal as error:
        raise Refusal(by_hand) from error
    if rest_after != rest or (ours_after is None) != remove:
        raise Refusal(by_hand)
    if not text and not file.path.is_symlink():
        return file.delete()
    return file.write(text, f"{_summary(remove)} in {file.path}")


def _split(text: str, path: Path) -> tuple[dict[str, Any], Any]:
    """The settings without our server, and our server."""
    try:
        settings = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refusal(f"{path} is not valid TOML ({error}).") from error
    servers = settings.setdefault("mcp_servers", {})
    return settings, servers.pop(NAME, None) if isinstance(servers, dict) else None
