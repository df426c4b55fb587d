"""Step one, first half: find the files that changed and read what is new in them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from correctionloop import __version__, home
from tracker import transcripts
from tracker.capture.report import CaptureReport, Progress
from tracker.models import Project, SourceFile
from tracker.text import clip, fingerprint, storable
from tracker.transcripts.types import NotATranscript, Reading, UnreadableTranscript

EXCLUDED = "excluded"


@dataclass(frozen=True, slots=True)
class Changed:
    path: Path
    size: int
    mtime_ns: int
    # Named on the command line, rather than found in a folder.
    named: bool


def changed_files(
    roots: Iterable[Path], report: CaptureReport, *, since: datetime | None, include_headless: bool
) -> list[Changed]:
    """Oldest first, so that a conversation is met before its forks."""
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
    return sorted(changed, key=lambda file: (file.mtime_ns, file.path))


def read_files(
    files: list[Changed], report: CaptureReport, *, include_headless: bool, progress: Progress
) -> Iterator[tuple[SourceFile, Reading]]:
    """Each file's row, not yet saved, with what was read. The row's position is saved with the messages."""
    machine = home.machine_id()
    seen_before = set(SourceFile.objects.filter(machine=machine).values_list("key", flat=True)) if files else set()
    for done, file in enumerate(files):
        progress("Reading transcripts", done, len(files))
        key = fingerprint(machine, file.path)
        fresh = SourceFile(key=key, machine=machine, path=storable(str(file.path)))
        source = SourceFile.objects.get(key=key) if key in seen_before else fresh
        if (reading := _read(file, source, report, include_headless)) is not None:
            source.size, source.mtime_ns = file.size, file.mtime_ns
            yield source, reading
    progress("Reading transcripts", len(files), len(files))


def _read(file: Changed, source: SourceFile, report: CaptureReport, include_headless: bool) -> Reading | None:
    cursor = None if source.skip_reason else source.cursor or None
    try:
        return transcripts.read(file.path, cursor, include_headless=include_headless)
    except NotATranscript as error:
        reason = _without_path(error, file.path)
        if file.named:
            report.failures.append(f"{file.path}: {reason}")
        return Reading("", skip_reason=clip(reason, 300), cursor={"unknown_to": __version__})
    except (UnreadableTranscript, OSError) as error:
        _fail(report, file.path, _without_path(error, file.path))
    except Exception as error:
        # A shape that no reader foresaw must not cost the other files.
        _fail(report, file.path, f"the reader failed on it ({type(error).__name__}); please report this")
    return None


def _candidates(roots: Iterable[Path]) -> dict[str, tuple[Path, bool]]:
    found: dict[str, tuple[Path, bool]] = {}
    for root in roots:
        named = not root.is_dir()
        for path in [root] if named else transcripts.candidate_files(root):
            found.setdefault(storable(str(path)), (path, named))
    return found


def _worth_another_look(include_headless: bool) -> set[str]:
    """Skipped files that are unchanged, but whose reason may have gone."""
    skipped = SourceFile.objects.filter(machine=home.machine_id()).exclude(skip_reason__in=["", "subagent"])
    excluded = set(Project.objects.filter(excluded=True).values_list("pk", flat=True))
    return {
        path
        for path, reason, cursor in skipped.values_list("path", "skip_reason", "cursor")
        if (reason == "headless" and include_headless)
        or (reason == EXCLUDED and not excluded.issuperset(cursor.get(EXCLUDED, [])))
        or cursor.get("unknown_to", __version__) != __version__
    }


def _without_path(error: Exception, path: Path) -> str:
    return str(error).removeprefix(str(path)).lstrip(": ")


def _fail(report: CaptureReport, path: Path, reason: str) -> None:
    report.skip(path, reason)
    report.failures.append(f"{path}: {reason}")
