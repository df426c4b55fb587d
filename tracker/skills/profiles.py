"""A person may keep one client's files in several folders, such as a `CLAUDE_CONFIG_DIR` for work and one for home."""

from pathlib import Path

from correctionloop import home
from tracker.lib.text import storable
from tracker.loading.clients import Client, profile_of
from tracker.models import Conversation, Profile, Skill, SkillCopy, SourceFile
from tracker.skillfiles import layout
from tracker.skills.names import naming

_MOVABLE = (Client.CLAUDE, Client.CODEX)
# A folder of copied transcripts has none of these.
_CONTENTS = ("skills", "commands", "agents", "CLAUDE.md", "AGENTS.md", "settings.json", "config.toml", ".claude.json")


def profiles_here() -> list[Profile]:
    return list(Profile.objects.filter(machine=home.machine_id()).order_by("pk"))


def user_folders() -> list[tuple[str, Path, str]]:
    """Each folder of the user's own files: its usual place, where it is, and the name of its profile."""
    known = [(f".{profile.client}", Path(profile.path), profile.name) for profile in profiles_here()]
    paths = {path for _, path, _ in known}
    return [*known, *((usual, path, "") for usual, path in layout.user_agent_folders().items() if path not in paths)]


def profile_used(conversation: Conversation, profiles: list[Profile]) -> Profile | None:
    """The one whose folder holds the conversation's transcript. None where there is no choice."""
    if len({profile.client for profile in profiles}) == len(profiles):
        return None
    sources = conversation.messages.filter(source__machine=home.machine_id())
    found = profile_of(sources.values_list("source__path", flat=True).first() or "")
    return next((profile for profile in profiles if found and _real(profile.path) == _real(found[1])), None)


def note_profiles() -> None:
    """Remember the profile that is in use now, and those that captured transcripts were found in."""
    paths = SourceFile.objects.filter(machine=home.machine_id(), skip_reason="").values_list("path", flat=True)
    used = sorted(set(filter(None, map(profile_of, paths))))
    found = [(client, client.profile) for client in _MOVABLE if client.profile.is_dir()]
    found += [(client, folder) for client, folder in used if any((folder / name).exists() for name in _CONTENTS)]
    if any(_is_new(folder) for _, folder in found):
        with naming():
            for client, folder in found:
                _note(client, _first_used(client) or folder)
                _note(client, folder)


def _is_new(folder: Path) -> bool:
    return storable(str(folder)) == str(folder) and all(_real(each.path) != _real(folder) for each in profiles_here())


def _note(client: Client, folder: Path) -> None:
    if not _is_new(folder):
        return
    others = [profile for profile in profiles_here() if profile.client == client]
    if moved := next((profile for profile in others if not Path(profile.path).is_dir()), None):
        moved.path = str(folder)
        moved.save()
        return
    plain = folder.name if folder.name != f".{client}" else f"{folder.parent.name}-{client}"
    name = plain.lstrip(".")[:80] if others else ""
    name += f"-{len(others)}" if any(profile.name == name for profile in others) else ""
    Profile.objects.create(machine=home.machine_id(), client=client, path=str(folder), name=name)


def _first_used(client: Client) -> Path | None:
    """Where files were found before profiles were told apart. That folder's skills keep their identities."""
    if Profile.objects.filter(machine=home.machine_id(), client=client).exists():
        return None
    own = SkillCopy.objects.filter(
        machine=home.machine_id(), skill__scope_kind=Skill.ScopeKind.USER, missing_since=None
    )
    rows = own.filter(skill__relative_path__startswith=f".{client}/").values_list("path", "skill__relative_path")
    path, relative = rows.order_by("pk").first() or ("", "")
    return Path(path).parents[relative.count("/") - 1] if path.count("/") > relative.count("/") else None


def _real(folder: Path | str) -> Path:
    return Path(folder).resolve()
