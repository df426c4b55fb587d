"""Step one, first half: find the files that changed and read what is new in them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import starmap
from pathlib import Path
from typing import Any

from correctionloop import __version__, home
from tracker import transcripts
from tracker.capture.extracts import Delegated, Extract, FileExtract, extract_file
from tracker.capture.parallel import in_parallel
from tracker.capture.report import CaptureReport, Progress
from tracker.lib.batches import matching
from tracker.lib.text import clip, fingerprint, storable
from tracker.models import Conversation, SourceFile
from tracker.projects import excluded_projects
from tracker.transcripts.types import Reading

EXCLUDED, SUBAGENT = "excluded", "subagent"
# Below this many unread bytes, starting more processes costs more than it saves.
PARALLEL_FROM = 40_000_000


@dataclass(frozen=True, slots=True)
class Changed:
    path: Path
    size: int
    mtime_ns: int
    # Named on the command line, rather than found in a folder.
    named: bool

    @property
    def of_subagent(self) -> bool:
        """Such a file holds nothing that a person said."""
        return self.path.parent.name == "subagents"


def changed_files(
    roots: Iterable[Path], report: CaptureReport, *, since: datetime | None, include_headless: bool
) -> list[Changed]:
    """Oldest first, so that a conversation is met before its forks, and before what its subagents did."""
    rows = SourceFile.objects.filter(machine=home.machine_id()).values_list("path", "size", "mtime_ns", "skip_reason")
    known = {path: ((size, mtime_ns), reason) for path, size, mtime_ns, reason in rows}
    retry = _worth_another_look(include_headless)
    changed = []
    for name, (path, named) in _candidates(roots).items():
        report.files += 1
        try:
            size, mtime_ns = signature = transcripts.signature(path)
        except OSError as error:
            _fail(report, path, error.strerror or str(error))
            continue
        last_signature, reason = known.get(name, (None, ""))
        if since and mtime_ns / 1e9 < since.timestamp():
            report.skip(name, "older than --since")
        elif signature != last_signature or name in retry or (named and reason):
            changed.append(Changed(path, size, mtime_ns, named))
        elif reason:
            report.skip(name, reason)
        else:
            report.unchanged += 1
    return sorted(changed, key=lambda file: (file.of_subagent, file.mtime_ns, file.path))


def read_files(
    files: list[Changed], report: CaptureReport, *, include_headless: bool, progress: Progress
) -> Iterator[tuple[SourceFile, Reading, list[Extract | Delegated]]]:
    """Each file's row, not yet saved, with what was read. The row's position is saved with the messages.

    Many files are read in the background from this call on.
    """
    sources = _source_rows(files)
    jobs = (
        (file.path, _position(source), file.mtime_ns, include_headless)
        for file, source in zip(files, sources, strict=True)
    )
    unread = sum(file.size - max(source.size, 0) for file, source in zip(files, sources, strict=True))
    extracts = (in_parallel if len(files) > 1 and unread > PARALLEL_FROM else starmap)(extract_file, jobs)
    return _readings(files, zip(sources, extracts, strict=True), report, progress)


def _readings(
    files: list[Changed], read: Iterable[tuple[SourceFile, FileExtract]], report: CaptureReport, progress: Progress
) -> Iterator[tuple[SourceFile, Reading, list[Extract | Delegated]]]:
    for done, (file, (source, extract)) in enumerate(zip(files, read, strict=True), start=1):
        progress("Reading transcripts", done, len(files))
        source.size, source.mtime_ns = file.size, file.mtime_ns
        if extract.reading:
            yield source, extract.reading, extract.conversations
        elif extract.unknown_format:
            if file.named:
                report.failures.append(f"{file.path}: {extract.problem}")
            yield source, Reading("", skip_reason=clip(extract.problem, 300), cursor={"unknown_to": __version__}), []
        else:
            _fail(report, file.path, extract.problem)


def _position(source: SourceFile) -> dict[str, Any] | None:
    if source.skip_reason not in ("", SUBAGENT):
        return None
    # Conversations with no id of their own must keep the names that they were given.
    return source.cursor or None if source.actions_read else {"names": source.cursor.get("names")}


def _source_rows(files: list[Changed]) -> list[SourceFile]:
    machine = home.machine_id()
    paths = {fingerprint(machine, file.path): storable(str(file.path)) for file in files}
    stored = {source.key: source for source in matching(SourceFile.objects.all(), "key", paths)}
    return [stored.get(key) or SourceFile(key=key, machine=machine, path=path) for key, path in paths.items()]


def _candidates(roots: Iterable[Path]) -> dict[str, tuple[Path, bool]]:
    found: dict[str, tuple[Path, bool]] = {}
    for root in roots:
        named = not root.is_dir()
        for path in [root] if named else transcripts.candidate_files(root):
            found.setdefault(storable(str(path)), (path, named))
    return found


def _worth_another_look(include_headless: bool) -> set[str]:
    """Unchanged files whose actions were never read, or that were skipped for a reason that may have gone."""
    sources = SourceFile.objects.filter(machine=home.machine_id())
    unread = sources.filter(actions_read=False, skip_reason__in=["", SUBAGENT, "headless"]).values_list(
        "path", flat=True
    )
    waiting = dict(sources.exclude(awaits="").values_list("path", "awaits"))
    arrived = set(matching(Conversation.objects.values_list("key", flat=True), "key", set(waiting.values())))
    skipped = sources.exclude(skip_reason__in=["", SUBAGENT])
    excluded = {project.pk for project in excluded_projects()}
    return {*unread, *(path for path, parent in waiting.items() if parent in arrived)} | {
        path
        for path, reason, cursor in skipped.values_list("path", "skip_reason", "cursor")
        if (reason == "headless" and include_headless)
        or (reason == EXCLUDED and not excluded.issuperset(cursor.get(EXCLUDED, [])))
        or cursor.get("unknown_to", __version__) != __version__
    }


def _fail(report: CaptureReport, path: Path, reason: str) -> None:
    report.skip(path, reason)
    report.failures.append(f"{path}: {reason}")
