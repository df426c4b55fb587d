"""Whether anybody is there to be asked. No client says so in what it hands a hook."""

# ruff: noqa: PTH115, PTH123

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from correctionloop.live.events import Event

# A shell and a launcher or two stand between a client and its hook.
_ANCESTORS = 4


def is_headless(event: Event) -> bool:
    if event.client == "claude":
        unattended = os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") == "0"
        printing = os.environ.get("CLAUDE_CODE_ENTRYPOINT") == "sdk-cli"
        return unattended or printing or event.text("permission_mode") == "dontAsk"
    return _is_codex_exec(event.text("transcript_path")) if event.client == "codex" else _is_gemini_prompt()


def _is_codex_exec(transcript: str) -> bool:
    if not transcript:
        # Only `codex exec --ephemeral` keeps none.
        return True
    try:
        with open(transcript, "rb") as file:
            return b'"originator":"codex_exec"' in file.readline(4096).replace(b" ", b"")
    except OSError:
        return False


def _is_gemini_prompt() -> bool:
    for words, typed_input in _ancestors():
        if any(word.replace("\\", "/").rpartition("/")[2] in ("gemini", "gemini.js") for word in words[:4]):
            flags = {word.partition("=")[0] for word in words}
            in_editor = not flags.isdisjoint(("--acp", "--experimental-acp"))
            return not flags.isdisjoint(("-p", "--prompt")) or not (typed_input or in_editor)
    return False


def _ancestors() -> Iterator[tuple[list[str], bool]]:
    """Each one's command line, and whether its input is a terminal."""
    process = os.getppid()
    for _ in range(_ANCESTORS):
        try:
            process, words, typed_input = (_from_proc if os.path.isdir("/proc/self") else _from_ps)(process)  # noqa: PTH112
        except (OSError, ValueError):
            return
        yield words, typed_input


def _from_proc(process: int) -> tuple[int, list[str], bool]:
    with open(f"/proc/{process}/stat", "rb") as status, open(f"/proc/{process}/cmdline", "rb") as line:
        parent, words = int(status.read().rpartition(b")")[2].split()[1]), os.fsdecode(line.read()).split("\0")
    return parent, words, os.readlink(f"/proc/{process}/fd/0").startswith(("/dev/pts", "/dev/tty"))


def _from_ps(process: int) -> tuple[int, list[str], bool]:
    import subprocess

    listed = subprocess.run(["ps", "-o", "ppid=,tty=,args=", "-p", str(process)], capture_output=True, check=False)
    parent, terminal, *words = os.fsdecode(listed.stdout).split()
    return int(parent), words, "?" not in terminal
