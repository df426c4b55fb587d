"""What git's commands, and what git printed, say about the branch and about a commit's files."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

DETACHED = "HEAD"
_CREATING = ("-b", "-B", "-c", "-C", "--create", "--force-create", "--orphan")
_WITH_VALUES = frozenset(
    {"--message", "--file", "--author", "--date", "--fixup", "--squash", "--trailer", "--reuse-message", "--cleanup"}
)
_SWITCHED = ("Switched to branch '", "Switched to a new branch '", "Switched to and reset branch '", "Already on '")


def operands(words: Sequence[str], with_values: str = "") -> list[str]:
    """The arguments that are not options. `with_values` are the letters of short options that take one."""
    found: list[str] = []
    is_value = False
    for position, word in enumerate(words):
        if is_value:
            is_value = False
        elif word == "--":
            return [*found, *words[position + 1 :]]
        elif word.startswith("-") and len(word) > 1:
            is_value = word in _WITH_VALUES or (word[1] != "-" and word[1:].isalpha() and word[-1] in with_values)
        elif word:
            found.append(word)
    return found


def has_letter(words: Sequence[str], letters: str) -> bool:
    """Whether one of these short options is given, alone or in a cluster."""
    clusters = (word[1:] for word in words if word[:1] == "-" and word[1:].isalpha())
    return any(letter in cluster for cluster in clusters for letter in letters)


def way_to_repository(via: Sequence[str]) -> list[str]:
    """The folders, each from the one before, that git's own options and variables send it to."""
    options = [*zip(via, via[1:], strict=False), *(word.partition("=")[::2] for word in via if "=" in word)]
    steps = [value for name, value in options if name == "-C"]
    for names in (("--git-dir", "GIT_DIR"), ("--work-tree", "GIT_WORK_TREE")):
        if given := [value for name, value in options if name in names]:
            folder = given[-1].rstrip("/")
            return [*steps, folder, ".."] if folder.rpartition("/")[2] == ".git" else [*steps, folder]
    return steps


def created_branch(arguments: Sequence[str]) -> str | None:
    for flag, name in zip(arguments, arguments[1:], strict=False):
        if flag in _CREATING or flag in ("-qb", "-qB", "-qc"):
            return name
    return None


def switch_target(verb: str, arguments: Sequence[str]) -> str | None:
    """The branch that `git checkout` or `git switch` moves to; None if it only restores files."""
    if created := created_branch(arguments):
        return created
    names = operands(arguments)
    if "--detach" in arguments:
        return DETACHED
    if len(names) != 1 or "--" in arguments or {"--ours", "--theirs", "-p", "--patch"}.intersection(arguments):
        return None
    name = names[0]
    if "--track" in arguments or "-t" in arguments:
        return name.partition("/")[2] or name
    ending = name.rpartition("/")[2].rpartition(".")
    if verb == "checkout" and (name[0] == "." or name[-1] in "/*" or (ending[1] and ending[2].isalpha())):
        return None
    is_commit = len(name) >= 7 and not name.strip("0123456789abcdef")
    return DETACHED if is_commit or name.startswith(("origin/", "upstream/", "HEAD")) or "~" in name else name


def _is_address(word: str) -> bool:
    host, colon, path = word.partition(":")
    return bool(colon) and "/" in path and (path.startswith("//") or "." in host)


def _without_user(url: str) -> str:
    scheme, sign, rest = url.rpartition("://")
    return scheme + sign + rest.rpartition("@")[2]


class Printed:
    """The lines of one call's output that name a branch, each kind in its order."""

    __slots__ = ("changed", "commits", "modes", "refused", "remotes", "statuses", "switches")

    def __init__(self, output: str) -> None:
        self.commits: list[str] = []
        self.switches: list[str] = []
        self.statuses: list[str] = []
        # Where a push or a fetch went, and then where the server says that the repository has moved.
        self.remotes: list[str] = []
        # The files that a commit created or deleted, and how many it changed in all.
        self.modes: list[str] = []
        self.changed: int | None = None
        self.refused = "fatal: " in output or "error: " in output
        for line in output.replace("Output: ", "\n", 1).split("\n"):
            self._read(line.rstrip("\r"))
        moved = output.partition("This repository moved.")[2].partition("remote:")[2].split()[:1]
        self.remotes = [_without_user(url) for url in self.remotes[:1] + moved if _is_address(url)]

    def _read(self, line: str) -> None:
        if line.startswith("["):
            words = line[1:].partition("] ")[0].split()
            if 2 <= len(words) <= 3 and len(words[-1]) >= 7 and not words[-1].strip("0123456789abcdef"):
                self.commits.append(DETACHED if words[0] == "detached" else words[0])
        elif line.startswith(_SWITCHED):
            self.switches.append(line.split("'")[1])
        elif line.startswith(("To ", "From ")) and len(words := line.split()) == 2 and _is_address(words[1]):
            self.remotes.append(words[1])
        elif line.startswith("On branch "):
            self.statuses.append(line[10:].strip())
        elif self.commits and line.startswith((" create mode ", " delete mode ")):
            self.modes.append(line[20:].strip('"'))
        elif self.commits and self.changed is None and line.startswith(" ") and " changed" in line:
            count = line.split()[0]
            self.changed = int(count) if count.isdecimal() and len(count) < 9 else None
