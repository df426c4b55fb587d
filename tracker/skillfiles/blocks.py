"""The parts of a file that another tool keeps, and rewrites."""

import re
from dataclasses import dataclass

from tracker.lib.markdown import code_lines

_OPENS = re.compile(r"(?<![a-z])(?:start|begin)(?![a-z])")
_CLOSES = re.compile(r"(?<![a-z])end(?![a-z])|^/")
_MARKER = re.compile(r"\s*(?:<!--\s*(.*?)\s*-->|<(/?[a-z]+(?:[-_][a-z]+){2,}|/?[a-z_-]+-(?:context|guidelines))>)\s*")


@dataclass(frozen=True, slots=True)
class Block:
    """Lines that another tool rewrites, its two markers included."""

    first: int
    last: int
    name: str


def foreign_blocks(text: str) -> list[Block]:
    """Pairs such as `<!-- x:start -->` and `<!-- x:end -->`, `BEGIN X` and `END X`, or `x` and `/x`."""
    code = code_lines(text, unclosed=False)
    opened: dict[str, int] = {}
    blocks = []
    for number, line in enumerate(text.split("\n"), 1):
        if number - 1 in code or not (marker := _MARKER.fullmatch(line)):
            continue
        label = (marker[1] or marker[2] or "").lower()
        words = re.findall(r"[a-z0-9]+", _OPENS.sub(" ", _CLOSES.sub(" ", label)))
        name = words[0] if words else ""
        if _CLOSES.search(label) and not _OPENS.search(label):
            # A bare `<!-- END -->` closes whatever was opened last.
            name = name or next(reversed(opened), "")
            if name in opened:
                blocks.append(Block(opened.pop(name), number, name or "another tool"))
        elif _OPENS.search(label):
            opened[name] = number
        else:
            opened.setdefault(name, number)
    return sorted(blocks, key=lambda block: block.first)
