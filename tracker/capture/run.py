"""One capture, from files to issues."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, islice
from pathlib import Path

from django.utils import timezone
from filelock import Timeout

from correctionloop import home
from tracker import transcripts, watches
from tracker.apply import recovery, upkeep
from tracker.capture import judging
from tracker.capture.cases import Catalogues
from tracker.capture.dry_run import throwaway_database
from tracker.capture.hearing import Hearing
from tracker.capture.interrupted import left_undone
from tracker.capture.report import CaptureReport, Progress
from tracker.capture.reviews.reading import read_reviews
from tracker.capture.sources import Changed, changed_files, read_files
from tracker.capture.store import Store
from tracker.capture.verdicts import explain_captured
from tracker.judges.types import LOCAL
from tracker.language_model import NONE, current_spec
from tracker.lib.errors import BadInput
from tracker.llm.client import name_of
from tracker.models import CaptureRun, Message, Project
from tracker.projects import project_roots
from tracker.skills import sync_skills
from tracker.storage.files import capture_lock

# What a long capture reads and shows first: about this much, within these numbers of files.
FIRST_BYTES, FIRST_FILES = 10_000_000, (6, 30)
# The local judge hears the rest in this many parts, each while the next is read.
PARTS = 4


@dataclass(frozen=True)
class CaptureOptions:
    paths: Sequence[Path] = ()
    skill_folders: Sequence[Path] = ()
    since: datetime | None = None
    include_headless: bool = False
    dry_run: bool = False
    explain: bool = False
    budget: int | None = None
    # False stores the messages and leaves them for a later run to judge.
    judge: bool = True
    # Switch on the review comments of the project at hand. A capture with no paths reads all that are on.
    reviews: bool = False


def capture(options: CaptureOptions, progress: Progress = lambda stage, done, total: None) -> CaptureReport:
    folders = skill_folders(options.skill_folders, remember=not options.dry_run)
    if options.dry_run:
        with throwaway_database():
            return _capture(options, folders, progress)
    with _turn(progress):
        mended = recovery.recover()
        run = CaptureRun.objects.create(machine=home.machine_id(), owner=home.person())
        report = _capture(options, folders, progress)
        report.warnings += [*mended, *watches.keep_up(left_undone(run)), *upkeep.after_capture()]
        run.finished_at, run.judge, run.summary = timezone.now(), report.judge[:200], report.summary()
        run.save()
    return report


def skill_folders(given: Sequence[Path] = (), *, remember: bool = True) -> list[Path]:
    """The folders given now, with those given before."""
    for folder in given:
        if not folder.exists():
            raise BadInput(f"--skills {folder}: there is no such folder.")
    earlier = home.saved("skill_folders", [])
    folders = list(dict.fromkeys([*earlier, *(str(folder.resolve()) for folder in given)]))
    if remember and folders != earlier:
        home.save("skill_folders", folders)
    return [Path(folder) for folder in folders]


def local_projects() -> list[Project]:
    return list(
        Project.objects.filter(pk__in=Project.objects.filter(folders__machine=home.machine_id()), excluded=False)
    )


@contextmanager
def _turn(progress: Progress) -> Iterator[None]:
    """One capture at a time on a machine. The system frees the lock of one that was killed."""
    lock = capture_lock()
    try:
        lock.acquire(timeout=0)
    except Timeout:
        progress("Waiting for another capture", 0, 1)
        lock.acquire()
        progress("Waiting for another capture", 1, 1)
    try:
        yield
    finally:
        lock.release()


def _capture(options: CaptureOptions, folders: list[Path], progress: Progress) -> CaptureReport:
    spec = current_spec()
    report = CaptureReport(judge=LOCAL if spec == NONE else name_of(spec))
    store = Store(report, since=options.since, dry_run=options.dry_run)
    hearing = Hearing(report, progress, explain=options.explain, budget=options.budget, dry_run=options.dry_run)
    headless = options.include_headless or bool(home.saved("include_headless"))

    def changed(roots: list[Path]) -> list[Changed]:
        return changed_files(roots, report, since=options.since, include_headless=headless) if roots else []

    def read(files: list[Changed], progress: Progress = progress) -> None:
        if files:
            store.store(read_files(files, report, include_headless=headless, progress=progress))

    roots = [path.resolve() for path in options.paths or transcripts.standard_folders()]
    report.looked_in = [str(root) for root in roots]
    files = changed(roots if options.paths else [root for root in roots if root.exists()])
    if options.judge and (newest := _worth_showing_first(files)):
        rest = [file for file in files if file not in newest]
        being_read = read_files(rest, report, include_headless=headless, progress=progress)
        read(newest, lambda stage, done, total: progress("Reading the newest transcripts", done, total))
        sync_skills(folders=folders, projects=local_projects())
        hearing.hear(Catalogues())
        part = sum(not file.of_subagent for file in rest) // PARTS
        # A model must start with the newest of all, since its budget may run out.
        for _ in range(PARTS - 1 if report.judge == LOCAL else 0):
            store.store(islice(being_read, part))
            sync_skills(folders=folders, projects=local_projects())
            hearing.hear(Catalogues(), meanwhile=True)
        store.store(being_read)
    else:
        read(files)
    if options.reviews or not options.paths:
        read_reviews(report, switch_on=options.reviews, dry_run=options.dry_run, since=options.since)
    projects = local_projects()
    if not options.paths:
        roots = [root for project in projects for root in project_roots(project)]
        read(changed([path for root in roots for path in transcripts.project_files(root)]))

    report.warnings += sync_skills(folders=folders, projects=projects).warnings
    catalogues = Catalogues()
    catalogues.link_uses()
    if options.judge:
        hearing.hear(catalogues)
        hearing.finish()
    model = hearing.model if options.judge and report.judge != LOCAL else None
    report.warnings += watches.keep_up(store.grown, model=model, dry_run=options.dry_run)
    if options.explain and options.dry_run:
        explain_captured(report)
    report.pending = judging.own_messages().exclude(step=Message.Step.DONE).count()
    report.findings.sort(key=lambda finding: (finding.path or "", finding.line or 0))
    return report


def _worth_showing_first(files: list[Changed]) -> list[Changed]:
    """The newest files, to take all the way to cards before the rest are read. None of a short capture."""
    fewest, most = FIRST_FILES
    if sum(file.size for file in files) < FIRST_BYTES or len(files) < 2 * most:
        return []
    newest = sorted((file for file in files if not file.of_subagent), key=lambda file: -file.mtime_ns)[:most]
    fitting = sum(size <= FIRST_BYTES for size in accumulate(file.size for file in newest))
    return newest[: max(fitting, fewest)][::-1]
