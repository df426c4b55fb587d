"""Issues as CSV: our own export, or any table with a title and a skill."""

import csv
import io
import json
import re
from datetime import UTC, datetime, timedelta
from typing import Any

from audit.ledgers.cells import unescape
from audit.ledgers.columns import TIMES
from audit.ledgers.entries import (
    Entry,
    Reading,
    Tracked,
    Unreadable,
    as_count,
    as_texts,
    is_blank,
    known_standing,
    safe,
    safe_json,
)
from audit.ledgers.reading.dates import Dates

HEADER_WITHIN = 10
# A spreadsheet's date without its format: days since its day zero, here from 1982 to 2091.
_SERIAL = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)


def read_csv(reading: Reading, text: str) -> None:
    reading.format = "issues"
    skipped, delimiter, header = _header(text)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    rows = csv.reader(
        io.StringIO(text.split("\n", skipped + 1)[-1] if "\n" in text else ""),
        delimiter=delimiter,
        strict=True,
        skipinitialspace=True,
    )
    dates, line = Dates.of(text), skipped + 2
    try:
        for cells in rows:
            try:
                if any(cell.strip() for cell in cells):
                    reading.entries.append(_entry(reading, header, cells, line, dates))
            except Unreadable as error:
                reading.skip(line, error)
            line = skipped + 2 + rows.line_num
    except csv.Error as error:
        reading.skip(line, f"the CSV breaks off here ({error})")


def _header(text: str) -> tuple[int, str, list[str]]:
    for number, line in enumerate(text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN]):
        for delimiter in ",;\t|":
            names = [re.sub(r"[\s-]+", "_", name.strip(" \"'\xa0").lower()) for name in line.split(delimiter)]
            names = ["skill_name" if name == "skill" else name for name in names]
            if {"title", "skill_name"} <= set(names):
                return number, delimiter, names
    raise Unreadable("a CSV of issues needs the columns title and skill_name")


def _entry(reading: Reading, header: list[str], cells: list[str], line: int, dates: Dates) -> Entry:
    if any(cells[len(header) :]):
        raise Unreadable(f"it has {len(cells)} cells under {len(header)} columns")
    row = {name: cell and safe(unescape(cell)) for name, cell in zip(header, cells, strict=False)}
    title, skill = row.get("title", "").strip(), row.get("skill_name", "").strip()
    if not title or not skill:
        raise Unreadable("it has no title or no skill_name")
    for name in ("date_filed", *TIMES):
        if serial := _SERIAL.fullmatch(row.get(name, "").strip()):
            row[name] = (_DAY_ZERO + timedelta(days=float(serial[0].replace(",", ".")))).isoformat(timespec="seconds")
    if not is_blank(written := row.pop("date_filed", "").strip()):
        if (day := dates.find(written)) is None:
            raise Unreadable(f"its date_filed, {written!r}, is unclear; write it as YYYY-MM-DD")
        row["date_filed"] = str(day)
    try:
        count = as_count(row.get("count"))
    except Unreadable as error:
        count = 1
        reading.warn(line, f"{error}, so it counts once")
    if row.get("status", "").strip() and not known_standing(row["status"]):
        reading.warn(line, f"its status, {row['status']!r}, is not known, so it counts as open")
    details = _json(row, "details")
    tracked = Tracked(
        _status(row),
        row,
        count=count,
        tasks=as_texts(_json(row, "tasks")),
        skill=skill,
        guard=row.get("guard", ""),
        proof=(row["proof"], row.get("proof_note", "")) if row.get("proof") else None,
        is_untouched=True,
        merged_into=_number(row.get("merged_into", "")),
        details=details if isinstance(details, dict) else {},
    )
    return Entry(
        title, line=line, id=_number(row.get("id", "")), tracked=tracked, repo=row.get("project", ""), in_corpus=False
    )


def _number(cell: str) -> str:
    """A spreadsheet can save 12 as 12.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell.strip())


def _status(row: dict[str, str]) -> str:
    if (status := row.get("status", "").strip().lower()) != "open":
        return row["closed_reason"] if row.get("closed_reason") in ("wont_fix", "withdrawn") else status
    return "saved" if row.get("saved_at") else "reopened" if row.get("reopened_at") else status


def _json(row: dict[str, str], name: str) -> Any:
    try:
        return safe_json(json.loads(row.get(name) or "null"))
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"its {name} cell is not JSON") from error
