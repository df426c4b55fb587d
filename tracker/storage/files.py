"""Files that hold a copy of the data."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock

from correctionloop import home


@contextmanager
def private_draft(target: Path) -> Iterator[Path]:
    """An empty file that only this user can read. It becomes `target` once it is whole and on disk."""
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".partial")
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def capture_lock() -> BaseFileLock:
    """Held by a capture on this machine, and by whatever must not run beside one."""
    return FileLock(home.private_folder() / "capture.lock")
