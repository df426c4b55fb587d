"""Finds the newest conversation of a project."""

from pathlib import Path

from tracker.transcripts.locations import candidate_files, project_files, signature, standard_folders
from tracker.transcripts.reading import read
from tracker.transcripts.types import Transcript, UnreadableTranscript


def latest_transcript(folder: Path) -> Path | None:
    """The newest file with a conversation held in the project around `folder`; never another project's."""
    folder = folder.resolve()
    root = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
    # A home folder kept in git is not the project of everything below it.
    root = folder if root == Path.home().resolve() else root
    files = [path for place in standard_folders() if place.is_dir() for path in candidate_files(place)]
    for path in sorted([*files, *project_files(root)], key=_modified, reverse=True):
        try:
            transcripts = read(path, include_headless=True).transcripts
        except UnreadableTranscript:
            continue
        if any(
            _held_in(transcript, root) and (transcript.messages or transcript.tool_calls) for transcript in transcripts
        ):
            return path
    return None


def _held_in(transcript: Transcript, root: Path) -> bool:
    if not transcript.cwd:
        return False
    try:
        cwd = Path(transcript.cwd).resolve()
        return cwd == root or (cwd.is_relative_to(root) and (root / ".git").exists() and root != Path.home())
    except (OSError, ValueError, RuntimeError):
        return False


def _modified(path: Path) -> int:
    try:
        return signature(path)[1]
    except OSError:
        return 0
