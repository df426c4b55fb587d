"""Rules in a memory file: one line each, under a section, with a marker by which it is found again."""

import re

from tracker.skillfiles.editing.document import Document
from tracker.skillfiles.editing.outline import add_section, append_block, insert_lines, outline
from tracker.skillfiles.editing.quoting import inline

DEFAULT_SECTION = "Learnings"
_MARKER = re.compile(r"[ \t]*<!-- correctionloop:[\w-]+ -->")
_BULLET = re.compile(r"([-*+]) ")


def marker_for(key: str) -> str:
    return f"<!-- correctionloop:{key} -->"


def is_marker(text: str) -> bool:
    return bool(_MARKER.fullmatch(text))


def without_markers(text: str) -> str:
    return _MARKER.sub("", text)


def markers_in(text: str) -> list[str]:
    return [marker.strip() for marker in _MARKER.findall(text)]


def put_rules(document: Document, rules: dict[str, str], *, section: str = "", above: int = 0) -> Document:
    """With the rules, by their markers, last in their section. A line that has the marker is rewritten in place."""
    lines = {marker: f"{inline(rule)} {marker}" for marker, rule in rules.items()}
    for marker in set(markers_in(document.text)).intersection(lines):
        document = _rewritten(document, marker, lines.pop(marker))
    if not lines:
        return document

    def listed(bullet: str) -> str:
        return "\n".join(f"{bullet} {line}" for line in lines.values())

    title, found = inline(section).strip("# ") or DEFAULT_SECTION, outline(document.text)
    named = (heading for heading in found.headings if heading.title.strip("*_ ").casefold() == title.casefold())
    heading = next(
        (each for each in named if found.is_free(each.end) and found.is_free(found.section_end(each), above)), None
    )
    if heading is None:
        return add_section(document, f"## {title}\n\n{listed('-')}", above=above)
    if heading == found.headings[-1] and found.closer:
        return append_block(document, listed("-"))
    end = found.section_end(heading)
    bullet = _list_bullet(found.lines[heading.end : end])
    gap = "\n" if end < len(found.lines) and found.lines[end].strip() else ""
    return insert_lines(document, end, (listed(bullet) if bullet else "\n" + listed("-")) + gap)


def _rewritten(document: Document, marker: str, line: str) -> Document:
    start = document.text.rfind("\n", 0, document.text.index(marker)) + 1
    old = document.text[start:].partition("\n")[0]
    prefix = re.match(r"\s*(?:[-*+]|\d+[.)]) |", old)
    return document.splice(start + (prefix.end() if prefix else 0), start + len(old), line)


def _list_bullet(lines: list[str]) -> str:
    """The bullet of the list that `lines` end in, if they do."""
    for line in reversed(lines):
        if bullet := _BULLET.match(line):
            return bullet[1]
        if not line.startswith((" ", "\t")):
            break
    return ""
