"""Makes one change again in another version of the file, such as the one that is committed."""

from itertools import accumulate

from tracker.lib.text import clip
from tracker.skillfiles.editing.diffs import line_steps
from tracker.skillfiles.editing.document import Document, EditRefused


def transplant(before: Document, after: Document, base: Document) -> Document:
    """`base` with the lines that `after` changes in `before`. Unlike in a merge, a neighbour may differ."""
    # An open last line is closed for the while, so that every line is whole.
    was_open = bool(base.text) and not base.text.endswith("\n")
    base = base.splice(len(base.text), len(base.text), "\n") if was_open else base
    old, new, theirs = (side.text.removesuffix("\n").split("\n") if side.text else [] for side in (before, after, base))
    place = {a + n: c + n for tag, a, b, c, _ in line_steps(old, theirs) if tag == "equal" for n in range(b - a)}
    offsets = [0, *accumulate(len(line) + 1 for line in theirs)]
    for tag, start, end, first, last in reversed(line_steps(old, new)):
        if tag == "equal":
            continue
        if start == end:
            at = next((place[n] + 1 for n in reversed(range(start)) if n in place), 0)
        else:
            at = place.get(start, 0)
        if stray := [old[n] for n in range(start, end) if place.get(n) != at + n - start]:
            raise EditRefused(f"The line “{clip(stray[0], 60)}” is not the same in that version of the file.")
        base = base.splice(offsets[at], offsets[at + end - start], "".join(f"{line}\n" for line in new[first:last]))
    stays_open = was_open and base.text and not after.text.endswith("\n")
    return base.splice(len(base.text) - 1, len(base.text), "") if stays_open else base
