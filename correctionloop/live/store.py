"""The hook's files, in the data folder's `live`: the approved watches, each conversation's state, and the firings."""

# ruff: noqa: PTH103, PTH118, PTH123

from __future__ import annotations

import os
import sys

from correctionloop.live import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FOLDER = "live"
APPROVED = "watches.json"
STATES = "conversations"
FIRINGS = "firings"
# A file for each client, whose time is that of the hook's last run.
RAN = "ran"
_FIELDS = {"key", "issue", "strength", "predicate", "wording", "scope", "anywhere", "basis", "triggers", "moments"}


def read_approved(folder: str) -> dict[str, Any] | None:
    """Raises ValueError if the file is damaged."""
    try:
        with open(os.path.join(folder, APPROVED), "rb") as file:
            approved = quick_json.read_object(file.read())
    except FileNotFoundError:
        return None
    watches = approved.get("watches")
    is_whole = isinstance(watches, list) and all(isinstance(each, dict) and each.keys() >= _FIELDS for each in watches)
    if not (is_whole and approved.keys() >= {"clients", "guarded", "packages"}):
        raise ValueError("parts of it are missing")
    return approved


def note_run(folder: str, client: str) -> None:
    path = os.path.join(folder, f"{RAN}.{client}")
    os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    os.utime(path)


def log_firing(folder: str, note: dict[str, Any]) -> None:
    """A file each, so that neither parallel hooks nor a capture that takes them in need a lock."""
    from tracker.lib.files import write_private

    path = os.path.join(_subfolder(folder, FIRINGS), f"{new_key()}.json")
    write_private(path, quick_json.write(note), durable=False)


def new_key() -> str:
    return os.urandom(16).hex()


def checksum(value: object) -> str:
    """Stands for a call in the state, which keeps no command."""
    from zlib import crc32

    return f"{crc32(quick_json.write(value)):08x}"


class State:
    """`with` gives a conversation's state, locked against its parallel calls and subagents, and saves it afterwards."""

    def __init__(self, folder: str, client: str, conversation: str) -> None:
        plain = conversation.isascii() and conversation.replace("-", "").isalnum() and len(conversation) < 100
        self._folder, self._name = folder, f"{client}-{conversation if plain else checksum(conversation)}.json"

    def exists(self) -> bool:
        return os.path.exists(os.path.join(self._folder, STATES, self._name))  # noqa: PTH110

    def __enter__(self) -> dict[str, Any]:
        path = os.path.join(_subfolder(self._folder, STATES), self._name)
        self._file = open(os.open(path, os.O_CREAT | os.O_RDWR, 0o600), "r+b")
        try:
            _lock(self._file.fileno())
            self._stored = self._file.read()
            self._state = quick_json.read_object(self._stored or b"{}")
        except ValueError as error:
            self._file.truncate(0)
            self._file.close()
            raise ValueError(f"{path} was damaged, and starts afresh") from error
        return self._state

    def __exit__(self, error_type: object, *error: object) -> None:
        """After a fault the state is dropped, lest it be the cause."""
        with self._file:
            content = b"" if error_type else quick_json.write(self._state)
            if content != self._stored:
                self._file.seek(0)
                self._file.write(content)
                self._file.truncate()


def _subfolder(folder: str, name: str) -> str:
    os.makedirs(path := os.path.join(folder, name), mode=0o700, exist_ok=True)
    return path


def _lock(handle: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(handle, msvcrt.LK_LOCK, 1)
    else:
        import fcntl

        fcntl.flock(handle, fcntl.LOCK_EX)
