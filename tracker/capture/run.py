"""One capture, from files to issues."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.utils import timezone
from filelock import Timeout

from correctionloop import home
from tracker import transcripts
from tracker.apply import recovery
from tracker.capture import judging
from tracker.capture.cases import Catalogues
from tracker.capture.dry_run import throwaway_database
from tracker.capture.interrupted import left_undone
from tracker.capture.report import CaptureReport, Progress
from tracker.capture.reviews.reading import read_reviews
from tracker.capture.sources import changed_files, read_files
from tracker.capture.store import Store
from tracker.capture.verdicts import explain_captured, file_judged
from tracker.corrections.groups import regroup
from tracker.judges.types import LOCAL
from tracker.language_model import NONE, current_spec
from tracker.lib.batches import batches
from tracker.lib.errors import BadInput
from tracker.lib.text import counted
from tracker.llm.client import name_of
from tracker.models import CaptureRun, Conversation, Message, Project
from tracker.projects import project_roots
from tracker.skills import sync_skills
from tracker.storage.files import capture_lock
from tracker.watches.uses import record_uses

# Verdicts that may wait before they are filed, so that results show while a long capture runs.
FILE_EVERY = 500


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
        report.warnings += [*mended, *_make_up_for_crashes(run)]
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
    store = Store(report, since=options.since)
    roots = [path.resolve() for path in options.paths or transcripts.standard_folders()]
    report.looked_in = [str(root) for root in roots]
    _store(roots if options.paths else [root for root in roots if root.exists()], store, options, progress)
    if options.reviews or not options.paths:
        read_reviews(report, switch_on=options.reviews, dry_run=options.dry_run, since=options.since)
    projects = local_projects()
    if not options.paths:
        in_projects = (transcripts.project_files(root) for project in projects for root in project_roots(project))
        _store([path for paths in in_projects for path in paths], store, options, progress)

    report.warnings += sync_skills(folders=folders, projects=projects).warnings
    catalogues = Catalogues()
    catalogues.link_uses()
    if options.judge:
        _judge_and_file(options, catalogues, report, progress)
    report.warnings += _watch(store.grown)
    if options.explain and options.dry_run:
        explain_captured(report)
    report.pending = judging.own_messages().exclude(step=Message.Step.DONE).count()
    report.findings.sort(key=lambda finding: (finding.path or "", finding.line or 0))
    return report


def _watch(conversations: set[int]) -> list[str]:
    return [
        f"Issue {issue.pk} reopened: a tool log shows that its rule was broken."
        for ids in batches(conversations)
        for issue in record_uses(list(Conversation.objects.filter(pk__in=ids)))
    ]


def _make_up_for_crashes(run: CaptureRun) -> list[str]:
    conversations, corrections = left_undone(run)
    regroup(corrections)
    return _watch(conversations)


def _store(roots: list[Path], store: Store, options: CaptureOptions, progress: Progress) -> None:
    headless = options.include_headless or bool(home.saved("include_headless"))
    if roots and (files := changed_files(roots, store.report, since=options.since, include_headless=headless)):
        store.store(read_files(files, store.report, include_headless=headless, progress=progress))


def _judge_and_file(options: CaptureOptions, catalogues: Catalogues, report: CaptureReport, progress: Progress) -> None:
    unfiled = judging.own_messages().filter(step=Message.Step.JUDGED)
    if not (judging.waiting_for(model=report.judge != LOCAL).exists() or unfiled.exists()):
        return
    judge = judging.chosen_judge(route_all=options.explain, budget=options.budget, record_usage=not options.dry_run)
    waiting = 0
    for saved in judging.judge_waiting(judge, catalogues, progress):
        waiting += saved
        if waiting >= FILE_EVERY:
            file_judged(judge, catalogues, report, explain=options.explain)
            waiting = 0
    file_judged(judge, catalogues, report, explain=options.explain)
    regroup(finding.correction for finding in report.findings if finding.correction)
    (report.failures if getattr(judge, "failed", False) else report.warnings).extend(dict.fromkeys(judge.problems))
    if report.unreadable_messages:
        report.warnings.append(
            f"{counted(report.unreadable_messages, 'message')} in a language that the local judge cannot read. "
            "A language model will judge them once you choose one: `correctionloop model`."
        )
