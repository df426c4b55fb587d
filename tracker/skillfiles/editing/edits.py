"""The kinds of edit, and the one way to make any of them."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from tracker.lib.text import clip, one_line
from tracker.skillfiles.editing import anchors, rules, tables
from tracker.skillfiles.editing.diffs import changed_lines
from tracker.skillfiles.editing.document import Document, EditRefused
from tracker.skillfiles.editing.outline import append_block
from tracker.skillfiles.editing.quoting import active_parts, inline, neutralise

# The lines that an edit takes out of a file, and those that it puts in.
Lines = tuple[list[str], list[str]]


class Kind(StrEnum):
    REPLACE = "replace"
    DESCRIPTION = "description"
    ROW = "row"
    RULE = "rule"
    APPEND = "append"
    # Rewrites or removes whole lines, which may stand more than once.
    LINES = "lines"


@dataclass(frozen=True, slots=True)
class Edit:
    kind: str
    new: str
    # The passage to replace. For a row: an earlier row that this one supersedes.
    old: str = ""
    section: str = ""
    marker: str = ""
    # Which of a proposal's files; empty for the skill's own.
    file: str = ""
    # How often the same lines stand further down.
    later: int = 0
    # For a row or a rule: the first line, from 1, that agents do not read. 0 if they read them all.
    above: int = 0


def lines_edit(text: str, first: int, last: int, new: str, *, file: str = "") -> Edit:
    """Puts `new` in place of lines `first` to `last` of `text`, counted from 1. Empty `new` removes them."""
    lines = text.split("\n")
    old = "\n".join(lines[first - 1 : last])
    later = sum(start >= first for start in anchors.line_starts(lines, old))
    return Edit(Kind.LINES, new, old=old, file=file, later=later)


def made_inert(edit: Edit) -> Edit:
    """The edit with its new text as it will be written."""
    if edit.kind == Kind.ROW:
        return replace(edit, new=tables.format_row(tables.split_row(edit.new)))
    if edit.kind == Kind.RULE:
        return replace(edit, new=inline(rules.without_markers(edit.new)))
    return replace(edit, new=neutralise(edit.new, keeping=edit.old))


def apply_edit(document: Document, edit: Edit) -> Document:
    """Raises EditRefused rather than guess a place, change nothing, or add something that runs on load."""
    return _checked(document, _edited(document, [made_inert(edit)]))


def apply_edits(document: Document, edits: Iterable[Edit]) -> tuple[Document, dict[Edit, Lines]]:
    """The file with each edit made once, and each edit's lines. Additions to one place are made in one go."""
    groups: dict[Hashable, list[Edit]] = {}
    markers = set(rules.markers_in(document.text))
    # Whole lines are found as the file first had them, and equal ones by counting from the end.
    for edit in sorted(dict.fromkeys(edits), key=lambda edit: (edit.kind != Kind.LINES, -edit.later)):
        groups.setdefault(_destination(edit, markers) or edit, []).append(edit)
        markers.add(edit.marker)
    lines: dict[Edit, Lines] = {}
    for first, *rest in groups.values():
        before, document = document, _checked(document, _edited(document, list(map(made_inert, [first, *rest]))))
        removed, added = changed_lines(before.text, document.text)
        written = [number for number, line in enumerate(added) if line.strip()]
        for edit in reversed(rest):
            lines[edit] = [], [added.pop(written.pop())]
        lines[first] = removed, added
    return document, lines


def _destination(edit: Edit, markers: set[str]) -> Hashable:
    """The table or section that the edit only adds a line to; None for any other edit."""
    if edit.kind == Kind.ROW and not edit.old:
        return Kind.ROW, len(tables.split_row(edit.new)), edit.above
    if edit.kind == Kind.RULE and edit.marker not in markers:
        return Kind.RULE, edit.section, edit.above
    return None


def _checked(document: Document, edited: Document) -> Document:
    if edited.text == document.text:
        raise EditRefused("The edit changes nothing: the file already says this.")
    # Inert text can still complete a construct that begins just before it.
    before, after = (active_parts(rules.without_markers(side.text)) for side in (document, edited))
    if gained := after - before:
        construct = clip(one_line(next(iter(gained))), 60)
        raise EditRefused(f"The edit would make an agent run or substitute “{construct}” on loading the file.")
    return edited


def _edited(document: Document, group: list[Edit]) -> Document:
    edit = group[0]
    match edit.kind:
        case Kind.REPLACE | Kind.DESCRIPTION:
            return anchors.replace_once(document, edit.old, edit.new, description=edit.kind == Kind.DESCRIPTION)
        case Kind.LINES:
            return anchors.replace_lines(document, edit.old, edit.new, later=edit.later)
        case Kind.ROW if edit.old:
            return anchors.replace_once(document, edit.old, edit.new)
        case Kind.ROW:
            return tables.add_rows(document, [tables.split_row(each.new) for each in group], above=edit.above)
        case Kind.RULE if all(each.new and rules.is_marker(each.marker) for each in group):
            marked = {each.marker: each.new for each in group}
            return rules.put_rules(document, marked, section=edit.section, above=edit.above)
        case Kind.APPEND if edit.new.strip():
            return append_block(document, edit.new)
    raise EditRefused(f"This {edit.kind} edit is empty or malformed.")
