"""A conversation's end: leave a note and see that a worker runs.

The agent waits for this, so it imports next to nothing: `json`, `pathlib` and `subprocess` together cost more than
two starts of Python. The worker parses the note.
"""

# ruff: noqa: PTH103, PTH118

import os
import sys
import time

from tracker.lib.files import write_private


def announce(data_folder: str, payload: bytes, worker: list[str]) -> None:
    """Starts no worker while one holds the lock: that one looks for new notes before it stops."""
    os.makedirs(data_folder, mode=0o700, exist_ok=True)
    note = os.path.join(queue_folder(data_folder), f"{time.time_ns()}-{os.getpid()}")
    write_private(f"{note}.note", payload, durable=False)
    with WorkerLock(data_folder) as idle:
        pass
    if idle:
        _start_detached(worker)


def queue_folder(data_folder: str) -> str:
    folder = os.path.join(data_folder, "hooks", "queue")
    os.makedirs(folder, mode=0o700, exist_ok=True)
    return folder


class WorkerLock:
    """`with` gives whether it was free and is now held. The system releases it if its holder is killed."""

    def __init__(self, data_folder: str) -> None:
        self._path = os.path.join(queue_folder(data_folder), "worker.lock")

    def __enter__(self) -> bool:
        self._handle = os.open(self._path, os.O_CREAT | os.O_WRONLY, 0o600)
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(self._handle, msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(self._handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return False
        return True

    def __exit__(self, *error: object) -> None:
        os.close(self._handle)


def _start_detached(command: list[str]) -> None:
    """In a session of its own and holding none of the agent's streams, so that it outlives the agent."""
    try:
        streams = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in range(3)]
        os.posix_spawn(command[0], command, os.environ, file_actions=streams, setsid=True)
    except (AttributeError, NotImplementedError):
        import subprocess

        windows = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        nowhere = subprocess.DEVNULL
        subprocess.Popen(
            command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True, creationflags=windows
        )
