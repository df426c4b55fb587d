"""Makes issues of the entries that carry a state. It runs no guard and writes no file."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone

from audit.ledgers import columns
from audit.ledgers.entries import Standing, Tracked, standing_of
from audit.ledgers.problems import Problem
from tracker import issues
from tracker.issues import bulk
from tracker.lib.text import fingerprint
from tracker.models import Correction, Guard, Issue, Proof, Skill
from tracker.wording import rule_key

# The judge of the evidence that stands for an imported entry's tasks.
IMPORTED = "import"
HEARD_IN = "ledger entries"
MAX_TASKS = 200
_CLOSED_AS = {
    Standing.WONT_FIX: Issue.ClosedReason.WONT_FIX,
    Standing.WITHDRAWN: Issue.ClosedReason.WITHDRAWN,
    Standing.CLOSED: Issue.ClosedReason.UNPROVEN,
}


def arrival_of(problem: Problem, skill: Skill) -> bulk.Arrival:
    tracked = problem.tracked
    details = {name: value for name, value in tracked.details.items() if value}
    issue = Issue(skill=skill, project=problem.project, details=details or None, **problem.values)
    issue.filed_at, issue.count, issue.base_source = timezone.now(), problem.count, HEARD_IN
    tasks = _new_tasks(problem, set(), problem.count)
    issue.base_count = 0 if tracked.merged_into else problem.count - len(tasks)
    issue.last_heard_at = issue.filed_at if tasks else None
    arrival = bulk.Arrival(issue)
    arrival.history.append(("imported", f"{problem.entry.id} from {problem.path.name}".strip()))
    wanted, note = Standing.OPEN if tracked.merged_into else standing_of(tracked.status), _note(tracked)
    if wanted in (Standing.SAVED, Standing.REOPENED):
        arrival.saved(note if wanted == Standing.SAVED else "Before it was imported.")
    if wanted == Standing.REOPENED:
        arrival.came_back(note)
    elif wanted == Standing.CLOSED and (proof := _proof(tracked)):
        arrival.proven(Proof(**proof))
    elif wanted in _CLOSED_AS:
        arrival.closed(_CLOSED_AS[wanted], note)
    arrival.dated(columns.load_times(tracked.columns))
    return arrival


def file_issues(arrivals: Sequence[tuple[Problem, bulk.Arrival]], *, actor: str) -> None:
    """Call inside a transaction."""
    bulk.admit([arrival for _, arrival in arrivals], actor=actor)
    evidence, guards = [], []
    for problem, arrival in arrivals:
        problem.issue_id = arrival.issue.pk
        evidence += _evidence(arrival.issue, _new_tasks(problem, set(), problem.count), arrival.issue.last_heard_at)
        guards += [_guard(arrival.issue, problem.tracked)] if problem.tracked.guard else []
    Correction.objects.bulk_create(evidence)
    Guard.objects.bulk_create(guards)


def raise_count(issue: Issue, problem: Problem) -> bool:
    if (more := problem.count - issue.count) <= 0:
        return False
    heard = columns.load_times(problem.tracked.columns).get("last_heard_at")
    tasks = _new_tasks(problem, set(issue.corrections.values_list("occasion", flat=True)), more)
    Correction.objects.bulk_create(_evidence(issue, tasks, heard))
    bulk.hear_elsewhere(issue, more - len(tasks), source=HEARD_IN, last=heard)
    return True


def take_status(issue: Issue, tracked: Tracked, actor: str) -> None:
    wanted, note = standing_of(tracked.status), _note(tracked)
    if wanted == Standing.REOPENED:
        if issue.is_open and not issue.saved_at:
            issues.mark_saved(issue, actor=actor, note="Before it was imported.")
        issues.reopen(issue, actor=actor, why=note)
    elif not issue.is_open:
        # A ledger's "watching" is behind a close that was made here; its "open" takes the close back.
        if wanted == Standing.OPEN:
            issues.reopen_by_hand(issue, actor=actor, why=note)
    elif wanted == Standing.SAVED:
        issues.mark_saved(issue, actor=actor, note=note)
    elif wanted == Standing.WONT_FIX:
        issues.wont_fix(issue, actor=actor, why=note)
    elif wanted == Standing.WITHDRAWN:
        issues.withdraw(issue, actor=actor, why=note)
    elif wanted == Standing.CLOSED and (proof := _proof(tracked)):
        issues.record_proof(issue, **proof)
    elif wanted == Standing.CLOSED:
        issues.close_unproven(issue, actor=actor, note=note)


def lacks_guard(issue: Issue, tracked: Tracked) -> bool:
    """An import never displaces a guard or revives a retired one."""
    return bool(tracked.guard) and all(old.retired_at and old.command != tracked.guard for old in issue.guards.all())


def offer_guard(issue: Issue, tracked: Tracked) -> bool:
    if offered := lacks_guard(issue, tracked):
        _guard(issue, tracked).save()
    return offered


def standing(issue: Issue) -> Standing:
    if issue.is_open:
        return Standing.SAVED if issue.saved_at else Standing.REOPENED if issue.reopened_at else Standing.OPEN
    given_up = {"wont_fix": Standing.WONT_FIX, "merged": Standing.WONT_FIX, "withdrawn": Standing.WITHDRAWN}
    return given_up.get(issue.why_closed, Standing.CLOSED)


def _note(tracked: Tracked) -> str:
    return f"Its ledger says {tracked.status}."


def _proof(tracked: Tracked) -> dict[str, Any]:
    if not tracked.proof or tracked.proof[0] not in Proof.Level.values:
        return {}
    return {"level": tracked.proof[0], "summary": tracked.proof[1], "verdict": Proof.Verdict.PASSED, "actor": IMPORTED}


def _guard(issue: Issue, tracked: Tracked) -> Guard:
    return Guard(issue=issue, command=tracked.guard, origin=Guard.Origin.IMPORT)


def _new_tasks(problem: Problem, known: set[str], most: int) -> list[tuple[str, str]]:
    if problem.tracked.merged_into:
        return []
    return [(key, task) for key, task in problem.tasks.items() if key not in known][: min(most, MAX_TASKS)]


def _evidence(issue: Issue, tasks: list[tuple[str, str]], at: datetime | None) -> list[Correction]:
    """Each task becomes evidence, so that recording the same task here later does not count it twice."""
    if not tasks:
        return []
    same = {name: getattr(issue, name) for name in ("kind", "title", "pattern_key", "project_id", "skill_id")}
    same |= {"state": Correction.State.FILED, "judge": IMPORTED, "quote": issue.title, "said_at": at or timezone.now()}
    same |= {"issue": issue, "rule_key": rule_key(issue.title)}
    return [
        Correction(key=fingerprint(IMPORTED, issue.pk, occasion, issue.count), occasion=occasion, task=task, **same)
        for occasion, task in tasks
    ]
