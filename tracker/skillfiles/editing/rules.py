"""Rules in a memory file: one line each, under a section, with a marker by which it is found again."""

import re

from tracker.skillfiles.editing.document import Document
from tracker.skillfiles.editing.outline import append_block, insert_lines, outline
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


def put_rule(document: Document, rule: str, *, marker: str, section: str = "") -> Document:
    """With the rule last in its section. A line that already has the marker is rewritten where it stands."""
    line, found = f"{inline(rule)} {marker}", outline(document.text)
    for number, old in enumerate(found.lines):
        if marker in old:
            start = found.offset(number)
            prefix = re.match(r"\s*(?:[-*+]|\d+[.)]) |", old)
            return document.splice(start + (prefix.end() if prefix else 0), start + len(old), line)

    title = inline(section).strip("# ") or DEFAULT_SECTION
    heading = next((h for h in found.headings if h.title.strip("*_ ").casefold() == title.casefold()), None)
    if heading is None:
        return append_block(document, f"## {title}\n\n- {line}")
    following = next((h.start for h in found.headings if h.start > heading.start), None)
    if following is None and found.closer:
        return append_block(document, f"- {line}")
    end = len(found.lines) if following is None else following
    while end > heading.end and not found.lines[end - 1].strip():
        end -= 1
    bullet = _list_bullet(found.lines[heading.end : end])
    new = f"{bullet} {line}" if bullet else f"\n- {line}"
    return insert_lines(document, end, new + ("\n" if end == following else ""))


def _list_bullet(lines: list[str]) -> str:
    """The bullet of the list that `lines` end in, if they do."""
    for line in reversed(lines):
        if bullet := _BULLET.match(line):
            return bullet[1]
        if not line.startswith((" ", "\t")):
            break
    return ""
