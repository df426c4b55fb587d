"""The project that a file belongs to, and whether it is a working copy of one that is known."""

from collections import Counter
from pathlib import Path

from audit.ledgers.entries import Reading
from audit.ledgers.reading.files import LEDGER_FOLDER
from audit.models import Learning
from tracker.lib.batches import matching
from tracker.lib.checkouts import locate
from tracker.models import Project
from tracker.projects import project_for

# Outside git, a file in one of these belongs to the folder above.
_HOLDERS = {"doc", "docs", "tasks", "notes", "memory", ".claude", ".codex", ".agent", ".agents", ".github"}
# Two remotes that share this many entries, and most of the file, are a repository and its fork.
FORK_ENTRIES = 3


def folder_of(file: Path) -> Path:
    for marker in (LEDGER_FOLDER, "learning-loop"):
        if marker in file.parts[1:-1] and (marker == LEDGER_FOLDER or file.parts[-3] == marker):
            return Path(*file.parts[: len(file.parts) - 1 - file.parts[::-1].index(marker)])
    folder = file.parent
    while folder.name in _HOLDERS and not (folder / ".git").exists():
        folder = folder.parent
    return folder


def original_of(folder: Path, readings: list[Reading]) -> Project | None:
    """Another project that already holds most of what this folder holds."""
    digests = {entry.digest for reading in readings for entry in reading.entries if entry.in_corpus and not entry.repo}
    holders = Counter(matching(Learning.objects.values_list("project", flat=True), "digest", digests))
    if not holders or project_of(folder).pk in holders:
        return None
    [(holder, shared)] = holders.most_common(1)
    original = Project.objects.get(pk=holder)
    both_have_remotes = bool(locate(str(folder)).remote) and not Path(original.address).is_absolute()
    is_same = shared == len(digests) == original.learnings.count() and not both_have_remotes
    is_mostly_same = shared >= (FORK_ENTRIES if both_have_remotes else 2) and 2 * shared > len(digests)
    return original if is_same or is_mostly_same else None


def project_of(folder: Path) -> Project:
    project = project_for(folder)
    assert project is not None
    return project
