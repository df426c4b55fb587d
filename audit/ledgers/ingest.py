"""Reads files, and stores what is new in them. No source file is changed."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from filelock import FileLock

from audit.ledgers import places
from audit.ledgers.corpus import NEW, UPDATED
from audit.ledgers.entries import Reading, Run
from audit.ledgers.homes import named_skill
from audit.ledgers.reading.files import LEDGER_FOLDER, find_files, read_file
from audit.ledgers.report import FileReport, Report
from audit.ledgers.storing import Store, Stored
from audit.scores.history import checked_scores, record_run
from correctionloop import home
from tracker.capture.dry_run import throwaway_database
from tracker.capture.report import Progress
from tracker.capture.run import skill_folders
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import fingerprint
from tracker.lib.typed import typed_path
from tracker.models import Forgotten, Project
from tracker.projects import project_at
from tracker.skills import sync_skills


def ingest(
    paths: Sequence[Path], *, actor: str, dry_run: bool = False, progress: Progress = lambda stage, done, total: None
) -> Report:
    report = Report([FileReport(reading) for reading in _read(list(map(typed_path, paths)), progress)])
    by_folder = defaultdict(list)
    for file in report.files:
        by_folder[places.folder_of(file.reading.path)].append(file)
    done, total = 0, sum(len(file.reading.entries) for file in report.files)

    def advance(more: int) -> None:
        nonlocal done
        done += more
        progress("Storing entries", done, total)

    with throwaway_database() if dry_run else FileLock(home.private_folder("locks") / "ingest.lock"):
        store = Store(actor, advance)
        # A checkout goes before its copies, and a short path before a longer one, so that it gives the name.
        for folder in sorted(by_folder, key=lambda each: (not (each / ".git").is_dir(), len(str(each)), each)):
            _store_folder(folder, sorted(by_folder[folder], key=_ledger_first), store)
    return report


def _read(paths: Sequence[Path], progress: Progress) -> list[Reading]:
    if missing := [str(path) for path in paths if not path.exists()]:
        raise BadInput(f"There is no file or folder {', '.join(missing)}.")
    closed: list[Reading] = []

    def note(error: OSError) -> None:
        closed.append(Reading(Path(error.filename)))
        closed[-1].skip(None, error.strerror)

    files = dict.fromkeys(file for path in paths for file in find_files(path.resolve(), note))
    readings = []
    for file in files:
        readings.append(read_file(file))
        progress("Reading files", len(readings), len(files))
    return [*readings, *closed]


def _ledger_first(file: FileReport) -> tuple[bool, bool]:
    """The live ledger gives an issue its status; its archive and inbox only add to the count."""
    return file.reading.path.parent.name == "inbox", file.reading.path.name == "archive.jsonl"


def _store_folder(folder: Path, files: list[FileReport], store: Store) -> None:
    stored = _placed(folder, files)
    if any(file.reading.runs for file in files) or any(each.entry.tracked for each in stored):
        projects = {each.project for each in stored if each.project} or {places.project_of(folder)}
        sync_skills(folders=skill_folders(), projects=list(projects))
    store.keep(stored, files)
    for each in stored:
        each.file.new += each.outcome == NEW
        each.file.updated += each.outcome == UPDATED
    for file in files:
        file.reading.runs = [run for run in file.reading.runs if _keep_run(run, file, store.actor)]


def _placed(folder: Path, files: list[FileReport]) -> list[Stored]:
    """Each entry with its project."""
    original = places.original_of(folder, [file.reading for file in files])

    @cache
    def project_of(repo: str, in_corpus: bool) -> tuple[Project | None, bool]:
        project = project_at(repo) if repo else (original or places.project_of(folder)) if in_corpus else None
        return project, project is not None and Forgotten.objects.filter(key=project.key).exists()

    stored = []
    for file in files:
        file.copy_of = original.address if original else ""
        # An export names its project, but a ledger inside a project's own folder is that project's.
        is_at_home = LEDGER_FOLDER in file.reading.path.parts
        for entry in file.reading.entries:
            project, is_forgotten = project_of("" if is_at_home and entry.tracked else entry.repo, entry.in_corpus)
            if is_forgotten:
                file.reading.skip(entry.line, f"the project {project} was forgotten on request")
            else:
                stored.append(Stored(entry, file, project))
                file.repo = project.address if project else ""
    return stored


def _keep_run(run: Run, file: FileReport, actor: str) -> bool:
    try:
        scores, skill = checked_scores(run.scores), named_skill(run.skill, None)
        source = fingerprint("history", run.position, run.ran_at.timestamp(), scores)
        file.new += record_run(skill, scores, actor=actor, source=source, ran_at=run.ran_at, **run.details).new
    except Refusal as refusal:
        file.reading.skip(1, f"run {run.position}: {refusal}")
        return False
    return True
