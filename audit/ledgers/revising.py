"""Takes what changed in a file since it was last imported or exported. What was changed only here stands."""

from audit.ledgers import marks, tracking
from audit.ledgers.entries import standing_of
from audit.ledgers.homes import named_skill
from audit.ledgers.problems import Problem
from audit.models import ImportedRow
from tracker import issues
from tracker.issues import bulk
from tracker.models import Issue

# What in an issue's history shows that it was changed here.
_CHANGED_BY = {
    "skill": ("rerouted",),
    "status": ("saved", "undone", "closed", "wont_fix", "withdrawn", "reopened", "reopened_by_hand"),
    **dict.fromkeys(marks.TEXTS, ("edited",)),
}


def catch_up(issue: Issue, problem: Problem, rows: dict[str, ImportedRow], *, actor: str) -> bool:
    """`rows` are the issue's rows as each file last had them. False if the issue stays as it is."""
    tracked = problem.tracked
    if issue.merged_into_id or tracked.merged_into:
        return False
    edited, ledger = _edited(issue, problem, rows), tracked.details.get("ledger", {})
    has_moved_on = not tracked.is_untouched and ledger.get("status") and ledger != (issue.details or {}).get("ledger")
    if not (edited or has_moved_on or problem.count > issue.count or tracking.lacks_guard(issue, tracked)):
        return False
    with issues.locked(issue):
        changed = tracking.raise_count(issue, problem) | tracking.offer_guard(issue, tracked) | bool(edited)
        if texts := {name: problem.values.get(name, "") for name in marks.TEXTS if name in edited}:
            issues.edit(issue, actor=actor, **texts)
        if "skill" in edited:
            issues.reroute(issue, named_skill(tracked.skill, problem.project), actor=actor)
        if "status" in edited:
            tracking.take_status(issue, tracked, actor)
        if has_moved_on:
            bulk.keep_details(issue, (issue.details or {}) | {"ledger": ledger})
        if changed:
            issues.log(issue, "imported", actor=actor, note=f"changes from {problem.path.name}")
    return changed


def own_marks(issue: Issue) -> str:
    texts = {name: getattr(issue, name) for name in marks.TEXTS}
    return marks.dump(texts | {"skill": issue.skill_id, "status": tracking.standing(issue)})


def _edited(issue: Issue, problem: Problem, rows: dict[str, ImportedRow]) -> set[str]:
    row, last = problem.row, rows.get(problem.row.source)
    if last and (last.marks, last.exported) == (row.marks, row.exported):
        return set()
    said, here, exported = marks.load(row.marks), marks.load(own_marks(issue)), marks.load(row.exported)
    differing = {name for name in marks.FIELDS if said[name] != here[name] and _is_given(name, problem)}
    # A table may be saved under another name. Another copy of a ledger may be an older one.
    last = last or (next(reversed(rows.values()), None) if problem.tracked.skill else None)
    before = marks.load(last.marks) if last else {}
    if exported and not (last and last.exported == row.exported):
        by_hand = {name for name in differing if said[name] != exported.get(name)}
        return by_hand | {name for name in differing if before.get(name) == here[name]}
    if before:
        return {name for name in differing if said[name] != before.get(name)}
    return _edited_with_no_record(issue, problem, differing - set(marks.TEXTS) if rows else differing)


def _edited_with_no_record(issue: Issue, problem: Problem, differing: set[str]) -> set[str]:
    """A file that was not read before has the last word only on what was never changed here."""
    history = set(issue.events.values_list("action", flat=True)) if differing else set()
    edited = {name for name in differing if history.isdisjoint(_CHANGED_BY[name])}
    if not (problem.tracked.skill or "imported" in history):
        edited -= set(marks.TEXTS)
    ledger = (issue.details or {}).get("ledger")
    if isinstance(ledger, dict) and "status" in differing and not problem.tracked.is_untouched:
        has_changed = standing_of(str(ledger.get("status"))) != standing_of(problem.tracked.status)
        return edited | {"status"} if has_changed else edited - {"status"}
    return edited


def _is_given(name: str, problem: Problem) -> bool:
    """A blank cell clears a text, but a missing column, or a ledger's missing field, says nothing."""
    tracked = problem.tracked
    if name in ("skill", "status"):
        return bool(getattr(tracked, name))
    may_be_blank = name not in ("title", "priority", "entry_type", "rule_class")
    return name in problem.values or (may_be_blank and bool(tracked.skill) and name in tracked.columns)
