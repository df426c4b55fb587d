"""Any program: the request as JSON on standard input, the reply object on standard output."""

import json
import os
import shlex
import shutil
from pathlib import Path

from tracker.lib.errors import BadInput
from tracker.llm.process import run_program
from tracker.llm.providers.failures import failure, last_lines
from tracker.llm.types import ModelError, RawReply, Request


class Command:
    def __init__(self, command_line: str, timeout: float) -> None:
        self.arguments = split_command(command_line)
        self.timeout = timeout

    def send(self, request: Request) -> RawReply:
        asked = {"task": request.task, "system": request.system, "prompt": request.prompt, "schema": request.schema}
        done = run_program(self.arguments, json.dumps(asked, ensure_ascii=False) + "\n", timeout=self.timeout)
        if done.returncode:
            name = Path(self.arguments[0]).name
            # A plain failure never stops the run: a program that records requests fails on every one.
            raise failure(f"{name} exited {done.returncode}: {last_lines(done.stderr)}", otherwise=ModelError)
        return RawReply(done.stdout)


def split_command(command_line: str) -> list[str]:
    """A program and its arguments. No shell is involved."""
    if shutil.which(command_line):
        return [command_line]
    try:
        words = shlex.split(command_line.replace("\\", "\\\\") if os.name == "nt" else command_line)
    except ValueError as error:
        raise BadInput(f"The model's command cannot be read ({error}): {command_line}") from error
    return [str(Path(word).expanduser()) if word.startswith("~/") else word for word in words]
