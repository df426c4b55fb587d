"""Which known issue each row of an import is, also after the row or the issue was edited."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from typing import Any

from audit.ledgers import columns, marks
from audit.ledgers.entries import safe
from audit.ledgers.likeness import ALIKE, Look, edits, letters_kept
from audit.ledgers.problems import Problem
from audit.models import ImportedRow
from tracker.models import Issue
from tracker.skills import find_skill

# The ways to know an issue, surest first. Every row tries one way before any tries the next.
WAYS = ("titled", "named", "numbered", "exported", "keyed", "moved", "same title")
_COLUMNS = ("pk", "skill_id", "title", "date_filed", "filed_at", "pattern_key", "project_id", "external_id")

Handle = tuple[Hashable, ...]


class KnownIssues:
    """Every issue by the handles that a row may know it by. Read once for an import, so that no row costs a query."""

    def __init__(self) -> None:
        self._by_handle: dict[Handle, list[int]] = defaultdict(list)
        self._issues: dict[int, Any] = {}
        # For each issue, its row in each file.
        self.rows: dict[int, dict[str, ImportedRow]] = defaultdict(dict)
        self._in_file: dict[str, dict[int, ImportedRow]] = defaultdict(dict)
        self._skill = cache(lambda name: skill.pk if (skill := find_skill(name)) else name)
        for issue in Issue.objects.order_by("pk").values_list(*_COLUMNS, named=True).iterator():
            self.add(issue)
        for row in ImportedRow.objects.order_by("pk").iterator():
            self.add_row(row)

    def add(self, issue: Any) -> None:
        self._issues[issue.pk] = issue
        title, skill = marks.mark(issue.title), issue.skill_id
        self._index(
            issue.pk,
            ("titled", skill, issue.title, issue.date_filed),
            ("titled", skill, issue.title, None),
            ("titled", issue.project_id, issue.external_id, issue.title, "in a ledger"),
            ("numbered", str(issue.pk), columns.stamp(issue.filed_at)),
            # A row that outside SQL wrote may hold a secret, which its export did not.
            ("exported", marks.mark(skill), title if issue.filed_at else marks.mark(safe(issue.title))),
            ("keyed", skill, issue.pattern_key),
            ("keyed", issue.project_id, issue.pattern_key, "in a ledger"),
        )

    def add_row(self, row: ImportedRow) -> None:
        self.rows[row.issue_id][row.source] = row
        self._in_file[row.source][row.issue_id] = row
        self._index(row.issue_id, *_row_handles(row))

    def _index(self, pk: int, *handles: Handle) -> None:
        for handle in handles:
            self._by_handle[handle].append(pk)

    def match(self, problems: Iterable[Problem]) -> None:
        """Sets `issue_id` where it is found. No two rows become one issue."""
        waiting = {each: {handle[0]: handle for handle in self._handles(each)} for each in problems}
        taken: set[int] = set()
        for way in WAYS:
            for problem, handles in waiting.items():
                if problem.issue_id is None and way in handles:
                    free = (pk for pk in self._by_handle.get(handles[way], ()) if pk not in taken)
                    problem.issue_id = next((pk for pk in free if self._fits(way, problem, pk)), None)
                    taken.update(filter(None, [problem.issue_id]))
        unknown = defaultdict(list)
        for problem in waiting:
            if problem.issue_id is None:
                unknown[problem.row.source, problem.is_named].append(problem)
        for (source, is_named), own in unknown.items():
            # Under two different ids stand two different issues.
            rows = (row for row in self._in_file[source].values() if not (is_named and row.name))
            gone = {row.issue_id: self._look(row) for row in rows if row.issue_id not in taken}
            for problem, pk in edits(gone, {problem: problem.look for problem in own}).items():
                problem.issue_id = pk
                taken.add(pk)

    def _look(self, row: ImportedRow) -> Look:
        issue = self._issues[row.issue_id]
        return Look(issue.title, marks.load(row.marks)["what_to_change"], issue.date_filed, row.line)

    def _handles(self, problem: Problem) -> Iterator[Handle]:
        values, key = problem.values, problem.values.get("pattern_key")
        if not problem.tracked.skill:
            project = problem.project and problem.project.pk
            if key:
                yield "keyed", project, key, "in a ledger"
            else:
                yield "titled", project, problem.entry.id, values["title"], "in a ledger"
            yield from (handle for handle in _row_handles(problem.row) if handle[0] != "moved")
            return
        skill = self._skill(problem.tracked.skill)
        yield "titled", skill, values["title"], values.get("date_filed")
        if filed_at := _filed_at(problem):
            yield "numbered", problem.entry.id, filed_at
        if exported := marks.load(problem.row.exported):
            yield "exported", exported.get("skill"), exported.get("title")
        if key:
            yield "keyed", skill, key
        yield from _row_handles(problem.row)

    def _fits(self, way: str, problem: Problem, pk: int) -> bool:
        issue = self._issues[pk]
        if way != "named" or not problem.tracked.skill:
            return True
        # Another table, saved under the same name, uses the same ids for other issues.
        if filed_at := _filed_at(problem):
            return filed_at == columns.stamp(issue.filed_at)
        is_same_day = problem.values.get("date_filed") in (None, issue.date_filed)
        return is_same_day or letters_kept(issue.title, problem.values["title"]) >= ALIKE


def _row_handles(row: ImportedRow) -> Iterator[Handle]:
    said = marks.load(row.marks)
    if row.name:
        yield "named", row.source, row.name
        if change := said["what_to_change"]:
            yield "moved", row.name, change
    yield "same title", row.source, said["title"]


def _filed_at(problem: Problem) -> str:
    return columns.stamp(columns.load_times({"filed_at": problem.tracked.columns.get("filed_at", "")}).get("filed_at"))
