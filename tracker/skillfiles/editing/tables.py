"""The two tables that corrections are added to as rows."""

import re
from dataclasses import dataclass

from tracker.skillfiles.editing.document import Document, EditRefused
from tracker.skillfiles.editing.outline import append_block, insert_lines, outline
from tracker.skillfiles.editing.quoting import inline


@dataclass(frozen=True, slots=True)
class TableKind:
    heading: str
    columns: tuple[str, ...]
    # Recognises the first two columns of such a table, however its author spelled them.
    header: str


CORRECTIONS = TableKind(
    "Corrections", ("Scenario", "Expected output"), r"(scenario|situation|场景).*\|.*(expect|期望|预期)"
)
PITFALLS = TableKind(
    "Known pitfalls", ("Trigger", "Correct way", "Link"), r"(trigger|触发).*\|.*(correct|right way|正确)"
)


def table_kind(cells: list[str]) -> TableKind:
    for kind in (CORRECTIONS, PITFALLS):
        if len(kind.columns) == len(cells):
            return kind
    raise EditRefused(f"A row has two cells or three, not {len(cells)}.")


def format_row(cells: list[str] | tuple[str, ...]) -> str:
    # Backslashes before a pipe go, or they would undo its escape in some readers.
    return "| " + " | ".join(re.sub(r"(?<!\\)\\*\|", r"\\|", inline(cell)) for cell in cells) + " |"


def split_row(row: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", row.strip())
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]


def add_row(document: Document, cells: list[str]) -> Document:
    """With a last row in the table of that shape, which is made if the file has none."""
    kind, row, found = table_kind(cells), format_row(cells), outline(document.text)
    for table in reversed(found.tables):
        header = found.lines[table.start]
        titles = split_row(header)
        if len(titles) == len(cells) and re.search(kind.header, "|".join(titles[:2]), re.IGNORECASE):
            # Markdown takes a sentence right under a table for one more row; its author does not.
            end = next((n for n in range(table.start, table.end) if "|" not in found.lines[n]), table.end)
            indent = header[: len(header) - len(header.lstrip(" \t"))]
            return insert_lines(document, end, indent + row)
    rule = format_row(["---"] * len(cells))
    return append_block(document, f"## {kind.heading}\n\n{format_row(kind.columns)}\n{rule}\n{row}")
