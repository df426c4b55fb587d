"""Where a Markdown file's frontmatter, headings and tables are, and where it is safe to add to it."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate

from tracker.lib import markdown
from tracker.skillfiles.blocks import foreign_blocks
from tracker.skillfiles.editing.document import Document
from tracker.skillfiles.parse import parse_skill

_HTML_ENDS = {"<!--": "-->", "<pre": "</pre>", "<script": "</script>", "<style": "</style>", "<?": "?>"}


def body_start(text: str) -> int:
    """The offset just past the frontmatter; 0 if there is none."""
    return len(text) - len(parse_skill(text, fallback_name="").body) if "---" in text else 0


@dataclass(frozen=True, slots=True)
class Block:
    """Lines `start` up to `end` of the file, counted from 0."""

    start: int
    end: int
    title: str = ""


@dataclass
class Outline:
    lines: list[str]
    headings: list[Block] = field(default_factory=list)
    tables: list[Block] = field(default_factory=list)
    # What would end a code fence or comment that the author left open at the end of the file.
    closer: str = ""
    # Horizontal rules.
    rulers: set[int] = field(default_factory=set)
    # What another tool wrote between its marks, and will write again.
    foreign: list[Block] = field(default_factory=list)

    def is_free(self, line: int, above: int = 0) -> bool:
        """Whether text put before `line` would last, and stand above line `above` (from 1; 0 for no limit)."""
        return not (above and line + 1 >= above) and not any(block.start < line < block.end for block in self.foreign)

    def section_end(self, heading: Block) -> int:
        """The line after the last of the section's own text: before its rulers and other tools' blocks."""
        following = [each.start for each in (*self.headings, *self.foreign) if each.start > heading.start]
        end = min(following, default=len(self.lines))
        while end > heading.end and (not self.lines[end - 1].strip() or end - 1 in self.rulers):
            end -= 1
        return end

    def offset(self, line: int) -> int:
        """Where `line` starts; one past the text for the line after the last."""
        return [0, *accumulate(len(text) + 1 for text in self.lines)][line]


@lru_cache(maxsize=8)
def outline(text: str) -> Outline:
    """Kept, since a draft edits the same text twice: as it is shown, and as it is on disk. Do not change it."""
    start = body_start(text)
    # Blank lines stand in for the frontmatter. The last paragraph is swallowed only by a block left open.
    tokens = markdown.tokens("\n" * text.count("\n", 0, start) + text[start:] + "\n\nend")
    found = Outline(text.split("\n"), foreign=[Block(block.first - 1, block.last) for block in foreign_blocks(text)])
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.map and token.level == 0:
            found.headings.append(Block(token.map[0], token.map[1], tokens[index + 1].content))
        elif token.type == "table_open" and token.map:
            found.tables.append(Block(token.map[0], token.map[1]))
        elif token.type == "hr" and token.map:
            found.rulers.add(token.map[0])
    if tokens and tokens[-1].type == "fence":
        found.closer = tokens[-1].markup
    elif tokens and tokens[-1].type == "html_block":
        opening = tokens[-1].content.lstrip().lower()
        found.closer = next((end for begin, end in _HTML_ENDS.items() if opening.startswith(begin)), "")
    return found


def block_changed(before: str, after: str) -> str:
    """The name of another tool's block that differs between the two texts; empty if none does."""
    lines = before.split("\n")
    changed = (each for each in foreign_blocks(before) if "\n".join(lines[each.first - 1 : each.last]) not in after)
    return next((block.name for block in changed), "")


def insert_lines(document: Document, line: int, new: str) -> Document:
    """With `new` as whole lines before line number `line`, which may be one past the last."""
    offset = Outline(document.text.split("\n")).offset(line)
    if offset > len(document.text):
        return document.splice(len(document.text), len(document.text), "\n" + new)
    return document.splice(offset, offset, new + "\n")


def add_section(document: Document, block: str, *, above: int = 0) -> Document:
    """With `block` at the end or, where agents stop reading at line `above`, before the file's first section."""
    if not above:
        return append_block(document, block)
    found, top = outline(document.text), document.text.count("\n", 0, body_start(document.text))
    sections = (each.start for each in found.headings if not found.lines[each.start].startswith("# "))
    line = next((start for start in sections if found.is_free(start, above)), top)
    lead = "\n" if line and found.lines[line - 1].strip() else ""
    return insert_lines(document, line, f"{lead}{block}\n")


def append_block(document: Document, block: str) -> Document:
    """With `block` at the end, after a blank line and outside any code fence."""
    text = document.text
    lead = "\n" if text and not text.endswith("\n") else ""
    if closer := outline(text).closer:
        lead += closer + "\n"
    if text.strip() and not (text + lead).endswith("\n\n"):
        lead += "\n"
    return document.splice(len(text), len(text), lead + block.strip("\n") + "\n")
