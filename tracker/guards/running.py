"""Run one guard command, within limits, and tell a broken guard from a broken rule."""

import os
import re
import subprocess
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from correctionloop.environment import env_files, read_env_file
from tracker.lib.process import kill_group
from tracker.lib.redact import redact
from tracker.lib.text import clip_start, storable

CLEAN, FAILING, BROKEN = "clean", "failing", "broken"
TIMEOUT_SECONDS = 60
OUTPUT_CHARACTERS = 2000
# Far more than is shown, so that a secret is still whole when it is redacted.
_KEPT_BYTES = 64_000
_CANNOT_START_CODES = (126, 127, 9009)
# These count whatever the exit code: `! grpe x` and `! grep x no-such-file` both exit 0 having checked nothing.
_CHECKED_NOTHING = re.compile(
    r"^(?:/bin/)?sh: .*(?:not found|[Ss]yntax error|unexpected EOF|unexpected operator|missing [`\]])"
    r"|^(?:[ef]?grep|rg): (?:.*No such file or directory|(?:invalid|unrecognized) |Unmatched |regex parse error)"
    r"|is not recognized as an internal or external command",
    re.MULTILINE,
)
_SCRIPT_MISSING = re.compile(
    r"command not found|^\S*sh: .*(?:[Cc]annot|[Cc]an't) open|^\S*python\S*: (?:can't open file|No module named)"
    r"|^Error: Cannot find module|^npm (?:ERR!|error) Missing script|^make: \*\*\* No rule to make target",
    re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class GuardRun:
    outcome: str
    # None if it never started, or was stopped.
    exit_code: int | None
    output: str


def run_command(
    command: str, folder: Path, *, timeout: float = TIMEOUT_SECONDS, hidden: Iterable[str] = ()
) -> GuardRun:
    """Callers make sure of approval first. `hidden` names variables that the command must not inherit."""
    try:
        process = subprocess.Popen(
            command,
            shell=True,
            cwd=folder,
            env=_environment(hidden),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        return GuardRun(BROKEN, None, f"It could not start: {error}")
    printed, complained = _Tail(process.stdout), _Tail(process.stderr)
    code = None
    try:
        with suppress(subprocess.TimeoutExpired):
            code = process.wait(timeout)
    finally:
        kill_group(process)
    errors = complained.text()
    stopped = f"It was stopped after {timeout:g} seconds." if code is None else ""
    output = redact("\n".join(filter(None, (printed.text(), errors, stopped))))
    return GuardRun(_outcome(code, errors), code, clip_start(output, OUTPUT_CHARACTERS))


def _outcome(code: int | None, errors: str) -> str:
    if code is None or code < 0 or code in _CANNOT_START_CODES or _CHECKED_NOTHING.search(errors):
        return BROKEN
    if code == 0:
        return CLEAN
    return BROKEN if _SCRIPT_MISSING.search(errors) else FAILING


def _environment(hidden: Iterable[str]) -> dict[str, str]:
    """Without our own settings: a project's tests must not pick up this product's database or keys."""
    ours = {pair for path in env_files() if path.is_file() for pair in read_env_file(path).items()}
    names = {"DJANGO_SETTINGS_MODULE", *hidden}
    return {name: value for name, value in os.environ.items() if name not in names and (name, value) not in ours}


class _Tail(threading.Thread):
    """Drains a pipe and keeps only its end, so that endless output fills neither memory nor disk."""

    def __init__(self, pipe: IO[bytes] | None) -> None:
        super().__init__(daemon=True)
        assert pipe is not None
        self.pipe, self.kept = pipe, b""
        self.start()

    def run(self) -> None:
        with self.pipe:
            while chunk := self.pipe.read(_KEPT_BYTES):
                self.kept = (self.kept + chunk)[-_KEPT_BYTES:]

    def text(self) -> str:
        # A child that left the process group may hold the pipe open for ever.
        self.join(timeout=1)
        return storable(self.kept.decode("utf-8", "replace")).strip()
