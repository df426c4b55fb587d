"""Files that hold a copy of the data."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock

from correctionloop import home
from tracker.lib.files import Replacing


@contextmanager
def private_draft(target: Path) -> Iterator[Path]:
    """An empty file that only this user can read. It becomes `target` once it is whole and on disk."""
    with Replacing(target) as draft:
        yield Path(draft)


def capture_lock() -> BaseFileLock:
    """Held by a capture on this machine, and by whatever must not run beside one."""
    return FileLock(home.private_folder() / "capture.lock")
