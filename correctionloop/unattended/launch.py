"""Command lines that reach this installation and this data folder from anywhere."""

import sys
from pathlib import Path

import correctionloop
from correctionloop.home import data_folder

HOOK = Path(correctionloop.__file__).resolve().with_name("hook.py")


def hook_command(*arguments: str) -> list[str]:
    # -I keeps a project's PYTHONPATH out, and -S saves a third of the start-up time.
    return [sys.executable, "-I", "-S", str(HOOK), str(data_folder()), *arguments]


def shell_line(command: list[str], *, powershell: bool = False) -> str:
    import shlex
    import subprocess

    if powershell:
        # A quoted first word is a string to PowerShell, unless & calls it.
        return " ".join(["&", *map(_for_powershell, command)])
    if sys.platform == "win32":
        # Agents on Windows run hooks in Git Bash as well as in cmd, and forward slashes suit both.
        return subprocess.list2cmdline([part.replace("\\", "/") for part in command])
    return shlex.join(command)


def _for_powershell(word: str) -> str:
    if word.lstrip("-").isalpha():
        return word
    return '"' + "".join(f"`{each}" if each in '`"$“”„' else each for each in word.replace("\\", "/")) + '"'


def agent_command(*, powershell: bool = False) -> str:
    """What an agent types in place of `correctionloop`."""
    return shell_line(hook_command("run"), powershell=powershell)
