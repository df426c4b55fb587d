"""What a file said at an earlier time: by git, and by the versions that capture has seen."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from tracker.lib.git import ask_git, text_at
from tracker.lib.redact import redact
from tracker.models import SkillVersion
from tracker.skills.shelf import current_text

COMMITS_SEARCHED = 100
_VERSIONS_SEARCHED = 10


@dataclass(frozen=True, slots=True)
class Edit:
    """A change that took lines out of a file."""

    # Empty for one that is in no commit.
    commit: str
    subject: str
    at: datetime | None
    removed: str
    _before: str | tuple[Path, str]

    @property
    def before(self) -> str:
        return self._before if isinstance(self._before, str) else redact(text_at(*self._before) or "")


def text_then(path: Path | None, skill: str, when: datetime) -> str | None:
    """The latest text known from before that time. None if there is none, as for a file that is younger."""
    if path and path.is_file() and path.stat().st_mtime <= when.timestamp():
        return current_text(path)
    version = (
        SkillVersion.objects.filter(skill=skill, written_at__lte=when).order_by("on_branch", "-written_at").first()
    )
    real = path.resolve() if path else None
    before = f"--before={when.isoformat(timespec='seconds')}"
    logged = ask_git(real.parent, "log", "-1", "--format=%H %ct", before, "--", real.name).split() if real else []
    if real and logged and (version is None or version.written_at.timestamp() < int(logged[1])):
        return redact(text_at(real, logged[0]) or "")
    return version.text if version else None


def removals(path: Path, skill: str) -> Iterator[Edit]:
    """Newest first: what is not committed yet, the commits, and for a file outside git its stored versions."""
    real = path.resolve()
    folder = next(parent for parent in real.parents if parent.is_dir())
    name = real.relative_to(folder).as_posix()
    patch = ("--unified=0", "--no-color", "--no-ext-diff", "--no-textconv")
    if removed := _removed(ask_git(folder, "diff", *patch, "HEAD", "--", name)):
        yield Edit("", "", None, removed, (real, "HEAD"))
    log = ask_git(folder, "log", f"-{COMMITS_SEARCHED}", "--format=%x00%h %cI %s", *patch, "--", name)
    for entry in log.split("\0")[1:]:
        commit, day, subject = f"{entry.partition(chr(10))[0]} ".split(" ", 2)
        if removed := _removed(entry):
            yield Edit(commit, redact(subject.strip()), datetime.fromisoformat(day), removed, (real, f"{commit}^"))
    versions = SkillVersion.objects.filter(skill=skill, on_branch=False).order_by("-written_at", "-pk")
    later = current_text(path)
    at: datetime | None = None
    for version in versions[:_VERSIONS_SEARCHED]:
        kept = set(later.split("\n"))
        if removed := "\n\n".join(line.strip() for line in version.text.split("\n") if line not in kept):
            yield Edit("", "", at, removed, version.text)
        later, at = version.text, version.written_at


def _removed(patch: str) -> str:
    """Each line as a paragraph of its own, since the lines around it are not there."""
    lines = re.findall(r"^-(?!-- a/|-- /dev/null)[ \t]*(?!```|~~~)(\S.*)", patch, re.MULTILINE)
    return "\n\n".join(line.encode("utf-8", "replace").decode() for line in lines)
