"""A project's issues as the rows of a ledger.jsonl."""

from pathlib import Path
from typing import Any

from django.db.models import Min

from audit.checks.wording import rule_lines
from audit.ledgers import columns
from audit.ledgers.entries import Standing, safe_json, standing_of
from audit.ledgers.ids import LEDGER_ID, OWN_KEY, ledger_id, text_hash
from audit.ledgers.reading.records import LEDGER_FIELDS
from audit.ledgers.tracking import standing
from audit.ledgers.writing.issues import Exported, exported_issues
from tracker.apply.changes import SavedRule, saved_rules
from tracker.models import Correction, Issue, Project
from tracker.projects import project_roots

Row = dict[str, Any]

_STATUSES = {
    Standing.OPEN: "open",
    Standing.SAVED: "watching",
    Standing.REOPENED: "ineffective",
    Standing.CLOSED: "resolved",
    Standing.WONT_FIX: "wont_fix",
    Standing.WITHDRAWN: "wont_fix",
}
# How much deeper than it was read a field can stand in a row.
_NESTING = 2
_KINDS = {"heal": "error"}
_IN_THE_ROW = ("title", "last_heard_at", *LEDGER_FIELDS)


def ledger_rows(project: Project) -> list[Row]:
    exported, roots = exported_issues(project), project_roots(project)
    rules = {rule.issue.pk: rule for rule in saved_rules()}
    names = _names([each.issue for each in exported])
    first_heard = dict(Correction.objects.exclude(issue=None).values_list("issue").annotate(Min("said_at")))
    rows = []
    for each in exported:
        row = _row(each, project, *names[each.issue.pk], columns.stamp(first_heard.get(each.issue.pk)))
        if rule := _rule(rules.get(each.issue.pk), roots, row["id"]):
            row |= {"rule": rule, "promoted_to": rule["file"]}
        if each.issue.merged_into_id in names:
            row["merged_into"] = names[each.issue.merged_into_id][0]
        rows.append(_in_order(safe_json(row, depth=-_NESTING)))
    return rows


def _names(issues: list[Issue]) -> dict[int, tuple[str, str]]:
    """Each issue's id and pattern key. A ledger holds a key once, so a second skill's gets a number."""
    names, taken = {}, set()
    for issue in sorted(issues, key=lambda issue: (not LEDGER_ID.fullmatch(issue.external_id), issue.pk)):
        key, number = issue.pattern_key, 1
        while text_hash(key or issue.title) in taken:
            number += 1
            key = f"{issue.pattern_key or issue.title}-{number}"
        taken.add(text_hash(key or issue.title))
        derived = ledger_id(_KINDS.get(issue.entry_type, issue.entry_type), key, issue.title)
        names[issue.pk] = (
            issue.external_id if number == 1 and LEDGER_ID.fullmatch(issue.external_id) else derived,
            key,
        )
    return names


def _row(exported: Exported, project: Project, entry_id: str, pattern_key: str, first_heard: str) -> Row:
    issue, dumped = exported.issue, exported.columns
    details = dict(issue.details or {})
    kept, files = details.pop("ledger", None), details.pop("files", [])
    kept = dict(kept) if isinstance(kept, dict) else {}
    first = dumped["filed_at"] or f"{issue.date_filed}T00:00:00Z"
    category = "correction" if issue.kind == "user" else "knowledge_gap"
    # An old conversation is heard long before it is filed.
    seen = min(filter(None, (first, first_heard, dumped["last_heard_at"])))
    row = {"category": category, "logged": first, "first_seen": seen, "promoted_to": None, "verified": None} | kept
    row |= {name: dumped[column] for column, name in LEDGER_FIELDS.items()}
    row |= {"id": entry_id, "summary": issue.title, "pattern_key": pattern_key, "watch": issue.watch or None}
    row |= {"kind": _KINDS.get(issue.entry_type, issue.entry_type), "area": issue.area or "process", "files": files}
    row |= {"status": _status(exported, kept), "recurrence": issue.count, "tasks": exported.tasks}
    row["last_seen"] = dumped["last_heard_at"] or first
    row["guard"] = _guard(exported, kept)
    if (proof := issue.closing_proof) and not kept.get("verified"):
        row["verified"] = {"at": columns.stamp(proof.created_at), "result": "held", "note": proof.summary}
        row["verify_level"] = proof.level
    # A column goes here only if the row has no field for it, or could not give its value.
    own: Row = {name: text for name, text in dumped.items() if text and name not in _IN_THE_ROW}
    own |= {name: dumped[name] for name, field in LEDGER_FIELDS.items() if dumped[name] != (row[field] or "")}
    more = {"details": details, "status": row["status"], "withdrawn": standing(issue) == Standing.WITHDRAWN}
    own |= {"skill": issue.skill_id, "project": project.address} | {name: item for name, item in more.items() if item}
    return {name: value for name, value in row.items() if name != "guard" or value} | {OWN_KEY: own}


def _status(exported: Exported, kept: Row) -> str:
    now = standing(exported.issue)
    if kept.get("status") in ("watching", "enforced", "resolved") and standing_of(kept["status"]) == now:
        return str(kept["status"])
    return "enforced" if now == Standing.SAVED and exported.guard else _STATUSES[now]


def _guard(exported: Exported, kept: Row) -> Row | None:
    guard, earlier = exported.guard, kept.get("guard")
    if guard and isinstance(earlier, dict) and earlier.get("cmd") == guard.command:
        return earlier
    return {"cmd": guard.command, "added": columns.stamp(guard.created_at)} if guard else None


def _rule(saved: SavedRule | None, roots: list[Path], entry_id: str) -> Row | None:
    """None for a file outside the project, which its CI could not see."""
    root = next((root for root in roots if saved and saved.path.is_relative_to(root)), None)
    if saved is None or root is None:
        return None
    text = "\n".join(rule_lines(saved.text))
    file, written_at = saved.path.relative_to(root).as_posix(), columns.stamp(saved.issue.saved_at)
    rule = {"id": saved.marker or entry_id, "file": file, "section": None, "text": text}
    return rule | {"sha": text_hash(text)[:12], "written_at": written_at}


def _in_order(value: Any) -> Any:
    """Databases keep the keys of JSON in orders of their own, and the file must not depend on that."""
    if isinstance(value, dict):
        names = sorted(value, key=lambda name: (name != "id", name != "summary", name == OWN_KEY, name))
        return {name: _in_order(value[name]) for name in names}
    return [_in_order(item) for item in value] if isinstance(value, list) else value
