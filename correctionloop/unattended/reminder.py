"""The one line that an agent gets after a tool has failed."""

import re
import sys
import time
from contextlib import suppress

from correctionloop.home import private_folder
from correctionloop.unattended.launch import agent_command
from correctionloop.unattended.payload import text_in
from tracker.lib.text import fingerprint, one_line

QUIET_SECONDS = 600
# A typo is refused at once; a longer output that holds the same words is a real failure.
TYPO_LINES = 6
_EXIT_CODE = re.compile(r"^Exit code:? (-?\d+)", re.IGNORECASE | re.MULTILINE)
_FRAME = re.compile(
    r"^(?:Exit code:? -?\d+|Process Group PGID: \d+|Output: (?:\(empty\))?)|</?untrusted_context>", re.I | re.M
)
_MISSPELT = re.compile(
    r"is not recognized as|is not a \w+ command|the most similar command|(?:unknown|invalid|no such) (?:sub)?command"
    r"|invalid choice|(?:unrecognized|unknown|invalid|illegal) (?:option|argument|flag|switch)",
    re.IGNORECASE,
)
_SLIP = re.compile(
    r"command not found|: not found$|(?:file|path|directory) does not exist|did you mean|can't open file"
    r"|^(?!.*error)[^\n]*no such file or directory|syntax error near unexpected|unexpected EOF while looking",
    re.IGNORECASE | re.MULTILINE,
)
# What differs between two runs of one failure: times, durations, addresses, process ids and temporary names.
_NOISE = re.compile(
    r"\d[\d:.,T_-]{4,}|\d+(?:\.\d+)? ?(?:ms|s|seconds)\b|0x[0-9a-f]+|/tmp/\S+|pg?id:? ?\d+", re.IGNORECASE
)


def reminder_for(payload: dict[str, object]) -> str:
    """Empty when there is nothing to say."""
    error, command = _error(payload), text_in(payload.get("tool_input"), "command")
    if not error or payload.get("is_interrupt") or "correctionloop" in command or is_typo(error):
        return ""
    failure = fingerprint(payload.get("tool_name"), one_line(command), one_line(_NOISE.sub("", error[-4000:])))
    if _seen_lately(failure):
        return ""
    ours = agent_command(powershell=sys.platform == "win32" and "tool_response" in payload)
    return (
        f"Correction Loop: if this failure is not a slip, `{ours} suggest --error 'THE ERROR'` lists "
        "known fixes to verify; a new fix that you have verified is worth logging with the correction-log skill."
    )


def is_typo(error: str) -> bool:
    said = _FRAME.sub("", error[:4000]).strip()
    lines = [line for line in said.splitlines() if line.strip()]
    # A program that does not know its arguments says so first or last, around its usage text.
    if _MISSPELT.search("\n".join(lines[:2] + lines[-1:])):
        return True
    return len(lines) <= TYPO_LINES and bool(_SLIP.search(said) or _exit_code(error) == 127)


def _error(payload: dict[str, object]) -> str:
    """Claude Code reports failures alone. Gemini CLI reports every call, with the exit code in its output."""
    if "tool_response" not in payload:
        return text_in(payload, "error")
    output = text_in(payload["tool_response"], "llmContent")
    return output if _exit_code(output) else ""


def _exit_code(output: str) -> int:
    codes = _EXIT_CODE.findall(output)
    return int(codes[-1]) if codes else 0


def _seen_lately(failure: str) -> bool:
    folder = private_folder("hooks", "reminded")
    for mark in folder.iterdir():
        with suppress(FileNotFoundError):
            if abs(time.time() - mark.stat().st_mtime) > QUIET_SECONDS:
                mark.unlink()
    try:
        (folder / failure).touch(exist_ok=False)
    except FileExistsError:
        return True
    return False
