"""The product's commands as hooks and the scheduler run them: on the pinned settings, logged, failures marked."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import wraps
from pathlib import Path

from correctionloop.home import SettingsError, own_command, private_folder, saved
from correctionloop.unattended import queue
from correctionloop.unattended.log import log_path, record_crash, record_outcome, write_log
from correctionloop.unattended.payload import parse_payload
from correctionloop.unattended.pinned import environment

BRIEF_SECONDS = 20
# Windows allows a command line of 32,000 characters.
PATHS_PER_CAPTURE = 100
MISSED_NIGHT_SECONDS = 20 * 3600


def isolated_command(*arguments: str) -> list[str]:
    python, *rest = own_command(*arguments)
    # -P, or `-m` would import a project's own `tracker` or `audit` package from the current folder.
    return [python, *(["-P"] if rest[0] == "-m" else []), *rest]


def _run(*arguments: str, timeout: float | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        isolated_command(*arguments),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=environment() | {"PYTHONIOENCODING": "utf-8"},
        cwd=private_folder(),
        timeout=timeout,
        check=False,
    )


def _run_job(job: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    """Only standard error is logged: the output quotes people, and `forget` could not take that out of a log."""
    done = _run(job, *arguments)
    write_log(f"{job}: exit {done.returncode}", done.stderr)
    record_outcome(job, failed=done.returncode != 0)
    return done


def _unattended(job: str) -> Callable[[Callable[[], int]], Callable[[], int]]:
    """Nobody would see a traceback, so a crash counts as a failure of this job."""

    def guard(work: Callable[[], int]) -> Callable[[], int]:
        @wraps(work)
        def guarded() -> int:
            try:
                return work()
            except Exception as error:
                record_crash(job, error)
                return 1

        return guarded

    return guard


def fetch_brief() -> str:
    """The brief, or a line saying that there cannot be one."""
    try:
        done = _run("brief", timeout=BRIEF_SECONDS)
    except (OSError, SettingsError, subprocess.TimeoutExpired) as error:
        record_crash("", error)
        return f"Correction Loop: the brief could not be made, and capture may not be running. See {log_path()}."
    if done.returncode == 0:
        return done.stdout.strip()
    write_log(f"brief: exit {done.returncode}", done.stderr)
    cause = "the database or a setting cannot be used" if done.returncode == 2 else "the brief failed"
    return f"Correction Loop: {cause}, so capture is not running. Tell the person; the cause is in {log_path()}."


def run_for_agent(arguments: list[str]) -> int:
    try:
        return subprocess.call(isolated_command(*(arguments or ["help"])), env=environment())
    except SettingsError as error:
        print(f"ERROR: {error}", file=sys.stderr)
        return 2


@_unattended("capture")
def drain() -> int:
    """Capture what is noted, and again while notes arrive. One that could not be captured waits for the next run."""
    tried: set[Path] = set()
    # The look comes after the lock is released: a hook that found it held has left its note by then.
    while queue.waiting().keys() - tried:
        with queue.worker_lock() as held:
            if not held:
                break
            notes = queue.waiting()
            tried |= notes.keys()
            if _capture_files(sorted({str(path) for path in notes.values() if path and _is_there(path)})):
                for note in notes:
                    note.unlink(missing_ok=True)
    return 0


def _is_there(transcript: Path) -> bool:
    """A conversation that never had a prompt has no file."""
    try:
        return transcript.is_file()
    except OSError:
        # Out of reach rather than absent: capture will name the reason.
        return True


def _capture_files(paths: list[str]) -> bool:
    """Whether capture got as far as its report. It has then stored all that can be stored, whatever its exit code."""
    parts = (paths[start : start + PATHS_PER_CAPTURE] for start in range(0, len(paths), PATHS_PER_CAPTURE))
    # A capture that stops early prints JSON too, with only an "error".
    return all("findings" in parse_payload(_run_job("capture", "--json", *part).stdout.encode()) for part in parts)


def _night_stamp() -> Path:
    return private_folder("hooks") / "nightly.started"


@_unattended("capture")
def nightly() -> int:
    _night_stamp().touch()
    return _run_job("capture", "--json").returncode


@_unattended("surface")
def morning() -> int:
    """Write the briefing and send it. A night that the machine slept through is made up for first."""
    stamp = _night_stamp()
    if not stamp.exists() or time.time() - stamp.stat().st_mtime > MISSED_NIGHT_SECONDS:
        nightly()
    sending = ["--send"] if saved("briefing_email") or saved("briefing_webhook") else []
    done = _run_job("surface", "--markdown", *sending)
    failure = f"# Correction Loop\n\nThe briefing could not be made. See {log_path()}.\n"
    (private_folder() / "briefing.md").write_text(done.stdout or failure, encoding="utf-8")
    return done.returncode


JOBS = {"drain": drain, "capture": nightly, "surface": morning}
