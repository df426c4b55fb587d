"""Differences between two texts: as a patch, as lines added, and as rows for a before-and-after view."""

import difflib
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from os.path import commonprefix

_HUNK = re.compile(r"@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@")
_WORD = re.compile(r"\s*\w+|\s*\S|\s+")
# Comparing words takes quadratic time.
_MOST_WORDS = 2000
_MOST_LINES = 1500

# What happens to old[start:end] to give new[first:last].
Step = tuple[str, int, int, int, int]
# A line's text in parts, each with whether it differs from the other side.
Pieces = list[tuple[str, bool]]


def lines_of(text: str) -> list[str]:
    """With their ends. Unlike str.splitlines, only LF ends a line, as for git and patch."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def unified(before: str | None, after: str, name: str) -> str:
    """A patch that `git apply` and `patch -p1` take. `before` is None for a new file."""
    source = "/dev/null" if before is None else f"a/{name}"
    old, new, lines = lines_of(before or ""), lines_of(after), list[str]()
    for hunk in _hunks(old, new):
        lines.append(f"@@ -{_extent(hunk[0][1], hunk[-1][2])} +{_extent(hunk[0][3], hunk[-1][4])} @@\n")
        for tag, start, end, first, last in hunk:
            lines += [(" " if tag == "equal" else "-") + line for line in old[start:end]]
            lines += ["+" + line for line in new[first:last] if tag != "equal"]
    lines = [f"--- {source}\n", f"+++ b/{name}\n", *lines] if lines else []
    return "".join(line if line.endswith("\n") else line + "\n\\ No newline at end of file\n" for line in lines)


def _extent(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"


def _hunks(old: list[str], new: list[str]) -> list[list[Step]]:
    matcher = difflib.SequenceMatcher()
    matcher.get_opcodes = lambda: line_steps(old, new)  # type: ignore[method-assign, assignment, return-value]
    return list(matcher.get_grouped_opcodes())  # type: ignore[arg-type]


def split_patch(patch: str) -> list[tuple[str, str]]:
    """Each file's name, and its part of a patch over several."""
    parts = re.split(r"^(?=--- .*\n\+\+\+ b/.*\n@@ )", patch, flags=re.MULTILINE)
    return [(part.split("\n")[1].removeprefix("+++ b/"), part) for part in parts if part]


def changed_lines(before: str, after: str) -> tuple[list[str], list[str]]:
    """The lines removed and the lines added."""
    old, new = ([line.removesuffix("\n") for line in lines_of(text)] for text in (before, after))
    steps = [step for step in line_steps(old, new) if step[0] != "equal"]
    removed = [line for _, start, end, _, _ in steps for line in old[start:end]]
    return removed, [line for _, _, _, start, end in steps for line in new[start:end]]


def excerpts(before: str, after: str) -> tuple[str, str]:
    """Of each text, the lines that differ and a few around them."""
    old, new = lines_of(before), lines_of(after)
    hunks = _hunks(old, new)
    return (
        "…\n".join("".join(old[hunk[0][1] : hunk[-1][2]]) for hunk in hunks),
        "…\n".join("".join(new[hunk[0][3] : hunk[-1][4]]) for hunk in hunks),
    )


def line_steps(old: list[str], new: list[str]) -> list[Step]:
    """difflib's opcodes. Equal lines at either end are spared its search, which is slow in a long file."""
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    old_end, new_end = len(old) - tail, len(new) - tail
    # Skipping common lines is faster, but shows blank lines and fences as changed.
    matcher = difflib.SequenceMatcher(None, old[head:old_end], new[head:new_end], old_end - head > _MOST_LINES)
    steps = [
        ("equal", 0, head, 0, head),
        *((tag, a + head, b + head, c + head, d + head) for tag, a, b, c, d in matcher.get_opcodes()),
        ("equal", old_end, len(old), new_end, len(new)),
    ]
    return [step for step in steps if step[1] < step[2] or step[3] < step[4]]


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str


@dataclass(frozen=True)
class Row:
    """One row of a side-by-side view; with neither side, a gap between hunks."""

    before: Line | None = None
    after: Line | None = None
    changed: bool = False

    @cached_property
    def pieces(self) -> tuple[Pieces, Pieces]:
        return changed_words(self.before.text if self.before else "", self.after.text if self.after else "")


def changed_words(before: str, after: str) -> tuple[Pieces, Pieces]:
    """Both lines in pieces, with the words that differ marked. Lines with little in common get no marks."""
    old, new = _WORD.findall(before), _WORD.findall(after)
    unmarked = [(before, False)], [(after, False)]
    if not old or not new or len(old) + len(new) > _MOST_WORDS:
        return unmarked
    steps = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    left = [("".join(old[start:end]), tag != "equal") for tag, start, end, _, _ in steps if start < end]
    right = [("".join(new[start:end]), tag != "equal") for tag, _, _, start, end in steps if start < end]
    kept = sum(len(text) for text, differs in left if not differs)
    return (left, right) if kept * 2 >= min(len(before), len(after)) else unmarked


def side_by_side(patch: str) -> list[Row]:
    """The rows of one file's patch."""
    rows: list[Row] = []
    removed: list[Line] = []
    added: list[Line] = []
    old = new = 0

    def flush() -> None:
        rows.extend(Row(left, right, changed=True) for left, right in zip_longest(removed, added))
        removed.clear()
        added.clear()

    for line in patch.split("\n")[2:]:
        if hunk := _HUNK.match(line):
            flush()
            rows.extend([Row()] if rows else [])
            old, new = int(hunk[1]), int(hunk[2])
        elif line.startswith("-"):
            removed.append(Line(old, line[1:]))
            old += 1
        elif line.startswith("+"):
            added.append(Line(new, line[1:]))
            new += 1
        elif line.startswith(" "):
            flush()
            rows.append(Row(Line(old, line[1:]), Line(new, line[1:])))
            old, new = old + 1, new + 1
    flush()
    return rows
