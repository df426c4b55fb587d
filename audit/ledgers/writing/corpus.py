"""The corpus as JSON Lines."""

import json
from collections.abc import Iterable
from typing import Any

from audit.ledgers.entries import safe
from audit.models import Learning
from tracker.models import Project


def corpus_rows(project: Project | None) -> list[dict[str, Any]]:
    learnings = Learning.objects.filter(**{"project": project} if project else {}).select_related("project")
    return [_row(learning) for learning in learnings.order_by("pk").iterator()]


def _row(learning: Learning) -> dict[str, Any]:
    row = {
        "repo": learning.project.address,
        "source": learning.source,
        "section": learning.section,
        "date": learning.date and learning.date.isoformat(),
        "title": safe(learning.title),
        "body": safe(learning.body),
        "body_lines": len(learning.body.split("\n")) if learning.body else 0,
    }
    return row | ({"id": learning.external_id} if learning.external_id else {})


def json_lines(rows: Iterable[dict[str, Any]]) -> str:
    """With the line separators of Unicode escaped, since some readers split on them."""
    separators = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    return "".join(json.dumps(row, ensure_ascii=False).translate(separators) + "\n" for row in rows)
