"""Child processes that end with their parent, even if it is killed: they watch a pipe that only it holds open."""

import os
import subprocess
import threading
from typing import Any

from correctionloop.home import own_command

TIED = "CORRECTIONLOOP_TIED_TO_PARENT"


def spawn(*arguments: str, env: dict[str, str] | None = None, **options: Any) -> "subprocess.Popen[str]":
    environment = {**(os.environ if env is None else env), TIED: "1"}
    return subprocess.Popen(own_command(*arguments), stdin=subprocess.PIPE, env=environment, text=True, **options)


def end_with_parent() -> None:
    def watch() -> None:
        os.read(0, 1)
        os._exit(0)

    if os.environ.pop(TIED, ""):
        threading.Thread(target=watch, daemon=True).start()
