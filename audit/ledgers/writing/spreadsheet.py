"""Issues as CSV."""

import csv
import io
import json

from audit.ledgers import columns, marks
from audit.ledgers.cells import escape
from audit.ledgers.entries import safe, safe_json
from audit.ledgers.writing.issues import Exported

_FIRST = ("id", "skill_name", "title", "what_to_change", "status", "date_filed", "count", "closed_reason", "project")
_LAST = ("likely_fixed", "merged_into", "guard", "proof", "proof_note", "tasks", "details", marks.COLUMN)
HEADER = list(dict.fromkeys((*_FIRST, *columns.TEXTS, *columns.TIMES, *_LAST)))


def issues_csv(exported: list[Exported]) -> str:
    """Every cell is quoted, so that a spreadsheet that splits on semicolons finds no formula after one."""
    text = io.StringIO()
    writer = csv.DictWriter(text, HEADER, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({name: escape(cell) for name, cell in _row(each).items()} for each in exported)
    return text.getvalue()


def _row(exported: Exported) -> dict[str, str]:
    issue, proof = exported.issue, exported.issue.closing_proof
    return exported.columns | {
        "id": str(issue.pk),
        "skill_name": issue.skill_id,
        "status": issue.status,
        "count": str(issue.count),
        "closed_reason": issue.why_closed,
        "project": issue.project.address if issue.project else "",
        "merged_into": str(issue.merged_into_id or ""),
        "guard": safe(exported.guard.command) if exported.guard else "",
        "proof": proof.level if proof else "",
        "proof_note": safe(proof.summary) if proof else "",
        "tasks": _json(exported.tasks),
        "details": _json(issue.details),
    }


def _json(value: object) -> str:
    return json.dumps(safe_json(value), ensure_ascii=False, sort_keys=True) if value else ""
