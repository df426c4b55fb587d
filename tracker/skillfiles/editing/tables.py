"""The two tables that corrections are added to as rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tracker.skillfiles.editing.document import Document, EditRefused
from tracker.skillfiles.editing.outline import add_section, insert_lines, outline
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


def format_row(cells: Sequence[str]) -> str:
    # Backslashes before a pipe go, or they would undo its escape in some readers.
    return "| " + " | ".join(re.sub(r"(?<!\\)\\*\|", r"\\|", inline(cell)) for cell in cells) + " |"


def split_row(row: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", row.strip())
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]


def add_rows(document: Document, rows: list[list[str]], *, above: int = 0) -> Document:
    """With these last in the table of their shape, which is made if the file has none."""
    kind, found = table_kind(rows[0]), outline(document.text)
    for table in reversed(found.tables):
        header = found.lines[table.start]
        titles = split_row(header)
        if len(titles) == len(kind.columns) and re.search(kind.header, "|".join(titles[:2]), re.IGNORECASE):
            # Markdown takes a sentence right under a table for one more row; its author does not.
            end = next((n for n in range(table.start, table.end) if "|" not in found.lines[n]), table.end)
            indent = header[: len(header) - len(header.lstrip(" \t"))]
            if found.is_free(end, above):
                return insert_lines(document, end, "\n".join(indent + format_row(cells) for cells in rows))
    lines = map(format_row, [kind.columns, ["---"] * len(kind.columns), *rows])
    return add_section(document, f"## {kind.heading}\n\n" + "\n".join(lines), above=above)
