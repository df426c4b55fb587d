"""Our hooks in a client's settings, among the user's own."""

import copy
import re
import sys
from typing import Any

from correctionloop.unattended.launch import hook_command, shell_line
from tracker.agents.install.clients import Client, Hook
from tracker.agents.install.json_text import JsonObject
from tracker.agents.install.plan import Plan, TextFile
from tracker.lib.errors import Refusal

# Those of an installation that has since moved are ours too.
_OURS = re.compile(r" -I -S .*correctionloop[/\\]hook\.py\b")


def plan_hooks(client: Client, *, remove: bool) -> Plan:
    file = TextFile(client.folder / client.settings_file)
    try:
        settings = JsonObject(file.text, comments=client.allows_comments)
        before = settings.value.get("hooks", {})
        after = _merged(before, client, () if remove else client.hooks)
        if after == before:
            return Plan(notes=[] if remove else _switched_off(settings.value, file))
        text = settings.with_member("hooks", after) if after else settings.without_member("hooks")
    except ValueError as error:
        raise Refusal(f"{file.path} cannot be used: {error}. Nothing was changed.") from error
    if remove:
        return Plan(file.write(text, f"take the hooks out of {file.path}"))
    events = ", ".join(hook.event for hook in client.hooks)
    return Plan(file.write(text, f"set hooks for {events} in {file.path}"), _switched_off(settings.value, file))


def _merged(hooks: Any, client: Client, wanted: tuple[Hook, ...]) -> dict[str, Any]:
    if not isinstance(hooks, dict):
        raise ValueError('"hooks" must be an object')
    merged = copy.deepcopy(hooks)
    entries = {hook.event: _entry(client, hook) for hook in wanted}
    for event, groups in hooks.items():
        if event in entries and not isinstance(groups, list):
            raise ValueError(f'"hooks.{event}" must be a list')
        if isinstance(groups, list) and groups:
            merged[event] = _replace_ours(groups, entries, event)
            if not merged[event]:
                del merged[event]
    for hook in wanted:
        if hook.event in entries:
            matcher = {"matcher": hook.matcher} if hook.matcher else {}
            merged.setdefault(hook.event, []).append({**matcher, "hooks": [entries[hook.event]]})
    return merged


def _replace_ours(groups: list[Any], entries: dict[str, Any], event: str) -> list[Any]:
    """Our entry, taken from `entries`, goes where the old one stood: Codex trusts hooks by their position."""
    kept = []
    for group in groups:
        listed = group.get("hooks") if isinstance(group, dict) else None
        if not isinstance(listed, list) or not any(map(_is_ours, listed)):
            kept.append(group)
            continue
        remaining = []
        for entry in listed:
            if not _is_ours(entry):
                remaining.append(entry)
            elif event in entries:
                remaining.append(entries.pop(event))
        if remaining:
            kept.append({**group, "hooks": remaining})
    return kept


def _is_ours(entry: Any) -> bool:
    return isinstance(entry, dict) and bool(_OURS.search(str(entry.get("command"))))


def _entry(client: Client, hook: Hook) -> dict[str, Any]:
    command = shell_line(hook_command(hook.action))
    if client.blocks_on_exit_2 and sys.platform != "win32":
        command += " || exit 1"
    return {"type": "command", "command": command, "timeout": hook.seconds * client.timeout_units_per_second}


def _switched_off(settings: dict[str, Any], file: TextFile) -> list[str]:
    gemini_switches = settings.get("hooksConfig")
    if settings.get("disableAllHooks") is True:
        return [f"No hook will run while disableAllHooks is true in {file.path}."]
    if isinstance(gemini_switches, dict) and gemini_switches.get("enabled") is False:
        return [f"No hook will run while hooksConfig.enabled is false in {file.path}."]
    return []
