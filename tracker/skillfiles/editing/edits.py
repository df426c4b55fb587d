"""The kinds of edit, and the one function that makes any of them."""

from dataclasses import dataclass, replace
from enum import StrEnum

from tracker.lib.text import clip, one_line
from tracker.skillfiles.editing import anchors, rules, tables
from tracker.skillfiles.editing.document import Document, EditRefused
from tracker.skillfiles.editing.outline import append_block
from tracker.skillfiles.editing.quoting import active_parts, inline, neutralise


class Kind(StrEnum):
    REPLACE = "replace"
    DESCRIPTION = "description"
    ROW = "row"
    RULE = "rule"
    APPEND = "append"


@dataclass(frozen=True, slots=True)
class Edit:
    kind: str
    new: str
    # The passage to replace. For a row: an earlier row that this one supersedes.
    old: str = ""
    section: str = ""
    marker: str = ""


def made_inert(edit: Edit) -> Edit:
    """The edit with its new text as it will be written."""
    if edit.kind == Kind.ROW:
        return replace(edit, new=tables.format_row(tables.split_row(edit.new)))
    if edit.kind == Kind.RULE:
        return replace(edit, new=inline(rules.without_markers(edit.new)))
    return replace(edit, new=neutralise(edit.new, keeping=edit.old))


def apply_edit(document: Document, edit: Edit) -> Document:
    """Raises EditRefused rather than guess a place, change nothing, or add something that runs on load."""
    edited = _edited(document, made_inert(edit))
    if edited.text == document.text:
        raise EditRefused("The edit changes nothing: the file already says this.")
    # Inert text can still complete a construct that begins just before it.
    before, after = (active_parts(rules.without_markers(side.text)) for side in (document, edited))
    if gained := after - before:
        construct = clip(one_line(next(iter(gained))), 60)
        raise EditRefused(f"The edit would make an agent run or substitute “{construct}” on loading the file.")
    return edited


def _edited(document: Document, edit: Edit) -> Document:
    match edit.kind:
        case Kind.REPLACE | Kind.DESCRIPTION:
            return anchors.replace_once(document, edit.old, edit.new, description=edit.kind == Kind.DESCRIPTION)
        case Kind.ROW if edit.old:
            return anchors.replace_once(document, edit.old, edit.new)
        case Kind.ROW:
            return tables.add_row(document, tables.split_row(edit.new))
        case Kind.RULE if edit.new and rules.is_marker(edit.marker):
            return rules.put_rule(document, edit.new, marker=edit.marker, section=edit.section)
        case Kind.APPEND if edit.new.strip():
            return append_block(document, edit.new)
    raise EditRefused(f"This {edit.kind} edit is empty or malformed.")
