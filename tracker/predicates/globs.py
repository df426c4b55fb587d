"""Globs, matched without backtracking: the libraries translate them to patterns that can take exponential time."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

MOST_ALTERNATIVES = 64


def alternatives(glob: str) -> list[str]:
    """`*.{js,ts}` as two globs."""
    done: list[str] = []
    waiting = [glob]
    while waiting:
        if len(done) + len(waiting) > MOST_ALTERNATIVES:
            raise ValueError(f"its braces give more than {MOST_ALTERNATIVES} alternatives")
        inner, closed, after = (each := waiting.pop()).partition("}")
        before, opened, choices = inner.rpartition("{")
        if opened and closed and "," in choices:
            waiting += [before + choice + after for choice in choices.split(",")]
        else:
            done.append(each)
    return done


def name_matches(glob: str, name: str) -> bool:
    """With `*`, `?` and `[a-z]`. A name such as `[id].tsx` also matches itself."""
    if glob == name or glob == "*":
        return True
    if "?" in glob or "[" in glob:
        return _sequence_matches(_characters(glob), name, "*", _character_matches)
    first, *pieces = glob.split("*")
    if not pieces or not name.startswith(first):
        return False
    position = len(first)
    for piece in pieces[:-1]:
        if (position := name.find(piece, position)) < 0:
            return False
        position += len(piece)
    return len(name) - position >= len(pieces[-1]) and name.endswith(pieces[-1])


def _characters(glob: str) -> list[str]:
    found, position = [], 0
    while position < len(glob):
        end = glob.find("]", position + 2) + 1 if glob[position] == "[" else 0
        found.append(glob[position : end or position + 1])
        position += len(found[-1])
    return found


def _character_matches(wanted: str, character: str) -> bool:
    if len(wanted) == 1:
        return wanted in ("?", character)
    negated = wanted[1] in "!^"
    listed = wanted[1 + negated : -1]
    ranges = (listed[at - 1] <= character <= listed[at + 1] for at in range(1, len(listed) - 1) if listed[at] == "-")
    return (character in listed or any(ranges)) != negated


def _sequence_matches(wanted: Sequence[str], items: Sequence[str], star: str, same: Callable[[str, str], bool]) -> bool:
    """Only the latest star is ever retried, so the time is at most the product of the lengths."""
    at = position = 0
    retry = None
    while position < len(items):
        if at < len(wanted) and wanted[at] == star:
            at += 1
            retry = at, position
        elif at < len(wanted) and same(wanted[at], items[position]):
            at, position = at + 1, position + 1
        elif retry:
            at, position = retry = retry[0], retry[1] + 1
        else:
            return False
    return all(each == star for each in wanted[at:])


class PathGlob:
    """From the top of the checkout. `*` stays within a folder, `**` crosses folders, and `docs/` is all below it."""

    __slots__ = ("ending", "folder", "names")

    def __init__(self, glob: str) -> None:
        glob = glob.replace("\\", "/").removeprefix("./")
        self.names = (glob + "**" if glob.endswith("/") else glob).split("/")
        last = self.names[-1]
        if last.startswith("**") and last != "**":
            self.names[-1:] = ["**", last[1:]]
        # What every match begins and ends with, which settles most paths at once.
        plain = glob.replace("?", "*").replace("[", "*").replace("]", "*")
        self.folder = plain.partition("*")[0].rpartition("/")[0]
        self.ending = "" if glob.endswith("/") else plain.rpartition("*")[2].rpartition("/")[2]

    def matches(self, path: str) -> bool:
        if not (path.endswith(self.ending) and path.startswith(self.folder)):
            return False
        return _sequence_matches(self.names, path.split("/"), "**", name_matches)

    def covers(self, folder: str) -> bool:
        """Whether it matches the folder itself, or whatever is in it."""
        return self.matches(folder.rstrip("/")) or (self.names[-1] in ("*", "**") and self.matches(folder + "\0"))

    def reaches_into(self, folder: str) -> bool:
        """Whether it could match a file below the folder."""
        names = [name for name in folder.split("/") if name]
        for wanted, name in zip(self.names, names, strict=False):
            if wanted == "**":
                return True
            if not name_matches(wanted, name):
                return False
        return len(self.names) > len(names)
