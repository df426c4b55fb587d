"""The code spans, links and lists of a Markdown body, outside its code blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote

from markdown_it.token import Token

from tracker.lib import markdown

_IMPORT = re.compile(r"(?<!\S)@([\w./-]{1,200}\.(?:md|mdc|txt))\b")
_CONTEXT = 200


@dataclass(frozen=True, slots=True)
class Mention:
    form: Literal["code", "link", "import"]
    text: str
    line: int
    # The prose around it, with each code span reduced to a pair of backticks.
    before: str
    after: str
    heading: str
    # The paragraph that introduces its list, or its table column's header.
    lead_in: str
    # A link's own words.
    label: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    """A table cell or a list item."""

    source: str
    line: int


@dataclass(slots=True)
class Series:
    """One column of a table, or one list."""

    heading: str
    header: str = ""
    # A list has none.
    column: int | None = None
    entries: list[Entry] = field(default_factory=list)


class Outline:
    def __init__(self, body: str, first_line: int) -> None:
        self.mentions: list[Mention] = []
        self.series: list[Series] = []
        self._first_line = first_line
        self._heading = self._paragraph = ""
        self._lists: list[Series] = []
        self._columns: list[Series] = []
        self._column = 0
        tokens = markdown.tokens(body, inline=True)
        for position, token in enumerate(tokens):
            if token.type == "inline":
                self._inline(token, tokens[position - 1].type, tokens[position - 2].type)
            else:
                self._structure(token.type)

    def _structure(self, kind: str) -> None:
        if kind in ("bullet_list_open", "ordered_list_open"):
            self._lists.append(Series(self._heading, self._paragraph))
        elif kind in ("bullet_list_close", "ordered_list_close"):
            self.series.append(self._lists.pop())
        elif kind == "table_close":
            self.series += self._columns
            self._columns = []
        elif kind == "tr_open":
            self._column = 0

    def _inline(self, token: Token, parent: str, grandparent: str) -> None:
        line = self._first_line + (token.map[0] if token.map else 0)
        lead_in = self._lists[-1].header if self._lists else ""
        if parent == "heading_open":
            self._heading, self._paragraph = token.content, ""
        elif parent == "th_open":
            self._columns.append(Series(self._heading, token.content, len(self._columns)))
        elif parent == "td_open":
            column = self._columns[self._column]
            column.entries.append(Entry(token.content, line))
            lead_in = column.header
            self._column += 1
        else:
            self._paragraph = token.content[-_CONTEXT:]
            if grandparent == "list_item_open":
                self._lists[-1].entries.append(Entry(token.content, line))
        self.mentions += _mentions(token.children or [], line, self._heading, lead_in)


def _mentions(children: list[Token], line: int, heading: str, lead_in: str) -> Iterator[Mention]:
    pieces = [_as_prose(child) for child in children]
    prose = "".join(pieces)
    offset = 0
    inside: set[str] = set()
    for position, (child, piece) in enumerate(zip(children, pieces, strict=True)):
        before, after = prose[max(0, offset - _CONTEXT) : offset], prose[offset + len(piece) :][:_CONTEXT]
        offset += len(piece)
        line += child.type in ("softbreak", "hardbreak")
        if child.type in ("link_open", "s_open"):
            inside.add(child.tag)
        elif child.type in ("link_close", "s_close"):
            inside.discard(child.tag)
        if "s" in inside:
            continue
        if child.type in ("link_open", "image"):
            target = unquote(str(child.attrGet("href") or child.attrGet("src") or ""))
            label = child.content if child.type == "image" else pieces[position + 1]
            yield Mention("link", target, line, before, after, heading, lead_in, label.strip())
        elif child.type == "code_inline" and not inside:
            yield Mention("code", child.content, line, before, after, heading, lead_in)
        elif child.type == "text":
            for imported in _IMPORT.findall(child.content):
                yield Mention("import", imported, line, before, after, heading, lead_in)


def _as_prose(child: Token) -> str:
    if child.type == "code_inline":
        return "``"
    if child.type in ("softbreak", "hardbreak"):
        return " "
    return child.content if child.type == "text" else ""
