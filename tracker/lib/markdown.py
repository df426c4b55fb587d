"""The one reading of Markdown: its tokens, its code fences and its frontmatter. Text has LF line ends."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from tracker.lib.text import one_line

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_FENCE_MARK = re.compile(r"`{3,}|~{3,}")
_OPENING = re.compile(r"---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.MULTILINE)
_FIELD = re.compile(r"^[\"']?[A-Za-z_][\w-]*[\"']?[ \t]*:", re.MULTILINE)
_NAMING_FIELD = re.compile(r"(?:name|description)[ \t]*:")
_SPACE = re.compile(r"\s*")
_CODE_SPAN = r"(?P<code>(?<![`!])`[^`<|\\\[]+`(?!`))"
_ACTIVE = re.compile(rf"{_CODE_SPAN}|[\\`<|]|(?<=\])[(\[:]|^[#>*+=~_-]|(?<!\w)@")
_CALLING = re.compile(rf"{_CODE_SPAN}|[@#]")


class Fence(NamedTuple):
    """A code block, as offsets into the text, with its marks."""

    start: int
    end: int
    closed: bool


def tokens(text: str, *, inline: bool = False) -> "list[Token]":
    """CommonMark with tables. Only with `inline` are code spans, links and emphasis parsed too."""
    return _parser(inline).parse(text)


@cache
def _parser(inline: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return parser if inline else parser.disable("inline")


def fences(text: str) -> Iterator[Fence]:
    """Found without the parser, which is too slow for every message, and misses a fence typed in mid-line."""
    opening, at_line_start = None, False
    for mark in _FENCE_MARK.finditer(text):
        starts_line = not text[max(mark.start() - 40, 0) : mark.start()].rpartition("\n")[2].strip(" \t>")
        if opening is None:
            if starts_line or mark[0][0] == "`":
                opening, at_line_start = mark, starts_line
        elif mark[0].startswith(opening[0]):
            yield Fence(opening.start(), mark.end(), closed=True)
            opening = None
    if opening and at_line_start:
        yield Fence(opening.start(), len(text), closed=False)


def without_code(text: str) -> str:
    """With a line break in place of each fenced block."""
    if "```" not in text and "~~~" not in text:
        return text
    pieces, position = [], 0
    for fence in fences(text):
        pieces.append(text[position : fence.start])
        position = fence.end
    return "\n".join([*pieces, text[position:]])


def code_lines(text: str, *, unclosed: bool = True) -> set[int]:
    """The lines, from 0, that start inside a fenced block or with its mark. `unclosed` counts one that never ends."""
    found: set[int] = set()
    line = position = 0
    for fence in fences(text):
        if fence.closed or unclosed:
            first = line + text.count("\n", position, fence.start)
            line, position = first + text.count("\n", fence.start, fence.end), fence.end
            after_prose = bool(text[text.rfind("\n", 0, fence.start) + 1 : fence.start].strip(" \t>"))
            found.update(range(first + after_prose, line + 1))
    return found


def is_fence_mark(line: str) -> bool:
    return bool(_FENCE_MARK.match(line.lstrip()))


def inert(text: str, *, on_github: bool = False) -> str:
    """Someone's words as one line that makes no link, image, tag, heading or import. Plain code spans stay.

    GitHub calls on a person or an issue even after a backslash, but not across a space of no width.
    """
    if on_github:
        text = _CALLING.sub(lambda found: found["code"] or f"{found[0]}\u200b", text)
    return _ACTIVE.sub(lambda found: found["code"] or f"\\{found[0]}", one_line(text))


def split_frontmatter(text: str) -> tuple[str, int, list[str]]:
    """The frontmatter's text, where the body starts, and what is wrong with the fences."""
    start = _after_preamble(text)
    opening = _OPENING.match(text, start)
    if not opening:
        return "", 0, []
    problems = ["the frontmatter does not start on the first line"] if start else []
    if closing := _CLOSING.search(text, opening.end()):
        block = text[opening.end() : closing.start()]
        # Two horizontal rules with prose between them are not frontmatter.
        return (block, closing.end(), problems) if _FIELD.search(block) or not block.strip() else ("", 0, [])
    if not _NAMING_FIELD.match(text, opening.end()):
        return "", 0, []
    gap = text.find("\n\n", opening.end())
    end = len(text) if gap < 0 else gap + 1
    return text[opening.end() : end], end, [*problems, "the frontmatter has no closing ---"]


def _after_preamble(text: str) -> int:
    """Where the text starts, past blank lines and HTML comments such as a licence."""
    position = 0
    while True:
        position = space.end() if (space := _SPACE.match(text, position)) else position
        if not text.startswith("<!--", position) or (end := text.find("-->", position)) < 0:
            return position
        position = end + len("-->")
