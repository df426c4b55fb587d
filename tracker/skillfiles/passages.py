"""A file's paragraphs, list items, table rows and code blocks, each with its lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from tracker.lib import markdown
from tracker.lib.text import one_line

_MARKS = re.compile(r"(`[^`]*`)|\*\*(?=[\w`])|(?<=[\w.:!?`)\"])\*\*(?![/*])|<!--.*?-->|^\[[ xX]\] ")
_LINK = re.compile(r"!?\[([^\]]*)\]\([^)]*\)")
_ENDS = re.compile(r"[.!?。:][*_`)\"]*\s*$")
_OPENS = re.compile(r"\s*(?:\*\*|[A-ZА-Я])")


@dataclass(frozen=True, slots=True)
class Passage:
    # From 1, both included.
    line: int
    end: int
    # Those lines exactly.
    source: str
    # Its words on one line, with no bullet, emphasis or link address. Backticks stay.
    text: str
    # The headings over it, outermost first.
    section: tuple[str, ...]
    # "paragraph", "item", "row" or "code".
    kind: str
    # What introduces it: its parent item, the paragraph that ends in a colon, or its table's header.
    lead: str = ""


@lru_cache(maxsize=512)
def passages(text: str) -> list[Passage]:
    """`text` has LF line ends. Frontmatter, headings and comments are left out."""
    offset = markdown.split_frontmatter(text)[1]
    lines = text.split("\n")
    found: list[Passage] = []
    headings: list[tuple[str, str]] = []
    leads: list[str] = []
    cells: list[str] = []
    last = header = ""

    def add(start: int, stop: int, words: str, kind: str, lead: str) -> None:
        section = tuple(title for _, title in headings)
        found.append(Passage(start + 1, stop, "\n".join(lines[start:stop]), words, section, kind, lead))

    # Pasted text may have a no-break space after its bullets.
    tokens = markdown.tokens("\n" * text.count("\n", 0, offset) + text[offset:].replace("\xa0", " "))
    for before, token in pairwise([*tokens[:1], *tokens]):
        start, stop = token.map or (0, 0)
        if token.type.endswith("_list_open"):
            leads.append(last if leads or last.endswith(":") else "")
        elif token.type.endswith("_list_close"):
            leads.pop()
            last = ""
        elif token.type in ("fence", "code_block"):
            add(start, stop, one_line(token.content), "code", last if last.endswith(":") else "")
        elif token.type == "inline" and before.type == "heading_open":
            headings = [*(each for each in headings if each[0] < before.tag), (before.tag, plain(token.content))]
            last = ""
        elif token.type == "inline" and before.type == "paragraph_open":
            for first, until, words in _statements(token.content, start, whole=bool(leads)):
                if last := plain(words):
                    add(first, until, last, "item" if leads else "paragraph", leads[-1] if leads else "")
        elif token.type == "inline":
            cells.append(plain(token.content))
            if len(cells) == 1:
                row = start
        elif token.type == "tr_close" and cells:
            if before.type == "th_close":
                header = " | ".join(cells)
            else:
                add(row, row + 1, " | ".join(cells), "row", header)
            cells = []
    return found


def plain(text: str) -> str:
    return one_line(_MARKS.sub(lambda mark: mark[1] or "", _LINK.sub(r"\1", one_line(text))))


def _statements(paragraph: str, start: int, *, whole: bool) -> Iterator[tuple[int, int, str]]:
    """Rules typed one to a line with no bullets are one paragraph to Markdown, but several to their reader."""
    lines, first = paragraph.split("\n"), 0
    for index in range(1, len(lines) + 1):
        if index == len(lines) or (not whole and _ENDS.search(lines[index - 1]) and _OPENS.match(lines[index])):
            yield start + first, start + index, "\n".join(lines[first:index])
            first = index
