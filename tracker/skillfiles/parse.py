"""Read a skill, command, subagent, rules or memory file as leniently as the agents do."""

import re
import stat
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from tracker.lib.errors import Refusal
from tracker.lib.markdown import split_frontmatter
from tracker.lib.text import decode, one_line, storable
from tracker.skillfiles.frontmatter import load_frontmatter

MAX_BYTES = 2_000_000

_SUFFIX = re.compile(r"(?:\.(?:prompt|agent|instructions))?\.(?:md|mdc|markdown)$", re.IGNORECASE)


class UnreadableSkill(Refusal):
    """The file cannot be read; the message names it and the cause."""


@dataclass(frozen=True, slots=True)
class ParsedSkill:
    name: str
    description: str
    body: str
    # The number, from 1, of the body's first line in the file.
    body_start: int = 1
    # Every scalar is a string, as written: `name: no` is not False.
    frontmatter: dict[str, Any] = field(default_factory=dict)
    # What a strict reader would trip over.
    problems: tuple[str, ...] = ()


def parse_skill(text: str, *, fallback_name: str) -> ParsedSkill:
    """Never fails: what cannot be read as frontmatter is body."""
    text = storable(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    block, body_offset, problems = split_frontmatter(text)
    frontmatter, yaml_problems = load_frontmatter(block) if block.strip() else ({}, [])
    return ParsedSkill(
        name=_scalar(frontmatter.get("name")) or fallback_name,
        description=_scalar(frontmatter.get("description")),
        body=text[body_offset:],
        body_start=text.count("\n", 0, body_offset) + 1,
        frontmatter=frontmatter,
        problems=(*problems, *yaml_problems),
    )


def read_skill(path: Path) -> ParsedSkill:
    """Raises UnreadableSkill."""
    return parse_skill(decode(read_bytes(path)), fallback_name=name_from_path(path.absolute()))


def text_if_readable(path: Path) -> str:
    """Empty for a file that is missing or cannot be read, which is what an agent gets from it too."""
    try:
        return decode(read_bytes(path))
    except UnreadableSkill:
        return ""


def read_bytes(path: Path) -> bytes:
    """The file's bytes, within the size limit. Raises UnreadableSkill."""
    try:
        # Opening a pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise UnreadableSkill(f"{path} is not a regular file.")
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableSkill(f"{path} cannot be read: {error.strerror or error}.") from error
    if len(raw) > MAX_BYTES:
        raise UnreadableSkill(f"{path} is over the limit of {MAX_BYTES // 1_000_000} MB for a skill file.")
    return raw


def name_from_path(path: PurePath) -> str:
    """The folder of a SKILL.md; for any other file, its name without the suffix."""
    if path.name.lower() == "skill.md":
        return path.parent.name
    return _SUFFIX.sub("", path.name) or path.name


def _scalar(value: Any) -> str:
    return one_line(storable(value)) if isinstance(value, str) else ""
