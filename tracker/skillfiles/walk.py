"""List skill files with stat calls alone: nothing here opens one."""

import os
from collections import deque
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path

from tracker.skillfiles.layout import KIND_OF_FOLDER
from tracker.skillfiles.parse import name_from_path

MAX_DEPTH = 8
MAX_FOLDERS = 50_000

NEVER_ENTERED = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__", ".venv", "venv", "site-packages"})
# A SKILL.md under one of these, inside another skill, is that skill's sample and not a skill.
SUPPORT_FOLDERS = frozenset({"assets", "examples", "fixtures", "references", "scripts", "templates", "tests", "evals"})
# Nested memory files are looked for at every capture, so in fewer folders, the shallowest first.
MAX_NESTED_FOLDERS = 3000
_NOT_THE_PROJECT = NEVER_ENTERED | {"build", "dist", "fixtures", "target", "templates", "vendor", "worktrees"}
_NOT_RULES = frozenset({"readme.md", "license.md", "changelog.md"})


@dataclass(frozen=True, slots=True)
class SkillFile:
    # As an agent reaches it, and with every symlink resolved.
    path: str
    real_path: str
    # The POSIX path within its project, plugin, library or home folder.
    relative: str
    # "skill", "command", "subagent", "rule" or "memory".
    kind: str
    # The name that its place gives it: a skill's folder, a command's `group:stem`, a memory file's name.
    name: str
    size: int
    modified_ns: int
    plugin: str = ""
    # The agent replaces this file on update, so an edit here is lost.
    cached: bool = False
    # The project that a plugin was installed for, if only for one.
    only_in: str = ""


@dataclass(slots=True)
class Listing:
    files: list[SkillFile] = field(default_factory=list)
    # Folders and files that could not be looked at, in words for the user.
    problems: list[str] = field(default_factory=list)

    def extend(self, other: "Listing") -> None:
        self.files += other.files
        self.problems += other.problems


@dataclass(frozen=True, slots=True)
class Spot:
    """A file or folder, by its three paths. They are strings because a thousand Path objects are slow to build."""

    path: str
    real_path: str
    relative: str = ""

    @classmethod
    def at(cls, path: Path, relative: str = "") -> "Spot":
        return cls(str(path), os.path.realpath(path), relative)

    def child(self, entry: os.DirEntry[str]) -> "Spot":
        real = (
            os.path.realpath(entry.path) if entry.is_symlink() else self.real_path.rstrip(os.sep) + os.sep + entry.name
        )
        return Spot(entry.path, real, f"{self.relative}/{entry.name}".lstrip("/"))


class Walker(Listing):
    """Follows symlinks, but never into a folder that it is already inside."""

    def __init__(self) -> None:
        super().__init__()
        self._folders_left = MAX_FOLDERS

    def entries(self, folder: Spot) -> dict[str, os.DirEntry[str]]:
        self._folders_left -= 1
        if self._folders_left < 0:
            if self._folders_left == -1:
                self.problems.append(
                    f"Stopped looking for skills at {folder.path}: the limit is {MAX_FOLDERS:,} folders."
                )
            return {}
        try:
            with os.scandir(folder.path) as found:
                return {entry.name: entry for entry in sorted(found, key=lambda entry: entry.name)}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            self.problems.append(f"{folder.path} cannot be listed: {error.strerror}.")
            return {}

    def add(self, file: Spot, kind: str, name: str = "") -> None:
        path = file.path
        try:
            status = os.stat(path)  # noqa: PTH116 (once a file at every capture, where building a Path would show)
        except (FileNotFoundError, NotADirectoryError):
            if Path(path).is_symlink():
                self.problems.append(f"{path} is a link to {file.real_path}, which does not exist.")
            return
        except OSError as error:
            self.problems.append(f"{path} cannot be read: {error.strerror}.")
            return
        name = name or (Path(path).name if kind == "memory" else name_from_path(Path(path)))
        self.files.append(
            SkillFile(file.path, file.real_path, file.relative, kind, name, status.st_size, status.st_mtime_ns)
        )

    def agent_folder(self, folder: Spot) -> None:
        """A folder such as `.claude`."""
        for name, entry in self.entries(folder).items():
            if kind := KIND_OF_FOLDER.get(name):
                self.collection(folder.child(entry), kind)

    def collection(self, folder: Spot, kind: str) -> None:
        if kind == "skill":
            self.skills(folder)
        else:
            self.documents(folder, kind)

    def skills(self, folder: Spot, inside: tuple[str, ...] = ()) -> None:
        """Every SKILL.md at or below `folder`."""
        entries = self.entries(folder)
        own = entries.get("SKILL.md") or next((entries[name] for name in entries if name.lower() == "skill.md"), None)
        if own:
            self.add(folder.child(own), "skill", folder.path.rpartition(os.sep)[2])
        for name, child in self._subfolders(folder, entries, inside):
            if not (own and name in SUPPORT_FOLDERS):
                self.skills(child, (*inside, folder.real_path))

    def documents(self, folder: Spot, kind: str, inside: tuple[str, ...] = (), group: str = "") -> None:
        """Every Markdown file at or below `folder`. A command in a subfolder is called as `subfolder:name`."""
        entries = self.entries(folder)
        for name, entry in entries.items():
            if name.lower().endswith((".md", ".mdc")) and name.lower() not in _NOT_RULES and not _is_folder(entry):
                stem = name_from_path(Path(entry.path))
                self.add(folder.child(entry), kind, group + stem if kind == "command" else stem)
        for name, child in self._subfolders(folder, entries, inside):
            self.documents(child, kind, (*inside, folder.real_path), f"{group}{name}:")

    def _subfolders(
        self, folder: Spot, entries: dict[str, os.DirEntry[str]], inside: tuple[str, ...]
    ) -> list[tuple[str, Spot]]:
        if len(inside) >= MAX_DEPTH:
            return []
        children = [(name, folder.child(entry)) for name, entry in entries.items() if may_hold_rules(entry)]
        around = (*inside, folder.real_path)
        return [
            (name, child)
            for name, child in children
            if not any(f"{outer}{os.sep}".startswith(child.real_path.rstrip(os.sep) + os.sep) for outer in around)
        ]


def files_below(top: Path, names: Container[str]) -> list[str]:
    """The files of these names in a project's subfolders, outside hidden ones and other checkouts."""
    found: list[str] = []
    # An agent started in the home folder does not make one project of everything there.
    folders = deque([] if Path.home().is_relative_to(top) else [str(top)])
    for count in range(MAX_NESTED_FOLDERS):
        if not folders:
            break
        try:
            with os.scandir(folders.popleft()) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError:
            continue
        for name, entry in sorted(entries.items()) if not count or ".git" not in entries else ():
            if entry.is_dir(follow_symlinks=False):
                folders.extend([] if name[0] == "." or name in _NOT_THE_PROJECT else [entry.path])
            elif count and name in names:
                found.append(entry.path)
    return found


def is_file(path: Path) -> bool:
    """False too for a name that no file could have, or one that may not be looked at."""
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises for those)


def may_hold_rules(entry: os.DirEntry[str]) -> bool:
    """Whether to enter it. A folder of worktrees holds only copies, which are found through their project."""
    if entry.name in NEVER_ENTERED or not _is_folder(entry):
        return False
    return entry.name not in ("worktrees", ".worktrees") or Path(entry.path, "SKILL.md").exists()


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False
