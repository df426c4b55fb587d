"""What exists under a folder, and what git knows about what once did."""

import difflib
import os
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from tracker.lib.git import ask_git
from tracker.skillfiles.walk import NEVER_ENTERED

MAX_FILES = 200_000
COMMITS_SEARCHED = 500


class Tree:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.repository = next((folder for folder in (root, *root.parents) if exists(folder / ".git")), None)

    @cached_property
    def by_name(self) -> dict[str, list[Path]]:
        """Every file and folder, by its last part."""
        found: dict[str, list[Path]] = defaultdict(list)
        count = 0
        for folder, subfolders, files in os.walk(self.root):
            subfolders[:] = sorted(name for name in subfolders if name not in NEVER_ENTERED)
            # Another checkout inside this one, such as a worktree, has a garden of its own.
            subfolders[:] = [name for name in subfolders if not exists(Path(folder, name, ".git"))]
            for name in (*subfolders, *sorted(files)):
                found[name].append(Path(folder, name))
            count += len(files) + len(subfolders)
            if count > MAX_FILES:
                break
        return dict(found)

    def ending_in(self, relative: str, *, within: Path) -> list[Path]:
        parts = Path(relative).parts
        namesakes = self.by_name.get(parts[-1], []) if parts else []
        return [path for path in namesakes if path.parts[-len(parts) :] == parts and path.is_relative_to(within)]

    def ignored(self, paths: Iterable[Path]) -> set[Path]:
        """Those that git ignores: build output and local files, which a fresh checkout rightly lacks."""
        inside = [path for path in paths if self.repository and path.is_relative_to(self.repository)]
        # A pattern such as `dist/` matches a missing path only when it is asked about as a folder.
        asked = "".join(f"{path}\0{path}/\0" for path in inside)
        answer = self.git("check-ignore", "--stdin", "-z", feed=asked) if inside else ""
        return {Path(path) for path in answer.split("\0") if path}

    def has_known(self, name: str) -> bool:
        """Whether any file or folder has this name, or had it."""
        return name in self.by_name or name in self._former_names

    @cached_property
    def _former_names(self) -> set[str]:
        return {path.name for path in self._history}

    def once_held(self, path: Path) -> bool:
        return path in self._history

    def renamed(self, path: Path) -> Path | None:
        """Where git says that this file or folder went, through any number of renames."""
        seen = set()
        current: Path | None = path
        while current and current not in seen and not exists(current):
            seen.add(current)
            current = self._history.get(current)
        return current if current and exists(current) else None

    def lookalike(self, path: Path, *, within: Path) -> Path | None:
        """The one file that has this name elsewhere, or nearly this name in the same folder."""
        moved = self.ending_in(path.name, within=within)
        if len(moved) == 1 and path.name.lower() not in ("skill.md", "readme.md", "__init__.py"):
            return moved[0]
        try:
            siblings = [sibling.name for sibling in path.parent.iterdir()]
        except (OSError, ValueError):
            return None
        close = [name for name in siblings if _same_but_for_spelling(name, path.name)]
        return path.parent / close[0] if len(close) == 1 else None

    @cached_property
    def _history(self) -> dict[Path, Path | None]:
        """Each path that was renamed (to what) or deleted (None). The newest change wins."""
        options = ("--name-status", "--diff-filter=RD", "--find-renames", "--no-ext-diff", "-z")
        changes = self.git("diff", "HEAD", *options) + self.git("log", f"-{COMMITS_SEARCHED}", "--format=", *options)
        fields = iter(changes.split("\0"))
        history: dict[Path, Path | None] = {}
        top = self.repository or self.root
        for status in filter(None, map(str.strip, fields)):
            old = top / next(fields, "")
            new = top / next(fields, "") if status.startswith("R") else None
            history.setdefault(old, new)
            while new and old.name == new.name and top not in (old.parent, new.parent):
                old, new = old.parent, new.parent
                history.setdefault(old, new)
        return history

    def git(self, *arguments: str, feed: str = "") -> str:
        return ask_git(self.repository, *arguments, feed=feed) if self.repository else ""


def exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def _same_but_for_spelling(one: str, other: str) -> bool:
    """`step1.md` and `step2.md` are alike, but not one file renamed."""
    one, other = one.lower().replace("_", "-"), other.lower().replace("_", "-")
    if list(filter(str.isdigit, one)) != list(filter(str.isdigit, other)):
        return False
    return Path(one).stem == Path(other).stem or difflib.SequenceMatcher(None, one, other).ratio() >= 0.9
