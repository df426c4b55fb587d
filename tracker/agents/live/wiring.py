"""Puts the live hook into each client's settings, for just the events that the approved watches need."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from correctionloop.live.events import AFTER, BEFORE, MOMENTS, PROMPT
from correctionloop.unattended.log import record_outcome
from correctionloop.unattended.pinned import read_pinned
from tracker.agents.install.clients import CLIENTS, Client, Hook
from tracker.agents.install.hooks import LIVE, set_live_hooks
from tracker.agents.install.plan import Plan, Step
from tracker.agents.install.settings_file import SettingsFile
from tracker.agents.live import approved
from tracker.agents.live.approved import Approved
from tracker.lib.errors import Refusal

# After this long the client gives up on the hook, and lets the call through.
SECONDS = 5
_SHARED_EVENTS = ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop")
_EVENTS = {
    "claude": (*_SHARED_EVENTS, "PostToolUseFailure"),
    "codex": _SHARED_EVENTS,
    "gemini": ("SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent"),
}
# Codex has none: a changed matcher would cost the hook its trust.
_MATCHERS = {
    "claude": "Bash|PowerShell|Write|Edit|MultiEdit|NotebookEdit|Skill|SlashCommand",
    "gemini": "run_shell_command|write_file|replace|activate_skill",
}


def hooks_for(client: Client, watches: list[dict[str, Any]]) -> tuple[Hook, ...]:
    moments = {moment for watch in watches for moment in watch["moments"]}
    if watches and client.name != "claude":
        # Where a hook cannot ask, the person's next prompt is the answer. Any watch can lead to a question.
        moments.add(PROMPT)
    matcher = "" if any("*" in watch["triggers"]["tools"] for watch in watches) else _MATCHERS.get(client.name, "")
    events = [event for event in _EVENTS[client.name] if MOMENTS[event] in moments]
    return tuple(Hook(event, LIVE, SECONDS, matcher if MOMENTS[event] in (BEFORE, AFTER) else "") for event in events)


def present_clients() -> list[Client]:
    installed = read_pinned().installed
    return [client for client in CLIENTS.values() if client.name in installed or client.folder.is_dir()]


def own_places(clients: Iterable[Client]) -> dict[str, str]:
    """In the form of `Approved.clients`: the settings that these clients would read if started from here."""
    return {str(client.settings_path): client.name for client in clients}


def settings_at(path: str, client: Client) -> SettingsFile:
    return SettingsFile(Path(path), comments=client.allows_comments)


def wire(now: Approved, *, add: list[Client]) -> list[str]:
    """Saves `now`, and brings each client's settings in line with it. Returns what the person should know."""
    notes, steps, changed = [], [], []
    meant = now.clients | own_places(add)
    # With the last watch goes any hook that a lost file of approvals has left behind.
    for path, name in (meant if now.watches else own_places(CLIENTS.values()) | meant).items():
        client = CLIENTS[name]
        try:
            settings = settings_at(path, client)
            set_live_hooks(settings, client, hooks_for(client, now.watches))
        except Refusal as refusal:
            notes += [f"The hook in {client.label} is as it was. {refusal}"] if path in meant else []
            continue
        now.clients[path] = name
        steps += [(client, step) for step in settings.steps()]
    if add and not now.clients:
        raise Refusal(" ".join(notes))
    now.save()
    record_outcome(LIVE, failed=False)
    for client, step in steps:
        try:
            step.make()
            changed.append(client)
        except (OSError, Refusal) as error:
            notes.append(f"The hook in {client.label} is as it was: {error}")
    return notes + [client.activation for client in changed if now.watches]


def plan_live_hook(client: Client, settings: SettingsFile, *, remove: bool) -> Plan:
    """`install`'s part. It changes `settings`, which the caller writes."""
    now, path = approved.read(), str(settings.path)
    set_live_hooks(settings, client, () if remove else hooks_for(client, now.watches))
    if remove and path in now.clients:
        last = list(now.clients) == [path]
        summary = "switch off the live watches" if last else f"leave {client.label} out of the live watches"
        return Plan([Step(summary, partial(_set_place, path, ""))])
    if now.damage:
        return Plan([Step(f"delete the damaged {approved.path()}", approved.path().unlink)])
    if remove or not now.watches or (path in now.clients and not settings.steps()):
        return Plan()
    return Plan([Step(f"run the live watches in {client.label}", partial(_set_place, path, client.name))])


def _set_place(path: str, client: str) -> None:
    """With no client, the hook has been taken out there."""
    with approved.locked() as now:
        wired = {place: name for place, name in (now.clients | {path: client}).items() if name}
        replace(now, clients=wired, watches=now.watches if wired else []).save()
    record_outcome(LIVE, failed=False)
