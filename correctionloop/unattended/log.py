"""What unattended runs leave behind: a log, and a mark for each job whose last run failed."""

import sys
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from correctionloop.home import data_folder, private_folder

MAX_LOG_BYTES = 1_000_000


def log_path() -> Path:
    return data_folder() / "unattended.log"


def write_log(heading: str, details: str = "") -> None:
    private_folder()
    path = log_path()
    if path.exists() and path.stat().st_size > MAX_LOG_BYTES:
        path.replace(path.with_suffix(".log.1"))
    path.touch(mode=0o600)
    with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
        log.write(f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ} {heading}\n{details.strip()}".rstrip() + "\n")


def record_outcome(job: str, *, failed: bool) -> None:
    mark = private_folder("hooks") / f"{job}.failed"
    if failed:
        mark.touch()
    else:
        mark.unlink(missing_ok=True)


def failed_at(job: str) -> datetime | None:
    try:
        return datetime.fromtimestamp((data_folder() / "hooks" / f"{job}.failed").stat().st_mtime, UTC)
    except OSError:
        return None


def record_crash(job: str, error: Exception) -> None:
    """Say it wherever that still works. `job` is empty if none was lost."""
    with suppress(OSError, ValueError):
        print(f"Correction Loop: {error}", file=sys.stderr)
    with suppress(OSError, ValueError):
        if job:
            record_outcome(job, failed=True)
        write_log("crash", "".join(traceback.format_exception(error)))
