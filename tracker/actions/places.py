"""Which checkout a path lies in, and whether that is the conversation's own repository."""

# Not pathlib, which is slow to import.
# ruff: noqa: PTH110, PTH111, PTH113, PTH123, PTH202
from __future__ import annotations

import os

# Where agents keep a repository's worktrees inside it.
_WORKTREE_FOLDERS = ("/.claude/worktrees/", "/.worktrees/", "/.conductor/", "/.trees/")
_HOME_FOLDERS = ("/home/", "/Users/")


def is_absolute(path: str) -> bool:
    return path[:1] in ("/", "~") or path[1:3] == ":/"


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder if folder.endswith("/") else folder + "/")


def tidy(path: str) -> str:
    """With forward slashes, and without `.`, `..` and doubled slashes. Asks no disk."""
    path = path.removeprefix("file://").replace("\\", "/")
    if "/." not in path and "//" not in path:
        return path.rstrip("/") or path
    top, *names = path.split("/")
    kept: list[str] = []
    for name in names:
        if name == "..":
            kept = kept[:-1]
        elif name not in ("", "."):
            kept.append(name)
    return "/".join([top, *kept]) or "/"


def _read(path: str) -> str:
    try:
        if not os.path.isfile(path):
            return ""
        with open(path, "rb") as file:
            return file.read(65_536).decode("utf-8", "replace")
    except (OSError, ValueError):
        return ""


def _git_folder(checkout: str) -> str:
    pointer = _read(f"{checkout}/.git").removeprefix("gitdir:").strip().replace("\\", "/")
    return tidy(pointer if is_absolute(pointer) else f"{checkout}/{pointer or '.git'}")


def repository_of(checkout: str) -> str:
    """The same for a checkout, its worktrees and its other clones."""
    shared = _git_folder(checkout).partition("/.git/worktrees/")
    folder = shared[0] + "/.git" if shared[1] else shared[0].partition("/worktrees/")[0]
    url = _read(f"{folder}/config").partition('[remote "origin"]')[2].partition("url")[2].partition("\n")[0]
    name = url.strip('= "\r/').removesuffix(".git").replace(":", "/").lower()
    return "/".join(name.split("/")[-2:]) or os.path.realpath(folder)


def branch_on_disk(checkout: str) -> str | None:
    head = _read(f"{_git_folder(checkout)}/HEAD").strip()
    return head.removeprefix("ref: refs/heads/") if head.startswith("ref: ") else "HEAD" if head else None


def length_on_disk(path: str) -> int | None:
    try:
        if not os.path.isfile(path) or os.path.getsize(path) > 20_000_000:
            return None if os.path.exists(path) else 0
        with open(path, "rb") as file:
            content = file.read()
    except (OSError, ValueError):
        return None
    return content.count(b"\n") + (bool(content) and not content.endswith(b"\n"))


class Places:
    def __init__(self, start: str, worktrees: list[str]) -> None:
        """`worktrees` are those that the conversation made, which may be gone by now."""
        self.worktrees = worktrees
        self._checkouts: dict[str, str | None] = {}
        self._found: dict[str, tuple[str | None, bool]] = {}
        self.start = tidy(start)
        self.home = self._home()
        checkout = self._checkout_on_disk(self.start)
        self.root = self._worktree_by_name(self.start) or checkout or self.start
        self.repository = checkout and repository_of(checkout)

    def _home(self) -> str:
        """The log may come from another machine."""
        own = tidy(os.path.expanduser("~"))
        for folder in () if is_within(self.start, own) else _HOME_FOLDERS:
            drive, found, rest = self.start.partition(folder)
            if found and len(drive) <= 2:
                return drive + folder + rest.partition("/")[0]
        return own

    def resolve(self, path: str, cwd: str | None) -> str | None:
        """None if only the running shell could tell."""
        path = path.removeprefix("file://").replace("\\", "/")
        if path.startswith("$"):
            name, slash, rest = path.partition("/")
            known = {"$PWD": cwd, "$CLAUDE_PROJECT_DIR": self.start, "$TMPDIR": "/tmp"}.get(name)
            known = (cwd and self.locate(cwd)[0]) if "--show-toplevel" in name else known
            return tidy(known + slash + rest) if known else None
        if path == "~" or path.startswith("~/"):
            return tidy(self.home + path[1:])
        return tidy(path) if is_absolute(path) else cwd and tidy(f"{cwd}/{path}")

    def locate(self, folder: str) -> tuple[str | None, bool]:
        """The top of the checkout that holds the folder, if any, and whether it is of our own repository."""
        if folder not in self._found:
            self._found[folder] = self._locate(folder)
        return self._found[folder]

    def add_worktree(self, folder: str) -> None:
        self.worktrees[:] = [*self.worktrees[-20:], folder]
        self._found.clear()

    def _locate(self, folder: str) -> tuple[str | None, bool]:
        for worktree in self.worktrees:
            if is_within(folder, worktree):
                return worktree, True
        checkout, named = self._checkout_on_disk(folder), self._worktree_by_name(folder)
        inside = is_within(folder, self.root)
        if checkout and (not inside or is_within(checkout, self.root)):
            # A plain folder's project takes in the repositories below it.
            own = repository_of(checkout) == self.repository if self.repository else inside
            if own or not self._shares_main_checkout(checkout):
                return named or checkout, own
        main = self._main_checkout(folder)
        if named and is_within(main or "", self._main_checkout(self.root) or self.root):
            return named, True
        if inside:
            return self.root, True
        main = self._main_checkout(self.root)
        return (main, True) if main and is_within(folder, main) else (checkout, bool(checkout))

    def _shares_main_checkout(self, checkout: str) -> bool:
        """For a deleted worktree in a pool such as conductor/workspaces/NAME/city, which names its repository."""
        pooled = "/workspaces/" in self.root or "/worktrees/" in self.root
        return not self.repository and pooled and checkout.rpartition("/")[2] in self.root.split("/")[-2:]

    @staticmethod
    def _main_checkout(folder: str) -> str | None:
        return next((folder.partition(mark)[0] for mark in _WORKTREE_FOLDERS if mark in folder), None)

    @staticmethod
    def _worktree_by_name(folder: str) -> str | None:
        for mark in _WORKTREE_FOLDERS:
            main, found, rest = folder.partition(mark)
            if found:
                return main + mark + rest.partition("/")[0]
        return None

    def _checkout_on_disk(self, folder: str) -> str | None:
        passed, found = [], None
        # A home folder kept in git for its dotfiles is not the checkout of everything below it.
        while "/" in folder and folder != self.home:
            if folder in self._checkouts:
                found = self._checkouts[folder]
                break
            passed.append(folder)
            if os.path.exists(f"{folder}/.git"):
                found = folder
                break
            folder = folder.rpartition("/")[0]
        self._checkouts.update(dict.fromkeys(passed, found))
        return found

    def name(self, path: str) -> tuple[str, str | None, bool]:
        """A file as a predicate knows it, with its checkout and whether that is ours."""
        checkout, own = self.locate(path.rpartition("/")[0] or "/")
        if checkout:
            return path[len(checkout) :].lstrip("/"), checkout, own
        return "~" + path[len(self.home) :] if is_within(path, self.home) else path, None, own
