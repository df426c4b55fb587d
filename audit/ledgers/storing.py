"""Stores one folder's entries as learnings and issues.

Each batch is a transaction of its own, so other writers get through, and a run after a crash does what is left.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

from django.db import transaction

from audit.ledgers import columns, revising, tracking
from audit.ledgers.corpus import KNOWN, NEW, UPDATED, Corpus
from audit.ledgers.entries import Entry, safe
from audit.ledgers.homes import home_of
from audit.ledgers.ids import text_hash
from audit.ledgers.matching import KnownIssues
from audit.ledgers.problems import Problem, problem_key
from audit.ledgers.report import FileReport
from audit.models import ImportedRow, Learning
from tracker.issues import bulk
from tracker.lib.batches import batches
from tracker.lib.errors import Refusal
from tracker.models import Issue, Project

BATCH = 250
_ROW_FIELDS = ("name", "line", "marks", "exported")


@dataclass
class Stored:
    entry: Entry
    file: FileReport
    project: Project | None
    learning: Learning | None = None
    outcome: str = KNOWN


Members = dict[Problem, list[Stored]]


class Store:
    """For the length of one import. `advance` is told how many more entries are done."""

    def __init__(self, actor: str, advance: Callable[[int], None]) -> None:
        self.actor, self.advance = actor, advance
        self._home = cache(home_of)

    @cached_property
    def known(self) -> KnownIssues:
        return KnownIssues()

    def keep(self, stored: list[Stored], files: list[FileReport]) -> None:
        members = _problems(stored, files)
        if members:
            self.known.match(members)
        # A row of an export that comes back to the database that it left is no lesson.
        returning = {id(problem.entry) for problem in members if problem.tracked.skill and problem.issue_id}
        issue_of = {id(own[0]): problem.issue_id for problem, own in members.items()}
        _find_learnings([each for each in stored if id(each.entry) not in returning], issue_of)
        for problem, own in members.items():
            linked = (each.learning.issue_id for each in own if each.learning and each.learning.issue_id)
            problem.issue_id = next(linked, problem.issue_id)
        led_by = {id(own[0]): problem for problem, own in members.items()}
        for batch in batches(stored, BATCH):
            problems = (led_by[id(each)] for each in batch if id(each) in led_by)
            self._keep_batch(batch, {problem: members[problem] for problem in problems})
            self.advance(len(batch))
        self._merge(list(members))

    def _keep_batch(self, batch: list[Stored], members: Members) -> None:
        found = Issue.objects.prefetch_related("guards").in_bulk([each.issue_id for each in members if each.issue_id])
        arrivals, kept = [], []
        for problem, (first, *_) in members.items():
            try:
                if issue := found.get(problem.issue_id):
                    changed = revising.catch_up(issue, problem, self.known.rows[issue.pk], actor=self.actor)
                    first.outcome = UPDATED if changed and first.outcome == KNOWN else first.outcome
                else:
                    skill = self._home(problem.tracked.skill, problem.tracked.home_file, problem.project)
                    arrivals.append((problem, tracking.arrival_of(problem, skill)))
                    first.outcome, first.file.issues = NEW, first.file.issues + 1
                kept.append(problem)
            except Refusal as refusal:
                first.file.reading.skip(first.entry.line, refusal)
        with transaction.atomic():
            tracking.file_issues(arrivals, actor=self.actor)
            issue_of = {id(each): problem.issue_id for problem in kept for each in members[problem]}
            _keep_learnings([*batch, *(each for own in members.values() for each in own[1:])], issue_of)
            for _, arrival in arrivals:
                self.known.add(arrival.issue)
            self._keep_rows(kept)

    def _keep_rows(self, problems: list[Problem]) -> None:
        fresh, stale = [], []
        for problem in problems:
            row = problem.row
            row.issue_id = problem.issue_id or 0
            last = self.known.rows[row.issue_id].get(row.source)
            if not last or any(getattr(last, name) != getattr(row, name) for name in _ROW_FIELDS):
                fresh.append(row)
                stale += [last.pk] if last else []
        ImportedRow.objects.filter(pk__in=stale).delete()
        bulk.insert(fresh)
        for row in fresh:
            self.known.add_row(row)

    def _merge(self, problems: list[Problem]) -> None:
        by_id = {problem.entry.id: problem.issue_id for problem in problems if problem.issue_id}
        for problem in problems:
            keep = by_id.get(problem.tracked.merged_into) if problem.tracked.merged_into else None
            if not keep or problem.issue_id in (None, keep):
                continue
            survivor, issue = (Issue.objects.get(pk=pk) for pk in (keep, problem.issue_id))
            if not issue.events.exclude(action__in=("filed", "imported")).exists():
                bulk.merge_as_elsewhere(survivor, issue, columns.load_times(problem.tracked.columns), actor=self.actor)


def _problems(stored: list[Stored], files: list[FileReport]) -> Members:
    by_key: dict[str, Problem] = {}
    members: Members = {}
    for each in stored:
        if tracked := each.entry.tracked:
            first = Problem(each.entry, tracked, each.project, each.file.reading.path)
            problem = by_key.setdefault(problem_key(each.entry, tracked), first)
            problem.hear(tracked.count, tracked.tasks)
            members.setdefault(problem, []).append(each)
    for file in files:
        for recurrence in file.reading.recurrences:
            if found := by_key.get(text_hash(recurrence.pattern_key)):
                found.recur(recurrence)
            else:
                file.reading.skip(1, f"no entry read with it has the pattern key {recurrence.pattern_key}")
    return members


def _find_learnings(stored: list[Stored], issue_of: dict[int, int | None]) -> None:
    incoming = {each.entry.digest for each in stored}
    corpus_of, shown = cache(lambda project: Corpus(project, incoming)), cache(lambda path: safe(str(path)))
    by_source = defaultdict(list)
    for each in stored:
        if each.project and each.entry.in_corpus:
            by_source[each.project, each.entry.source or shown(each.file.reading.path)].append(each)
    for (project, source), own in by_source.items():
        corpus, entries = corpus_of(project), (each.entry for each in own)
        corpus.find_edits(source, [entry for entry in entries if not (entry.id or entry.tracked or entry.source)])
        for each in own:
            each.learning, each.outcome = corpus.keep(each.entry, source, issue_of.get(id(each)))


def _keep_learnings(stored: list[Stored], issue_of: dict[int, int | None]) -> None:
    fresh = {}
    for each in stored:
        if (learning := each.learning) is None:
            continue
        if not learning.issue_id and (issue_id := issue_of.get(id(each))):
            learning.issue_id = issue_id
            if learning.pk:
                learning.save(update_fields=["issue"])
        if not learning.pk:
            fresh[id(learning)] = learning
    bulk.insert(list(fresh.values()))
