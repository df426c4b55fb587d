"""Reads files, and stores what is new in them. No source file is changed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from django.db import transaction
from filelock import FileLock

from audit.ledgers import places, tracking
from audit.ledgers.corpus import KNOWN, NEW, UPDATED, Corpus
from audit.ledgers.entries import Entry, Reading, Run, Skipped, safe
from audit.ledgers.homes import named_skill
from audit.ledgers.ids import text_hash
from audit.ledgers.reading.files import LEDGER_FOLDER, find_files, read_file
from audit.models import Learning
from audit.scores.history import checked_scores, record_run
from correctionloop import home
from tracker.capture.run import skill_folders
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import fingerprint
from tracker.models import Forgotten, Issue, Project
from tracker.projects import project_at
from tracker.skills import sync_skills


@dataclass
class FileReport:
    reading: Reading
    repo: str = ""
    copy_of: str = ""
    new: int = 0
    updated: int = 0
    issues: int = 0

    @property
    def entries(self) -> int:
        return len(self.reading.entries) + len(self.reading.runs)

    @property
    def dated(self) -> int:
        return sum(entry.date is not None for entry in self.reading.entries) + len(self.reading.runs)


@dataclass
class Report:
    files: list[FileReport] = field(default_factory=list)

    def total(self, name: str) -> int:
        return sum(getattr(file, name) for file in self.files)

    @property
    def skipped(self) -> list[Skipped]:
        return [skipped for file in self.files for skipped in file.reading.skipped]


@dataclass
class _Stored:
    entry: Entry
    file: FileReport
    project: Project | None
    learning: Learning | None = None
    outcome: str = KNOWN


def ingest(paths: Sequence[Path], *, actor: str, dry_run: bool = False) -> Report:
    report = Report([FileReport(reading) for reading in _read(paths)])
    by_folder = defaultdict(list)
    for file in report.files:
        by_folder[places.folder_of(file.reading.path)].append(file)
    with FileLock(home.private_folder("locks") / "ingest.lock"), transaction.atomic():
        # A checkout goes before its copies, and a short path before a longer one, so that it gives the name.
        for folder in sorted(by_folder, key=lambda each: (not (each / ".git").is_dir(), len(str(each)), each)):
            _store_folder(folder, sorted(by_folder[folder], key=_ledger_first), actor)
        if dry_run:
            transaction.set_rollback(True)
    return report


def _read(paths: Sequence[Path]) -> list[Reading]:
    if missing := [str(path) for path in paths if not path.expanduser().exists()]:
        raise BadInput(f"There is no file or folder {', '.join(missing)}.")
    closed: list[Reading] = []

    def note(error: OSError) -> None:
        closed.append(Reading(Path(error.filename)))
        closed[-1].skip(None, error.strerror)

    files = dict.fromkeys(file for path in paths for file in find_files(path.expanduser().resolve(), note))
    return [*map(read_file, files), *closed]


def _ledger_first(file: FileReport) -> tuple[bool, bool]:
    """The live ledger gives an issue its status; its archive and inbox only add to the count."""
    return file.reading.path.parent.name == "inbox", file.reading.path.name == "archive.jsonl"


def _store_folder(folder: Path, files: list[FileReport], actor: str) -> None:
    original = places.original_of(folder, [file.reading for file in files])
    stored = []
    for file in files:
        file.copy_of = original.address if original else ""
        for entry in file.reading.entries:
            project = _project_of(entry, file, folder, original)
            if project and Forgotten.objects.filter(key=project.key).exists():
                file.reading.skip(entry.line, f"the project {project} was forgotten on request")
            else:
                stored.append(_Stored(entry, file, project))
                file.repo = project.address if project else ""
    if any(file.reading.runs for file in files) or any(each.entry.tracked for each in stored):
        projects = {each.project for each in stored if each.project} or {places.project_of(folder)}
        sync_skills(folders=skill_folders(), projects=list(projects))
    _keep_learnings(stored)
    _keep_issues(stored, files, actor)
    for each in stored:
        each.file.new += each.outcome == NEW
        each.file.updated += each.outcome == UPDATED
    for file in files:
        file.reading.runs = [run for run in file.reading.runs if _keep_run(run, file, actor)]


def _project_of(entry: Entry, file: FileReport, folder: Path, original: Project | None) -> Project | None:
    """An export names its project, but a ledger inside a project's own folder is that project's."""
    is_at_home = LEDGER_FOLDER in file.reading.path.parts and entry.tracked
    if entry.repo and not is_at_home:
        return project_at(entry.repo)
    return (original or places.project_of(folder)) if entry.in_corpus else None


def _keep_learnings(stored: list[_Stored]) -> None:
    incoming = {each.entry.digest for each in stored}
    corpora: dict[Project, Corpus] = {}
    for each in stored:
        if each.project is None or not each.entry.in_corpus or _is_own_issue(each):
            continue
        if each.project not in corpora:
            corpora[each.project] = Corpus(each.project, incoming)
        source = each.entry.source or safe(str(each.file.reading.path))
        each.learning, each.outcome = corpora[each.project].keep(each.entry, source)


def _is_own_issue(each: _Stored) -> bool:
    """A row of an export that comes back to the database that it left."""
    tracked = each.entry.tracked
    if tracked is None or not tracked.skill:
        return False
    return tracking.find_issue(tracking.Problem(each.entry, tracked), each.project, set()) is not None


def _keep_issues(stored: list[_Stored], files: list[FileReport], actor: str) -> None:
    problems: dict[str, tuple[tracking.Problem, list[_Stored]]] = {}
    for each in stored:
        if tracked := each.entry.tracked:
            key = tracking.problem_key(each.entry, tracked)
            problem, members = problems.setdefault(key, (tracking.Problem(each.entry, tracked), []))
            problem.hear(tracked.count, tracked.tasks)
            members.append(each)
    for file in files:
        for recurrence in file.reading.recurrences:
            if found := problems.get(text_hash(recurrence.pattern_key)):
                found[0].recur(recurrence)
            else:
                file.reading.skip(1, f"no entry read with it has the pattern key {recurrence.pattern_key}")
    taken: set[int] = set()
    kept = [(problem, _keep_issue(problem, members, taken, actor)) for problem, members in problems.values()]
    by_id = {problem.entry.id: issue for problem, issue in kept if issue}
    for problem, issue in kept:
        keep = by_id.get(problem.tracked.merged_into) if problem.tracked.merged_into else None
        if issue and keep and keep != issue and not issue.events.exclude(action__in=("filed", "imported")).exists():
            tracking.merge(issue, keep, problem.tracked, actor=actor)


def _keep_issue(problem: tracking.Problem, members: list[_Stored], taken: set[int], actor: str) -> Issue | None:
    first = members[0]
    learnings = [each.learning for each in members if each.learning]
    source = first.file.reading.path.name
    issue = next((learning.issue for learning in learnings if learning.issue_id), None)
    try:
        with transaction.atomic():
            if issue := issue or tracking.find_issue(problem, first.project, taken):
                if tracking.catch_up(issue, problem, actor=actor, source=source) and first.outcome == KNOWN:
                    first.outcome = UPDATED
            else:
                issue = tracking.file_issue(problem, first.project, actor=actor, source=source)
                first.outcome, first.file.issues = NEW, first.file.issues + 1
    except Refusal as refusal:
        first.file.reading.skip(first.entry.line, refusal)
        return None
    taken.add(issue.pk)
    Learning.objects.filter(pk__in=[each.pk for each in learnings if not each.issue_id]).update(issue=issue)
    return issue


def _keep_run(run: Run, file: FileReport, actor: str) -> bool:
    try:
        scores, skill = checked_scores(run.scores), named_skill(run.skill, None)
        source = fingerprint("history", run.position, run.ran_at.timestamp(), scores)
        file.new += record_run(skill, scores, actor=actor, source=source, ran_at=run.ran_at, **run.details).new
    except Refusal as refusal:
        file.reading.skip(1, f"run {run.position}: {refusal}")
        return False
    return True
