"""Our hooks in a client's settings, among the user's own. The loop's and the live watches' come and go separately."""

import copy
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from correctionloop.unattended.launch import hook_command, shell_line
from tracker.agents.install.clients import Client, Hook
from tracker.agents.install.settings_file import SettingsFile

LIVE = "watch"
# Those of an installation that has since moved are ours too.
_OURS = re.compile(r" -I -S .*correctionloop[/\\]hook\.py\b")
_LIVE = re.compile(rf" {LIVE} [a-z]+(?: \|\| exit 1|; if .*)?$")


class Wired(NamedTuple):
    event: str
    # The group's place under the event, and the entry's in the group.
    position: tuple[int, int]
    matcher: str
    entry: dict[str, Any]


def settings_of(client: Client) -> SettingsFile:
    return SettingsFile(client.settings_path, comments=client.allows_comments)


def set_loop_hooks(settings: SettingsFile, client: Client, wanted: tuple[Hook, ...]) -> None:
    summary = f"set hooks for {', '.join(hook.event for hook in wanted)}" if wanted else "take out the hooks"
    settings.change("hooks", _merged(settings, client, wanted, _is_the_loops), summary)


def set_live_hooks(settings: SettingsFile, client: Client, wanted: tuple[Hook, ...]) -> None:
    summary = "set the hook for live watches" if wanted else "take out the hook for live watches"
    settings.change("hooks", _merged(settings, client, wanted, _is_live), summary)


def live_hooks(settings: SettingsFile) -> Iterator[Wired]:
    for event, groups in settings.member("hooks").items():
        for place, group in enumerate(groups if isinstance(groups, list) else []):
            for number, entry in enumerate(_entries_in(group)):
                if _is_live(entry):
                    yield Wired(event, (place, number), str(group.get("matcher") or ""), entry)


def entry_for(client: Client, hook: Hook) -> dict[str, Any]:
    is_live = hook.action == LIVE
    command = hook_command(LIVE, client.name) if is_live else hook_command(hook.action)
    line = shell_line(command, powershell=client.uses_powershell)
    # Python exits 2 when our file has gone, and 2 refuses the agent's call.
    if client.uses_powershell:
        line += "; if ($LASTEXITCODE) { exit 1 }"
    elif is_live or (client.blocks_on_exit_2 and sys.platform != "win32"):
        line += " || exit 1"
    return {"type": "command", "command": line, "timeout": hook.seconds * client.timeout_units_per_second}


def switched_off(settings: SettingsFile) -> list[str]:
    gemini_switches = settings.value.get("hooksConfig")
    if settings.value.get("disableAllHooks") is True:
        return [f"No hook will run while disableAllHooks is true in {settings.path}."]
    if isinstance(gemini_switches, dict) and gemini_switches.get("enabled") is False:
        return [f"No hook will run while hooksConfig.enabled is false in {settings.path}."]
    return []


def _merged(
    settings: SettingsFile, client: Client, wanted: tuple[Hook, ...], is_ours: Callable[[Any], bool]
) -> dict[str, Any]:
    hooks = settings.member("hooks")
    merged = copy.deepcopy(hooks)
    ours = {hook.event: _group(client, hook) for hook in wanted}
    for event, groups in hooks.items():
        if event in ours and not isinstance(groups, list):
            raise settings.unusable(f'"hooks.{event}" must be a list')
        if isinstance(groups, list) and groups:
            merged[event] = _replace_ours(groups, ours, event, is_ours)
            if not merged[event]:
                del merged[event]
    for event, group in ours.items():
        merged.setdefault(event, []).append(group)
    return merged


def _group(client: Client, hook: Hook) -> dict[str, Any]:
    return {**({"matcher": hook.matcher} if hook.matcher else {}), "hooks": [entry_for(client, hook)]}


def _replace_ours(groups: list[Any], ours: dict[str, Any], event: str, is_ours: Callable[[Any], bool]) -> list[Any]:
    """Our group, taken from `ours`, goes where the old one stood: Codex trusts hooks by their position."""
    kept = []
    for group in groups:
        listed = _entries_in(group)
        if not any(map(is_ours, listed)):
            kept.append(group)
        elif all(map(is_ours, listed)):
            kept += [ours.pop(event)] if event in ours else []
        else:
            fits = event in ours and ours[event].get("matcher", "") in ("", group.get("matcher"))
            replacement = ours.pop(event)["hooks"] if fits else []
            place = next(number for number, entry in enumerate(listed) if is_ours(entry))
            theirs = [entry for entry in listed if not is_ours(entry)]
            kept.append({**group, "hooks": theirs[:place] + replacement + theirs[place:]})
    return kept


def _entries_in(group: Any) -> list[Any]:
    listed = group.get("hooks") if isinstance(group, dict) else None
    return listed if isinstance(listed, list) else []


def _is_ours(entry: Any) -> bool:
    return isinstance(entry, dict) and bool(_OURS.search(str(entry.get("command"))))


def _is_live(entry: Any) -> bool:
    return _is_ours(entry) and bool(_LIVE.search(str(entry["command"])))


def _is_the_loops(entry: Any) -> bool:
    return _is_ours(entry) and not _is_live(entry)
