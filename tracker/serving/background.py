"""Work that goes on beside the web server: the worker, and chores that a page starts."""

import os
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from correctionloop import home
from correctionloop.children import spawn
from correctionloop.home import own_command
from tracker.lib.errors import Refusal

LONGEST_PAUSE = 60


@dataclass(frozen=True)
class LastRun:
    at: datetime
    output: str
    running: bool
    # None while it runs, and if the server stopped first.
    code: int | None


@dataclass(frozen=True)
class Chore:
    """One of our commands in a process of its own, one run at a time. Its output is kept in the data folder."""

    command: str

    def start(self, *arguments: str, actor: str = "") -> None:
        home.private_folder("logs")
        lock = self._lock()
        try:
            # Not at once: a page may be holding the lock to see whether it is free.
            lock.acquire(timeout=0.5)
        except Timeout:
            raise Refusal(f"{self.command.capitalize()} is running already.") from None
        self._file("exit").unlink(missing_ok=True)
        environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | ({"CORRECTIONLOOP_USER": actor} if actor else {})
        with self._file("log").open("wb") as log:
            child = subprocess.Popen(
                own_command(self.command, *arguments),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=environment,
                start_new_session=True,
            )

        def finish() -> None:
            try:
                self._file("exit").write_text(str(child.wait()), encoding="ascii")
            finally:
                lock.release()

        threading.Thread(target=finish, daemon=True).start()

    def last_run(self) -> LastRun | None:
        log, ended = self._file("log"), self._file("exit")
        if not log.exists():
            return None
        running = self._is_running()
        code = int(ended.read_text(encoding="ascii") or 0) if not running and ended.exists() else None
        at = datetime.fromtimestamp(log.stat().st_mtime, UTC)
        return LastRun(at, log.read_text(encoding="utf-8", errors="replace").strip(), running, code)

    def _is_running(self) -> bool:
        try:
            with self._lock().acquire(timeout=0):
                return False
        except Timeout:
            return True

    def _lock(self) -> FileLock:
        return FileLock(self._file("lock"), thread_local=False)

    def _file(self, suffix: str) -> Path:
        return home.data_folder() / "logs" / f"{self.command}-now.{suffix}"


def start_capture() -> None:
    Chore("capture").start()


def keep_worker_running() -> None:
    threading.Thread(target=_supervise, daemon=True).start()


def _supervise() -> None:
    pause = 1
    while True:
        started = time.monotonic()
        # In a session of its own, so that Ctrl-C reaches only the server, whose end then stops the worker.
        with spawn("worker", stdout=subprocess.DEVNULL, start_new_session=True) as worker:
            code = worker.wait()
        pause = 1 if time.monotonic() - started > LONGEST_PAUSE else min(pause * 2, LONGEST_PAUSE)
        print(f"The worker stopped (exit {code}). Starting another in {pause} s.", file=sys.stderr)
        time.sleep(pause)
