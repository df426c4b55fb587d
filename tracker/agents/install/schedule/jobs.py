"""The two daily jobs, and how a scheduler's own program is called."""

import subprocess
from datetime import time
from functools import partial
from typing import NamedTuple

from correctionloop.unattended.launch import hook_command
from tracker.agents.install.plan import Step
from tracker.lib.errors import Refusal
from tracker.lib.text import one_line

JOB_NAMES = ("capture", "surface")
SECONDS_TO_ANSWER = 30


class ScheduledRun(NamedTuple):
    name: str
    at: time

    @property
    def command(self) -> list[str]:
        command = hook_command(self.name)
        if not all(part.isprintable() for part in command):
            raise Refusal("A scheduler cannot be given a path with a line break or a control character in it.")
        return command


def call(*command: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    """In bytes, so that a crontab in any encoding and with any line ends comes back as it was."""
    try:
        given = stdin.encode("utf-8", "surrogateescape")
        done = subprocess.run(command, input=given, capture_output=True, timeout=SECONDS_TO_ANSWER, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(command, 127, "", str(error))
    output, errors = (stream.decode("utf-8", "surrogateescape") for stream in (done.stdout, done.stderr))
    return subprocess.CompletedProcess(command, done.returncode, output, errors)


def require(*command: str, stdin: str = "") -> None:
    done = call(*command, stdin=stdin)
    if done.returncode:
        raise Refusal(f"`{' '.join(command)}` failed: {one_line(done.stderr) or f'exit {done.returncode}'}")


def running(*command: str, may_fail: bool = False) -> Step:
    return Step(f"run {' '.join(command)}", partial(call if may_fail else require, *command))
