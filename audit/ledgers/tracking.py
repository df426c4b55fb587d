"""Makes issues of the entries that carry a state. It runs no guard and writes no file."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from audit.ledgers import columns
from audit.ledgers.entries import Entry, Recurrence, Standing, Tracked, standing_of
from audit.ledgers.homes import home_of
from audit.ledgers.ids import text_hash
from tracker import issues
from tracker.capture.keys import occasion_key
from tracker.lib.text import fingerprint, one_line
from tracker.models import Correction, Guard, Issue, Project, Proof
from tracker.skills import find_skill
from tracker.wording import rule_key

# The judge of the evidence that stands for an imported entry's tasks.
IMPORTED = "import"
MAX_TASKS = 200


@dataclass
class Problem:
    """The entries and recurrences of one ledger that share a pattern key. They become one issue."""

    entry: Entry
    tracked: Tracked
    count: int = 0
    tasks: dict[str, str] = field(default_factory=dict)

    def hear(self, count: int, tasks: list[str]) -> None:
        """Hearing it again on a task that is counted already adds nothing."""
        fresh = {key: task[:200] for task in tasks if (key := occasion_key(task)) not in self.tasks}
        self.count += max(count - len({*map(occasion_key, tasks)}) + len(fresh), 0)
        self.tasks |= fresh

    def recur(self, recurrence: Recurrence) -> None:
        self.hear(1, [recurrence.task])
        last = self.tracked.columns.get("last_heard_at", "")
        self.tracked.columns["last_heard_at"] = max(last, recurrence.at)


def problem_key(entry: Entry, tracked: Tracked) -> str:
    """A row that we exported is one issue already, whatever its key."""
    if tracked.skill or tracked.merged_into:
        return f"{id(entry)}"
    key = tracked.columns.get("pattern_key")
    return text_hash(key) if key else fingerprint(entry.id, entry.title)


def find_issue(problem: Problem, project: Project | None, taken: set[int]) -> Issue | None:
    """The issue that this is already. `taken` are those that other entries of the same import are."""
    tracked, values = problem.tracked, _values(problem)
    candidates: QuerySet[Issue] = Issue.objects.none()
    if tracked.skill and (skill := find_skill(tracked.skill)):
        filed = {"date_filed": values["date_filed"]} if "date_filed" in values else {}
        candidates = skill.issues.filter(title=one_line(values["title"]), **filed)
        if not candidates.exists() and values.get("pattern_key"):
            candidates = skill.issues.filter(pattern_key=values["pattern_key"])
    elif not tracked.skill and values.get("pattern_key"):
        candidates = Issue.objects.filter(project=project, pattern_key=values["pattern_key"])
    elif not tracked.skill:
        candidates = Issue.objects.filter(project=project, external_id=problem.entry.id, title=values["title"])
    return next((issue for issue in candidates.order_by("pk") if issue.pk not in taken), None)


def file_issue(problem: Problem, project: Project | None, *, actor: str, source: str) -> Issue:
    tracked, values = problem.tracked, _values(problem)
    values.setdefault("what_to_change", None)
    details = {name: value for name, value in tracked.details.items() if value}
    issue = issues.open_issue(
        home_of(tracked, project), actor=actor, project=project, base_count=0, details=details or None, **values
    )
    issues.log(issue, "imported", actor=actor, note=f"{problem.entry.id} from {source}".strip())
    if not tracked.merged_into:
        _raise_count(issue, problem, counted=0)
        _take_status(issue, tracked, actor)
    _offer_guard(issue, tracked)
    _keep_times(issue, tracked, likely_fixed=values["likely_fixed"], count=problem.count)
    return issue


def catch_up(issue: Issue, problem: Problem, *, actor: str, source: str) -> bool:
    """Take what changed in the ledger since the last import. What was decided here since then stands."""
    tracked, details = problem.tracked, issue.details or {}
    if issue.merged_into_id or tracked.merged_into:
        return False
    with issues.locked(issue):
        changed = _raise_count(issue, problem, counted=issue.count) | _offer_guard(issue, tracked)
        before, now = (each.get("ledger", {}) for each in (details, tracked.details))
        if not tracked.is_untouched and isinstance(before, dict) and now.get("status") and now != before:
            if before.get("status") != now["status"] and standing(issue) != standing_of(tracked.status):
                _take_status(issue, tracked, actor)
                changed = True
            Issue.objects.filter(pk=issue.pk).update(details=details | {"ledger": now})
        if changed:
            issues.log(issue, "imported", actor=actor, note=f"changes from {source}")
    return changed


def merge(issue: Issue, keep: Issue, tracked: Tracked, *, actor: str) -> None:
    """The ledger has added its count to the survivor's already."""
    heard = {"count": keep.count, "last_heard_at": keep.last_heard_at}
    issues.merge(keep, issue, actor=actor, historical=True)
    Issue.objects.filter(pk=keep.pk).update(**heard)
    _keep_times(issue, tracked)


def standing(issue: Issue) -> Standing:
    if issue.is_open:
        return Standing.SAVED if issue.saved_at else Standing.REOPENED if issue.reopened_at else Standing.OPEN
    given_up = {"wont_fix": Standing.WONT_FIX, "merged": Standing.WONT_FIX, "withdrawn": Standing.WITHDRAWN}
    return given_up.get(issue.why_closed, Standing.CLOSED)


def _values(problem: Problem) -> dict[str, Any]:
    entry = problem.entry
    defaults: dict[str, Any] = {"title": entry.title, "external_id": "" if problem.tracked.skill else entry.id}
    return defaults | ({"date_filed": entry.date} if entry.date else {}) | columns.load_texts(problem.tracked.columns)


def _raise_count(issue: Issue, problem: Problem, *, counted: int) -> bool:
    """Each task becomes evidence, so that recording the same task here later does not count it twice."""
    if problem.count <= counted:
        return False
    heard = columns.load_times(problem.tracked.columns).get("last_heard_at")
    known = set(issue.corrections.values_list("occasion", flat=True))
    tasks = [(key, task) for key, task in problem.tasks.items() if key not in known]
    tasks = tasks[: min(problem.count - counted, MAX_TASKS)]
    Correction.objects.bulk_create(
        _evidence(issue, occasion=key, task=task, said_at=heard or timezone.now()) for key, task in tasks
    )
    issue.base_count += problem.count - counted - len(tasks)
    issue.save(update_fields=["base_count"])
    issues.count_evidence(issue)
    if heard and issue.last_heard_at is None:
        Issue.objects.filter(pk=issue.pk).update(last_heard_at=heard)
    return True


def _evidence(issue: Issue, **fields: Any) -> Correction:
    same = {name: getattr(issue, name) for name in ("kind", "title", "pattern_key", "project_id", "skill_id")}
    key = fingerprint(IMPORTED, issue.pk, fields["occasion"], issue.count)
    own = {"state": Correction.State.FILED, "judge": IMPORTED, "quote": issue.title, "rule_key": rule_key(issue.title)}
    return Correction(key=key, issue=issue, **same, **own, **fields)


def _take_status(issue: Issue, tracked: Tracked, actor: str) -> None:
    wanted, note = standing_of(tracked.status), f"Its ledger says {tracked.status}."
    if wanted == Standing.REOPENED:
        if issue.is_open and not issue.saved_at:
            issues.mark_saved(issue, actor=actor, note="Before it was imported.")
        issues.reopen(issue, actor=actor, why=note)
    elif not issue.is_open:
        return
    elif wanted == Standing.SAVED:
        issues.mark_saved(issue, actor=actor, note=note)
    elif wanted == Standing.WONT_FIX:
        issues.wont_fix(issue, actor=actor, why=note)
    elif wanted == Standing.WITHDRAWN:
        issues.withdraw(issue, actor=actor, why=note)
    elif wanted == Standing.CLOSED and tracked.proof and tracked.proof[0] in Proof.Level.values:
        level, summary = tracked.proof
        issues.record_proof(issue, level=level, verdict=Proof.Verdict.PASSED, actor=IMPORTED, summary=summary)
    elif wanted == Standing.CLOSED:
        issues.close_unproven(issue, actor=actor, note=note)


def _offer_guard(issue: Issue, tracked: Tracked) -> bool:
    """Only to an issue with none, so that an import never displaces a guard or revives a retired one."""
    if not tracked.guard or any(not old.retired_at or old.command == tracked.guard for old in issue.guards.all()):
        return False
    Guard.objects.create(issue=issue, command=tracked.guard, origin=Guard.Origin.IMPORT)
    return True


def _keep_times(issue: Issue, tracked: Tracked, **more: Any) -> None:
    """The ledger's own times, as far as they fit the state that the issue is in."""
    times = columns.load_times(tracked.columns)
    unfit = {"closed_at", "archived_at"} if issue.is_open else {"snoozed_until"}
    if issue.is_open and not issue.saved_at:
        unfit.add("saved_at")
    Issue.objects.filter(pk=issue.pk).update(**{name: at for name, at in times.items() if name not in unfit}, **more)
    issue.refresh_from_db()
