"""Turns the loosely typed values of a transcript into times, ids and short text."""

import json
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

import msgspec

from tracker.lib.redact import redact
from tracker.lib.text import clip, clip_start

# Enough text before a cut to hold the name or header that marks a secret, such as a whole private key.
_LOOK_AROUND = 4000
_SEAM = 240
_decode_json = msgspec.json.Decoder().decode
_MAIN_ARGUMENTS = ("command", "cmd", "file_path", "filePath", "pattern", "path", "url", "query", "skill")
_SKILL_FILE = re.compile(r"""(?:^|[\s"'=])((?:[^\s"'=*]{0,500}[/\\])?([\w.:@-]{1,100})[/\\]SKILL\.md)""")
_READS_A_FILE = re.compile(r"(?:^|[;&|(\n])\s{0,8}(?:cat|sed -n|head|nl|less|bat|type|Get-Content)\s([^;&|>\n]*)")


def moment(value: Any) -> datetime | None:
    """An ISO time, or seconds or milliseconds since 1970. A time with no zone is taken as UTC."""
    try:
        if isinstance(value, str):
            parsed = datetime.fromisoformat(value)
            if parsed.tzinfo is not UTC:
                parsed = parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
            return parsed if 1970 < parsed.year < 9000 else None
        if isinstance(value, int | float) and value > 1:
            return datetime.fromtimestamp(value / 1000 if value > 1e11 else value, UTC)
    except (ValueError, OverflowError, OSError):
        pass
    return None


def unique_id(value: Any) -> str | None:
    """An id long enough to be unique across conversations; counters such as "3" or "item-1" are not."""
    return value if isinstance(value, str) and 16 <= len(value) <= 200 else None


def string(value: Any) -> str:
    return value if isinstance(value, str) else ""


def mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def json_object(value: Any) -> dict[str, Any]:
    """An object that may have been stored as JSON text."""
    if isinstance(value, str | bytes):
        try:
            value = _decode_json(value)
        except (ValueError, RecursionError, msgspec.MsgspecError):
            try:
                value = json.loads(value, strict=False)
            except (ValueError, RecursionError):
                return {}
    return mapping(value)


def text_blocks(content: Any) -> list[str]:
    """The visible text in content that is a string, or a list of strings and blocks."""
    if isinstance(content, str):
        return [content]
    blocks = content if isinstance(content, list) else [content]
    texts = (_block_text(block) if isinstance(block, dict) else string(block) for block in blocks)
    return [text for text in texts if text]


def _block_text(block: dict[str, Any]) -> str:
    hidden = block.get("thought") or block.get("type") in ("thinking", "reasoning", "tool_result")
    return "" if hidden else string(block.get("text"))


def text_of(content: Any) -> str:
    return content if isinstance(content, str) else "\n".join(text_blocks(content))


def tool_input(arguments: Any) -> str:
    """The command, path or pattern of a call; for other tools, their arguments as JSON."""
    if not isinstance(arguments, dict):
        return string(arguments)
    for name in _MAIN_ARGUMENTS:
        if name in arguments and (command := shell_command(arguments[name])):
            return command
    return json.dumps(arguments, ensure_ascii=False, default=str)


def shell_command(value: Any) -> str:
    """A command given as text or as an argument list, without the `bash -lc` around it."""
    if not isinstance(value, list):
        return string(value)
    words = [string(word) for word in value]
    return words[2] if len(words) == 3 and words[1] in ("-c", "-lc", "-Command") else " ".join(words)


def skill_files(text: str) -> list[tuple[str, str]]:
    """The name and path of each SKILL.md that `text` names."""
    return [(name, path) for path, name in _SKILL_FILE.findall(text)] if "SKILL.md" in text else []


def skills_read_by(command: str) -> list[tuple[str, str]]:
    """Agents with no skill tool load a skill by printing its file."""
    return skill_files(" ".join(_READS_A_FILE.findall(command))) if "SKILL.md" in command else []


def start_of(text: str, limit: int) -> str:
    """At most `limit` characters, cut between words: half a secret would no longer be recognised."""
    if len(text) <= limit:
        return text
    cut = text.rfind(" ", limit // 2, limit)
    if cut < 0:
        return clip(redact(text[: limit + _LOOK_AROUND]), limit)
    return text[:cut] + "…"


def end_of(text: str, limit: int) -> str:
    """The last `limit` characters, redacted first if the cut could part a secret from what marks it."""
    if len(text) <= limit:
        return text
    cut = text.find(" ", len(text) - limit + 1, len(text) - limit // 2)
    seam = text[max(0, cut - _SEAM) : cut + _SEAM]
    if cut >= 0 and redact(seam) == seam and "PRIVATE KEY" not in text:
        return "…" + text[cut + 1 :]
    return clip_start(redact(text[-limit - _LOOK_AROUND :]), limit)


def both_ends_of(text: str, limit: int) -> str:
    """A failure names its cause at the top or at the bottom of its output."""
    return text if len(text) <= limit else start_of(text, limit // 2) + "\n" + end_of(text, limit // 2 - 1)


def ends_in_news(command: str) -> bool:
    """Git names the branch and the remote only after whatever its hooks printed."""
    return "git commit" in command or "git push" in command


def written_answers(questions: Any, answers: Iterable[Any]) -> list[str]:
    """The answers that a person wrote, as opposed to the options that they picked."""
    labels = {string(option.get("label")) for asked in objects(questions) for option in objects(asked.get("options"))}
    texts = (text for answer in answers for text in text_blocks(answer))
    return [text for text in texts if text not in labels and not labels.issuperset(text.split(", "))]
