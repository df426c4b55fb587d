"""A Markdown file as a tree of sections, each with the blocks that stand directly under its heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it.token import Token

from tracker.lib import markdown

ITEM, PARAGRAPH, ROW, OTHER = "item", "paragraph", "row", "other"
_BULLET = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?")
_COMMENT = re.compile(r"^<!--.*?-->[ \t]*$", re.DOTALL | re.MULTILINE)
_RULER = re.compile(r"\s*(?:[-*_]\s*){3,}|\s*")


@dataclass
class Block:
    kind: str
    # Lines are counted from 0, and `end` is the first one past it.
    start: int
    end: int
    text: str


@dataclass
class Section:
    level: int
    title: str
    start: int
    body_start: int
    end: int = 0
    blocks: list[Block] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)

    def walk(self) -> Iterator["Section"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Outline:
    def __init__(self, text: str) -> None:
        # The parser's line numbers count a lone carriage return too.
        lines = re.split(r"\r\n?|\n", text)
        self.lines = ["" if line.lstrip("#<!- ").startswith("ABOUTME:") else line for line in lines]
        tokens = markdown.tokens("\n".join(map(_spelled_right, self.lines)))
        self.root = Section(0, "", 0, 0, len(self.lines))
        self._build(tokens)
        while len(self.root.children) == 1 and self.root.children[0].level == 1 and not self.root.blocks:
            self.root = self.root.children[0]

    def text(self, start: int, end: int) -> str:
        """Without the rulers and comments that stand between entries."""
        lines = _COMMENT.sub("", "\n".join(self.lines[start:end])).split("\n")
        while lines and _RULER.fullmatch(lines[-1]):
            lines.pop()
        return "\n".join(lines).strip()

    def _build(self, tokens: list[Token]) -> None:
        above, header = [self.root], []
        for index, token in enumerate(tokens):
            if token.map is None or token.nesting < 0:
                continue
            start, end = token.map
            if token.type == "heading_open" and token.level == 0 and _is_heading(token, tokens[index + 1].content):
                section = Section(int(token.tag[1]), tokens[index + 1].content, start, end, len(self.lines))
                while above[-1].level >= section.level:
                    above.pop().end = start
                above[-1].children.append(section)
                above.append(section)
            elif token.type == "tr_open" and token.level == 2:
                cells = _cells(tokens, index)
                if tokens[index - 1].type == "thead_open":
                    header = cells
                else:
                    text = "\n".join(f"{name}: {cell}" for name, cell in zip(header, cells, strict=False) if cell)
                    above[-1].blocks.append(Block(ROW, start, end, text))
            elif kind := _kind(token):
                text = self.text(start, end)
                above[-1].blocks.append(Block(kind, start, end, _BULLET.sub("", text, 1) if kind == ITEM else text))


def _spelled_right(line: str) -> str:
    """`##Title` and `• item` are not Markdown, but they are plainly meant as it."""
    return re.sub(r"^(#{2,6})(?=[^\s#])|^•(?= )", lambda found: f"{found[1]} " if found[1] else "-", line)


def _is_heading(token: Token, title: str) -> bool:
    is_sentence_over_ruler = token.markup == "-" and ("\n" in title or title.endswith(".") or title.startswith("**"))
    return not is_sentence_over_ruler


def _kind(token: Token) -> str:
    if token.type == "list_item_open":
        return ITEM if token.level == 1 else ""
    if token.level:
        return ""
    if token.type in ("paragraph_open", "heading_open"):
        return PARAGRAPH
    return OTHER if token.type in ("fence", "code_block", "blockquote_open") else ""


def _cells(tokens: list[Token], row: int) -> list[str]:
    cells = []
    while tokens[row := row + 1].type != "tr_close":
        if tokens[row].type == "inline":
            cells.append(tokens[row].content)
    return cells
