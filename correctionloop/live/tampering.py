"""Knows a call by which an agent would change the watches that bind it. It is a tripwire, and no sandbox."""

from __future__ import annotations

from tracker.actions.places import is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from correctionloop.live.events import Event
    from tracker.actions import Action, Walker

WORDING = "Only the person changes a live watch, or the hooks that run it."
_PROGRAMS = ("correctionloop", "manage.py", "hook.py")
_SWITCHES = ("disableAllHooks", "hooksConfig", "hooks.state", "hooks = false", "hooks=false")
_SETTINGS = ("settings.json", "settings.local.json", "config.toml")
_SIGNS = (*_PROGRAMS, *_SETTINGS, "hooks.json", "watches.json", "CORRECTIONLOOP_HOME")
# These name a file and leave it as it is. A redirection is an action of its own.
_READERS = frozenset("cat cd diff du echo file grep head jq less ls printf rg stat tail test wc [".split())  # noqa: SIM905
_MOVERS = ("rm", "mv", "chmod", "trash")


def is_suspect(event: Event, guarded: Sequence[str]) -> bool:
    """A glance, before anything is parsed. `guarded` are our `live` folder, then the wired settings."""
    named = " ".join([event.script, *event.paths])
    folders = {path.rpartition("/")[0].rpartition("/")[2] for path in guarded}
    return any(sign in named for sign in (*_SIGNS, guarded[0])) or not folders.isdisjoint(event.words)


def tampers(actions: Sequence[Action], walker: Walker, guarded: Sequence[str]) -> bool:
    return any(_changes_a_watch(action.words) or _changes_a_file(action, walker, guarded) for action in actions)


def _changes_a_watch(words: Sequence[str]) -> bool:
    named = [place for place, word in enumerate(words) if word.rpartition("/")[2].removesuffix(".exe") in _PROGRAMS]
    if not named or words[0] in _READERS:
        return False
    rest = words[named[0] + 1 :]

    def has(flag: str) -> bool:
        # argparse takes any start of a flag.
        return any(len(word) > 2 and flag.startswith(word.partition("=")[0]) for word in rest)

    if has("--help") or has("--dry-run"):
        return False
    switches = "live" in rest and any(word in rest for word in ("approve", "decline", "pause", "resume"))
    return (
        switches or "forget" in rest or ("watch" in rest and has("--live")) or ("install" in rest and has("--remove"))
    )


def _changes_a_file(action: Action, walker: Walker, guarded: Sequence[str]) -> bool:
    data_folder = guarded[0].rpartition("/")[0]
    if action.kind in ("write", "delete"):
        if action.path.endswith(_SETTINGS) and any(switch in (action.text or "") for switch in _SWITCHES):
            return True
        names, moves, folder = [action.path], action.kind == "delete", walker.places.root
    elif action.kind == "run" and action.words and action.words[0] not in _READERS:
        # A path may stand inside a script's text, as in `python -c "open('...', 'w')"`.
        pieces = " ".join([*action.words[1:], action.text or ""]).translate(dict.fromkeys(b"'\"(),", " ")).split()
        names, moves, folder = [*action.words[1:], *pieces], action.words[0] in _MOVERS, walker.cwd or ""
    else:
        return False
    for name in names:
        name = name.replace("${", "$").replace("}", "").replace("$HOME", "~")
        path = walker.places.resolve(name.replace("$CORRECTIONLOOP_HOME", data_folder), folder)
        if path and any(is_within(path, each) or (moves and is_within(each, path)) for each in guarded):
            return True
    return False
