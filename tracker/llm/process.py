"""Running a model's program so that it can always be stopped, with everything that it started."""

import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from tracker.lib.process import kill_group
from tracker.lib.text import storable
from tracker.llm.prompts import OWN_CALL_VARIABLE
from tracker.llm.types import ModelDown, TimedOut

_running: set[subprocess.Popen[bytes]] = set()


def run_program(
    arguments: Sequence[str],
    stdin: str = "",
    *,
    timeout: float,
    folder: str | None = None,
    variables: Mapping[str, str] | None = None,
) -> subprocess.CompletedProcess[str]:
    name = Path(arguments[0]).name
    # Files, not pipes: a child that the program leaves behind would hold a pipe open.
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        given.write(stdin.encode("utf-8", "replace"))
        given.seek(0)
        try:
            process = subprocess.Popen(
                arguments,
                stdin=given,
                stdout=output,
                stderr=errors,
                cwd=folder,
                env={**os.environ, **(variables or {}), OWN_CALL_VARIABLE: "1"},
                start_new_session=True,
            )
        except OSError as error:
            raise ModelDown(f"cannot run {arguments[0]}: {error.strerror}") from error
        _running.add(process)
        try:
            code = process.wait(timeout)
        except subprocess.TimeoutExpired:
            kill_group(process)
            raise TimedOut(f"{name} timed out after {timeout:g} seconds") from None
        finally:
            _running.discard(process)
        output.seek(0)
        errors.seek(0)
        printed, complained = (storable(file.read().decode("utf-8-sig", "replace")) for file in (output, errors))
        return subprocess.CompletedProcess(arguments, code, printed, complained)


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """An empty folder, where an agent finds no project and no memory file."""
    return tempfile.TemporaryDirectory(prefix="correctionloop-call-", ignore_cleanup_errors=True)


def kill_running() -> None:
    """Each program has a process group of its own, which Ctrl-C does not reach."""
    for process in list(_running):
        kill_group(process)
