"""Replaces a passage that stands exactly once. Of the frontmatter, only the description may change."""

import json
import re
from os.path import commonprefix
from typing import Any

from tracker.lib.text import clip, one_line
from tracker.skillfiles.editing.document import Document, EditRefused
from tracker.skillfiles.editing.outline import body_start
from tracker.skillfiles.frontmatter import load_frontmatter

DESCRIPTION_LIMIT = 1024
_DESCRIPTION = re.compile(r"^description:(.*(?:\n+[ \t]+\S.*)*)", re.MULTILINE)


def locate(text: str, anchor: str) -> int:
    shown = f"“{clip(one_line(anchor), 80)}”"
    if not anchor.strip():
        raise EditRefused("The edit names no passage to replace.")
    start = text.find(anchor)
    if start < 0:
        raise EditRefused(f"The passage {shown} stands nowhere in the file.")
    if text.find(anchor, start + 1) >= 0:
        times = max(text.count(anchor), 2)
        raise EditRefused(f"The passage {shown} stands {times} times in the file, so the place to edit is unclear.")
    return start


def replace_once(document: Document, old: str, new: str, *, description: bool = False) -> Document:
    """With `old` replaced by `new`. `description` allows an edit inside the frontmatter's description."""
    first, last, added = _difference(locate(document.text, old), old, new)
    if first < body_start(document.text):
        if not description:
            raise EditRefused("The edit changes the frontmatter, which is only for a skill that failed to fire.")
        return _edit_description(document, first, last, added)
    return _keeping_frontmatter(document, document.splice(first, last, added))


def line_starts(lines: list[str], passage: str) -> list[int]:
    """Each place, from 0, at which `passage` stands as whole lines."""
    wanted = passage.split("\n")
    return [n for n, line in enumerate(lines) if line == wanted[0] and lines[n : n + len(wanted)] == wanted]


def replace_lines(document: Document, old: str, new: str, *, later: int = 0) -> Document:
    """With `new` in place of the whole lines `old`, at the place that has `later` more like it below."""
    lines = document.text.split("\n")
    places = line_starts(lines, old)
    if not old.strip() or later >= len(places):
        raise EditRefused(f"The lines “{clip(one_line(old), 80)}” do not stand in the file.")
    first = places[-1 - later]
    start = sum(len(line) + 1 for line in lines[:first])
    if start < body_start(document.text):
        raise EditRefused("The edit changes the frontmatter, which is only for a skill that failed to fire.")
    if new.strip():
        return _keeping_frontmatter(document, document.splice(*_difference(start, old, new)))
    head, tail = document.text[:start], document.text[start + len(old) + 1 :]
    # What stood between two gaps takes one of them along.
    if tail.startswith("\n") and (not head or head.endswith("\n\n")):
        tail = tail[1:]
    elif not tail and head.endswith("\n\n"):
        head = head[:-1]
    return _keeping_frontmatter(document, document.splice(len(head), len(document.text) - len(tail), ""))


def _difference(start: int, old: str, new: str) -> tuple[int, int, str]:
    """Only what differs is rewritten, so the rest of the passage keeps its bytes."""
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    return start + head, start + len(old) - tail, new[head : len(new) - tail]


def _keeping_frontmatter(document: Document, edited: Document) -> Document:
    if body_start(edited.text) != body_start(document.text):
        raise EditRefused("The edit would change where the frontmatter ends.")
    return edited


def _edit_description(document: Document, first: int, last: int, added: str) -> Document:
    field = _DESCRIPTION.search(document.text, 0, body_start(document.text))
    if not field or first <= field.start(1) or last > field.end(1):
        raise EditRefused("Of the frontmatter, an edit may change only the description.")
    # A placeholder shows where the new words fall in the value, whatever YAML style holds it.
    holder = "\ue000"
    template = _value(document.text[field.start(1) : first] + holder + document.text[last : field.end(1)])
    wanted = one_line(template.replace(holder, added))
    if not wanted or len(wanted) > max(DESCRIPTION_LIMIT, len(_value(field[1]))):
        raise EditRefused(f"A description must have 1 to {DESCRIPTION_LIMIT:,} characters.")
    in_place = document.text[field.start(1) : first] + added + document.text[last : field.end(1)]
    parsed = _parse(in_place)
    if "\n" not in added and "---" not in added and isinstance(parsed, str) and one_line(parsed) == wanted:
        return document.splice(first, last, added)
    # Some loaders end the frontmatter at any three hyphens, even inside a value.
    quoted = json.dumps(wanted, ensure_ascii=False).replace("---", "\u2014")
    return document.splice(field.start(1), field.end(1), " " + quoted)


def _parse(value: str) -> Any:
    import yaml

    try:
        return yaml.safe_load("description:" + value)["description"]
    except (yaml.YAMLError, ValueError, TypeError, KeyError):
        return None


def _value(raw: str) -> str:
    """The description as agents read it, which is leniently."""
    return str(load_frontmatter("description:" + raw)[0].get("description", ""))
