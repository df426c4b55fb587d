"""The issue page's answer to "why did this happen?"."""

import difflib
import re
from typing import Any

from django.http import HttpRequest

from tracker.admin import extensions
from tracker.models import Issue
from tracker.rules.diagnosis import Cause, Line, Why, diagnose

SHOWN, MOST = 3, 60
_TONES = {Why.WRONG_FACT: "bad", Why.CONTRADICTED: "bad", Why.FIXED_SINCE: "good", Why.NEVER_WRITTEN: "plain"}
_REMEDIES = {
    Why.WRONG_FACT: "Mend the fact in every file.",
    Why.CONTRADICTED: "Change the line that says otherwise. Adding a second one would leave the agent to choose.",
    Why.FIXED_SINCE: "Nothing more needs writing. The next conversations will show whether it holds.",
    Why.REMOVED: "Put it back.",
    Why.NOT_LOADED: "Put it in a file that the agent reads.",
}


def why_it_failed(request: HttpRequest, issue: Issue) -> dict[str, Any] | None:
    """Only while there is something to fix."""
    if not issue.is_open or (issue.saved_at and not issue.proof_failed) or issue.entry_type == Issue.EntryType.FEATURE:
        return None
    found = diagnose(issue)
    if found.cause == Why.NEVER_WRITTEN and not found.is_complete:
        return None
    return {
        "causes": [_shown(cause, is_first=cause is found.causes[0]) for cause in found.causes],
        "exceptions": [_row(line) for line in found.exceptions],
    }


def _shown(cause: Cause, *, is_first: bool) -> dict[str, Any]:
    """One line from each file comes before the second from any."""
    turns: dict[str, int] = {}
    ranked: list[tuple[int, bool, int, Line]] = []
    for line in cause.lines:
        turns[line.file] = turns.get(line.file, 0) + 1
        ranked.append((turns[line.file], not line.loaded, len(ranked), line))
    rows = [_row(line, is_mend=cause.kind == Why.WRONG_FACT) for *_, line in sorted(ranked)[:MOST]]
    shown = SHOWN if is_first else 1
    return {
        "cause": cause,
        "tone": _TONES.get(cause.kind, "warn"),
        "remedy": _REMEDIES.get(cause.kind, "") if is_first else "",
        "lines": rows[:shown],
        "more": rows[shown:],
        "is_gone": cause.kind == Why.REMOVED,
    }


def _row(line: Line, *, is_mend: bool = False) -> dict[str, Any]:
    return {
        "line": line,
        "pieces": changed_words(line.old, line.new if is_mend else ""),
        "note": "" if is_mend else line.note,
    }


def changed_words(old: str, new: str) -> list[tuple[str, str]]:
    """Each stretch of `old`, with what replaces it in `new`; empty where nothing does."""
    before, after = (re.split(r"(\W)", text.strip()) for text in (old, new or old))
    return [
        ("".join(before[start:end]), "" if change == "equal" else "".join(after[first:last]) or " ")
        for change, start, end, first, last in difflib.SequenceMatcher(
            None, before, after, autojunk=False
        ).get_opcodes()
    ]


extensions.add_panel("issue", "rules/diagnosis.html", why_it_failed, slot="why", permission="tracker.view_skill")
