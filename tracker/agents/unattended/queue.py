"""Transcripts that wait for a capture, as one small file each, and the lock of the process that works them off."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from correctionloop.home import private_folder
from tracker.agents.unattended.launch import hook_command


def announce(transcript: str) -> None:
    """Note the transcript, and start the worker unless it is at work: it looks again before it stops."""
    folder = private_folder("hooks", "queue")
    draft = folder / f"{time.time_ns()}-{os.getpid()}.draft"
    draft.write_bytes(os.fsencode(Path(transcript).expanduser().absolute()))
    draft.replace(draft.with_suffix(".note"))
    with worker_lock() as idle:
        pass
    if idle:
        _start_worker()


def waiting() -> dict[Path, Path]:
    """Each note and the transcript that it names, oldest first."""
    found = {}
    for note in sorted(private_folder("hooks", "queue").glob("*.note")):
        try:
            found[note] = Path(os.fsdecode(note.read_bytes()))
        except FileNotFoundError:
            continue
    return found


@contextmanager
def worker_lock() -> Iterator[bool]:
    """Whether the lock was free and is now held. The system releases it if its holder is killed."""
    with (private_folder("hooks") / "worker.lock").open("ab") as file:
        yield _try_lock(file.fileno())


def _try_lock(handle: int) -> bool:
    # Not filelock: importing it takes longer than the whole hook may.
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _start_worker() -> None:
    """In a session of its own and holding none of the agent's streams, so that it outlives the agent."""
    import subprocess

    subprocess.Popen(
        hook_command("drain"),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=private_folder(),
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
