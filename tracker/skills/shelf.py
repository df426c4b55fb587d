"""Every file on this machine in which a project's rules may be written, whether or not an agent loads it."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from django.db.models import Q

from correctionloop import home
from tracker.lib.redact import redact
from tracker.loading import auto_memory, loaded_by
from tracker.loading.links import flattened_link
from tracker.models import Project, Skill, SkillCopy
from tracker.projects import project_roots
from tracker.skillfiles import layout
from tracker.skillfiles.parse import text_if_readable
from tracker.skillfiles.walk import is_file
from tracker.skills.readers import Reader

# Kinds beside Skill.Kind: a note in Claude Code's auto-memory, and a page that is no agent's own.
NOTE, PAGE = "note", "page"
_LINKED = re.compile(r"[(`]\.?/?([\w][\w./-]*\.md)[)`#]")
_MOST_LINKED = 40


@dataclass(frozen=True, slots=True)
class RulesFile:
    path: Path
    # As it is shown: from the top of the checkout, or of the home folder.
    file: str
    kind: str
    # The key of its skill, if it is tracked as one.
    skill: str = ""
    # Written for this project alone, so that what it says can be held against the repository.
    is_local: bool = False

    @property
    def text(self) -> str:
        return current_text(self.path)


def shelf_of(project: Project | None, readers: Iterable[Reader] = ()) -> list[RulesFile]:
    """The main checkout's files and the person's own, each once however many paths reach it."""
    root = next(iter(project_roots(project)), None) if project else None
    found: dict[str, RulesFile] = {}
    for path, kind, skill in _candidates(project, root, list(readers)):
        if is_file(path) and (kind != Skill.Kind.MEMORY or not flattened_link(path)):
            real = os.path.realpath(path)
            is_local = root is not None and root != Path.home() and Path(real).is_relative_to(root.resolve())
            found.setdefault(real, RulesFile(path, shown(path, root), kind, skill, is_local or kind == NOTE))
    return list(found.values())


def pages_of(root: Path, memory: list[Path]) -> Iterator[Path]:
    """Where rules end up that no agent loads: pages that these memory files link to, and loose files beside skills."""
    linked = [root / name for path in memory for name in _LINKED.findall(current_text(path)) if ".." not in name]
    loose = [path for folder in layout.PROJECT_AGENT_FOLDERS for path in sorted((root / folder).glob("*.md"))]
    for path in dict.fromkeys([*linked[:_MOST_LINKED], *loose, root / "CONTRIBUTING.md"]):
        is_for_others = path.name.upper().startswith(("CHANGELOG", "README"))
        if is_file(path) and path.resolve().is_relative_to(root.resolve()) and not is_for_others:
            yield path


def shown(path: Path, root: Path | None) -> str:
    for top, prefix in ((root, ""), (Path.home(), "~/")):
        if top and path.is_relative_to(top):
            return prefix + path.relative_to(top).as_posix()
    return "/".join(path.parts[-3:])


def current_text(path: Path) -> str:
    """Redacted, and read again only when the file has changed."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return _text(path, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=4096)
def _text(path: Path, size: int, modified: int) -> str:
    return redact(text_if_readable(path))


def _candidates(project: Project | None, root: Path | None, readers: list[Reader]) -> Iterator[tuple[Path, str, str]]:
    copies = SkillCopy.objects.filter(Q(project=None) | Q(project=project), machine=home.machine_id())
    copies = copies.filter(missing_since=None, skill__merged_into=None).order_by("in_plugin_cache", "skill_id", "pk")
    seen: set[str] = set()
    for path, top, owner, kind, key in copies.values_list("path", "root", "project", "skill__kind", "skill_id"):
        if key not in seen and (owner is None or top == str(root) or not Path(path).is_relative_to(top)):
            seen.add(key)
            yield Path(path), kind, key
    if root is None:
        return
    memory = [root / relative for relative in layout.PROJECT_MEMORY_FILES]
    for reader in readers:
        loaded = loaded_by(reader.client, root, profile=reader.profile, nested=False)
        memory += [file.path for file in loaded if file.path.name != "MEMORY.md"]
    yield from ((path, Skill.Kind.MEMORY, "") for path in memory)
    for profile in dict.fromkeys([None, *(reader.profile for reader in readers)]):
        yield from ((note.path, NOTE, "") for note in auto_memory(root, profile) if note.type == "feedback")
    yield from ((path, PAGE, "") for path in pages_of(root, memory))
