"""Messages say `correctionloop capture`. Where that is not on PATH, they show the command that is. No Django."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from correctionloop.home import CHECKOUT, own_command

NAME = "correctionloop"
# Where a message gives a command: in backticks, after a colon, or at the start of a line or an HTML element.
MENTION = rf"(?:(?<=[`>])|(?<=: )|(?<=  )|^){NAME}(?= [a-z-]{{2}})"


@cache
def command() -> str:
    """What to type to run this installation, from any folder."""
    started = Path(sys.argv[0] if sys.argv else "")
    is_our_process = started.stem == NAME or started.absolute().parent in (CHECKOUT, CHECKOUT / NAME)
    script, on_path = shutil.which(NAME, path=Path(sys.executable).parent), shutil.which(NAME)
    if not is_our_process or (on_path and (not script or Path(on_path).samefile(script))):
        return NAME
    words = [script] if script else own_command()
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def runnable(text: str) -> str:
    return re.sub(MENTION, lambda _: command(), text, flags=re.MULTILINE) if NAME in text else text
