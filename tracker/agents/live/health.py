"""Why a watch that is switched on may not really be running. It only reads."""

import hashlib
import json
import re
import tomllib
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.utils import timezone

from correctionloop import home
from correctionloop.live import store
from correctionloop.unattended.log import failed_at, log_path
from correctionloop.unattended.pinned import read_pinned
from tracker.agents.install.clients import CLIENTS, Client
from tracker.agents.install.hooks import LIVE, Wired, entry_for, live_hooks, switched_off
from tracker.agents.install.settings_file import SettingsFile
from tracker.agents.live import approved
from tracker.agents.live.approved import Approved
from tracker.agents.live.wiring import hooks_for, own_places, settings_at
from tracker.lib.errors import Refusal
from tracker.lib.text import decode
from tracker.models import Conversation, LiveWatch

# How long a fault that has not come again is still told.
FAULT_TOLD_FOR = timedelta(days=3)
IN_USE_FOR = timedelta(days=30)


class Trouble(NamedTuple):
    # It goes into the brief, so it does not say how a watch is switched.
    problem: str
    mend: str
    # False for a client that is only on the disk: it is no reason to speak up at every conversation's start.
    is_urgent: bool = True


def troubles(now: Approved | None = None) -> list[Trouble]:
    now = now or approved.read()
    if now.damage:
        problem = f"The file of live watches is damaged ({now.damage}), so none of them runs."
        return [Trouble(problem, f"Give each its GO again, which writes {approved.path()} afresh.")]
    places = own_places(CLIENTS.values()) | now.clients
    found = [trouble for path, name in places.items() for trouble in _in_client(path, CLIENTS[name], now)]
    if now.watches and (at := failed_at(LIVE)) and timezone.now() - at < FAULT_TOLD_FOR:
        problem = f"The hook of live watches failed at {timezone.localtime(at):%Y-%m-%d %H:%M}, and let a call through."
        found.append(Trouble(problem, f"The cause is in {log_path()}. `correctionloop doctor --fix` clears this."))
    known = set(LiveWatch.objects.here().values_list("key", flat=True)) if now.watches else set()
    for watch in now.watches:
        if watch["key"] not in known:
            problem = f"A live watch acts for an issue {watch['issue']} that this database does not have it for."
            found.append(Trouble(problem, f"Give a new GO, or run `correctionloop live pause {watch['issue']}`."))
    return found


def _in_client(path: str, client: Client, now: Approved) -> Iterator[Trouble]:
    rewire, is_meant = f"Run `correctionloop install {client.name}`.", path in now.clients
    try:
        settings = settings_at(path, client)
        wired = list(live_hooks(settings))
    except Refusal as refusal:
        yield from [
            Trouble(f"Live watches do not run in {client.label}: its settings are unusable.", str(refusal))
        ] * is_meant
        return
    if not is_meant:
        if wired and _names_a_lost_folder(wired[0]):
            problem = f"{client.label} still starts the hook of live watches, but their approvals are gone."
            yield Trouble(
                problem, f"Give each its GO again. `correctionloop install {client.name}` takes the hook out."
            )
        return
    wanted = {hook.event: entry_for(client, hook)["command"] for hook in hooks_for(client, now.watches)}
    present = {each.event: each.entry["command"] for each in wired}
    if wanted.keys() - present.keys():
        yield Trouble(f"Live watches do not run in {client.label}: the hook is gone from its settings.", rewire)
    elif not all(_can_start(present[event], command) for event, command in wanted.items()):
        yield Trouble(
            f"Live watches do not run in {client.label}: its hook names an installation that is gone.", rewire
        )
    elif switches := switched_off(settings):
        yield Trouble(f"Live watches do not run in {client.label}: its hooks are switched off.", switches[0])
    elif client.name == "codex" and not _codex_runs(wired, settings):
        mend = "Start `codex` and approve ours under /hooks, or run `correctionloop install codex --remove`."
        yield Trouble("Live watches do not run in Codex until their hook is trusted there.", mend, _is_in_use(client))


def _is_in_use(client: Client) -> bool:
    lately = Conversation.objects.filter(agent=client.name, last_at__gt=timezone.now() - IN_USE_FOR)
    return client.name in read_pinned().installed or lately.exists()


def _words_of(command: str) -> list[str]:
    """Python, our script and the data folder."""
    import shlex

    words = [word for word in shlex.split(command.removeprefix("& ").partition("; if ")[0]) if word not in ("-I", "-S")]
    return words[:3]


def _can_start(command: str, wanted: str) -> bool:
    """Another installation's hook does as well, if it is there and reads our data folder."""
    if command == wanted:
        return True
    try:
        python, script, folder = map(Path, _words_of(command))
    except ValueError:
        return False
    return python.exists() and script.exists() and folder == home.data_folder()


def _names_a_lost_folder(wired: Wired) -> bool:
    try:
        return not Path(_words_of(wired.entry["command"])[2], store.FOLDER, store.APPROVED).exists()
    except (ValueError, IndexError):
        return True


def _last_ran(client: Client) -> datetime | None:
    try:
        return datetime.fromtimestamp((approved.folder() / f"{store.RAN}.{client.name}").stat().st_mtime, UTC)
    except OSError:
        return None


def _codex_runs(wired: list[Wired], settings: SettingsFile) -> bool:
    """By Codex's own record of trust. Should it come to hash hooks another way, a run since the wiring is proof too."""
    try:
        config = tomllib.loads(decode(settings.path.with_name("config.toml").read_bytes()))
        states = [config["hooks"]["state"][_trust_key(settings.path, each)] for each in wired]
        if config.get("features", {}).get("hooks") is False or any(each.get("enabled") is False for each in states):
            return False
        if all(state.get("trusted_hash") == _trust_hash(each) for state, each in zip(states, wired, strict=True)):
            return True
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return False
    ran = _last_ran(CLIENTS["codex"])
    return ran is not None and ran.timestamp() > settings.path.stat().st_mtime


def _trust_key(path: Path, wired: Wired) -> str:
    return f"{path}:{_snake_case(wired.event)}:{wired.position[0]}:{wired.position[1]}"


def _trust_hash(wired: Wired) -> str:
    identity = {"event_name": _snake_case(wired.event), "hooks": [{"async": False, **wired.entry}]}
    text = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"


def _snake_case(event: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", event).lower()
