"""The user's private data folder and the choices saved in it. Imports no Django."""

import errno
import json
import os
import sys
from pathlib import Path
from typing import Any

from tracker.lib.files import write_private

CHECKOUT = Path(__file__).resolve().parent.parent
# Settings that a slip of the hand would turn into something else, such as "false" in quotes.
_KINDS: dict[str, tuple[type, str]] = {"include_headless": (bool, "true or false"), "skill_folders": (list, "a list")}
_REFUSALS = (errno.EACCES, errno.EPERM, errno.EROFS)


class SettingsError(Exception):
    """A setting is unusable; the message names it and the remedy."""


def data_folder() -> Path:
    """Where the data lives. The folder may not exist yet."""
    if chosen := os.environ.get("CORRECTIONLOOP_HOME"):
        return setting_path("CORRECTIONLOOP_HOME", chosen)
    import platformdirs

    return platformdirs.user_data_path("correctionloop", appauthor=False)


def setting_path(name: str, text: str) -> Path:
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise SettingsError(f"{name} names {text}, but this machine has no such user.") from None


def can_write(folder: Path) -> bool:
    """Found by trying, since a sandbox can refuse what the folder's permissions allow."""
    import tempfile

    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        return error.errno not in _REFUSALS
    return True


def refused_a_write(error: OSError) -> bool:
    """Whether this error comes of a data folder that can only be read."""
    folder = data_folder()
    is_ours = isinstance(error.filename, str | Path) and Path(error.filename).is_relative_to(folder)
    return error.errno in _REFUSALS and is_ours and not (folder.exists() and can_write(folder))


def read_only_message(place: Path | None = None) -> str:
    return (
        f"This command has to write, but {place or data_folder()} is read-only here. Inside an agent's sandbox, "
        "use the Correction Loop MCP tools, run it outside the sandbox, or let the sandbox write there."
    )


def private_folder(*parts: str) -> Path:
    """The data folder, or a folder inside it, created for this user alone."""
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for part in parts:
        folder /= part
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def saved_settings() -> dict[str, Any]:
    path = data_folder() / "settings.json"
    try:
        raw = path.read_bytes()
        saved = json.loads(raw) if raw.strip() else {}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError) as error:
        raise SettingsError(f"{path} cannot be read ({error}). Mend it, or delete it to start afresh.") from error
    if not isinstance(saved, dict):
        raise SettingsError(f"{path} must hold a JSON object.")
    return saved


def saved(name: str, default: Any = None) -> Any:
    value = saved_settings().get(name)
    kind, example = _KINDS.get(name, (object, ""))
    if value is not None and not isinstance(value, kind):
        raise SettingsError(f"{data_folder() / 'settings.json'}: {name} must be {example}, not {json.dumps(value)}.")
    return default if value is None else value


def save(name: str, value: Any) -> None:
    """Save one choice; None removes it."""
    from filelock import FileLock

    folder = private_folder()
    with FileLock(folder / "settings.lock"):
        settings = {key: kept for key, kept in {**saved_settings(), name: value}.items() if kept is not None}
        write_private(folder / "settings.json", (json.dumps(settings, indent=2, sort_keys=True) + "\n").encode())


def generated(name: str, *, length: int) -> str:
    """A random value kept in the data folder. Processes that race to make it all get the winner's."""
    path = data_folder() / name
    if not path.exists() or not path.stat().st_size:
        import secrets

        from filelock import FileLock

        with FileLock(private_folder() / "settings.lock"):
            if not path.exists() or not path.stat().st_size:
                write_private(path, secrets.token_hex(length).encode())
    return path.read_text(encoding="ascii").strip()


def machine_id() -> str:
    """Tells this data folder's files from a teammate's in a shared database."""
    return generated("machine-id", length=8)


def person() -> str:
    """Whose corrections these are: the saved name, else the login name."""
    if name := os.environ.get("CORRECTIONLOOP_USER") or saved("user"):
        return str(name)[:150]
    import getpass

    try:
        return getpass.getuser()[:150]
    except (KeyError, OSError):
        return "me"


def own_command(*arguments: str) -> list[str]:
    """The command line that runs this same installation, from any folder."""
    manage = CHECKOUT / "manage.py"
    return [sys.executable, *([str(manage)] if manage.exists() else ["-m", "correctionloop"]), *arguments]
