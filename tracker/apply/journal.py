"""The exact earlier bytes of a save, kept in this machine's data folder for undo and for recovery."""

import contextlib
import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from correctionloop import home
from tracker.lib.errors import Refusal
from tracker.lib.text import fingerprint
from tracker.models import Proposal
from tracker.skillfiles.editing.document import digest
from tracker.skillfiles.editing.files import scratch_path, write_atomically

if TYPE_CHECKING:
    from tracker.apply.contents import FileChange

# The copy of the last file. In a journal of 0.1.0 it is the only one, and no entry names it.
_LAST_COPY = "before"


@dataclass(frozen=True, slots=True)
class Entry:
    path: Path
    # None for a file that the save creates.
    before: bytes | None
    after_digest: str
    # The folders that the save creates for it, innermost first.
    new_folders: tuple[Path, ...]

    def is_saved(self) -> bool:
        return self.path.is_file() and digest(self.path.read_bytes()) == self.after_digest

    def is_restored(self) -> bool:
        return self.before == (self.path.read_bytes() if self.path.is_file() else None)

    def restore(self) -> None:
        """Take back our write, and only ours."""
        if self.is_saved():
            if self.before is None:
                self.path.unlink()
            else:
                write_atomically(self.path, self.before)
        with contextlib.suppress(OSError):
            scratch_path(self.path).unlink(missing_ok=True)
            for folder in filter(Path.exists, self.new_folders):
                folder.rmdir()


@contextlib.contextmanager
def writing_lock() -> Iterator[None]:
    """One writer of skill files at a time on this machine. The system frees the lock of a killed process."""
    try:
        lock = FileLock(home.private_folder("undo") / "writing.lock").acquire(timeout=60)
    except Timeout as error:
        raise Refusal("Another save on this machine has not finished. Try again.") from error
    with lock:
        yield


def write(proposal: Proposal, changes: "Sequence[FileChange]") -> list[Entry]:
    """Note what is about to be written, in that order."""
    folder = home.private_folder("undo", _name(proposal))
    files = []
    for number, change in enumerate(changes, 1):
        copy = _LAST_COPY if number == len(changes) else f"{_LAST_COPY}.{number}"
        if change.before is not None:
            write_atomically(folder / copy, change.before)
        files.append(
            {
                "path": str(change.path),
                "existed": change.before is not None,
                "copy": copy,
                "after": digest(change.after),
                "new_folders": [str(parent) for parent in change.path.parents if not parent.exists()],
            }
        )
    write_atomically(folder / "files.json", json.dumps(files, indent=2).encode())
    return read(proposal)


def read(proposal: Proposal) -> list[Entry]:
    """Empty if this machine has no note of the save."""
    folder = home.data_folder() / "undo" / _name(proposal)
    try:
        return [
            Entry(
                Path(file["path"]),
                (folder / file.get("copy", _LAST_COPY)).read_bytes() if file["existed"] else None,
                file["after"],
                tuple(map(Path, file["new_folders"])),
            )
            for file in json.loads((folder / "files.json").read_bytes())
        ]
    except FileNotFoundError:
        return []


def discard(proposal: Proposal) -> None:
    shutil.rmtree(home.data_folder() / "undo" / _name(proposal), ignore_errors=True)


def _name(proposal: Proposal) -> str:
    """The id alone would not do: one data folder can serve several databases in its time."""
    # Not the seal, which changes when `forget` erases words from the diff.
    return f"{proposal.pk}-{fingerprint(proposal.path, proposal.before_digest)[:12]}"
