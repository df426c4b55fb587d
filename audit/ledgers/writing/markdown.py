"""Other people's words inside a Markdown file that we generate."""

import re

from tracker.text import one_line

_ACTIVE = re.compile(r"[\\`<|]|\](?=[(\[:])|^[#>*+=~_-]|(?<!\w)@")


def inert(text: str) -> str:
    """One line that makes no link, image, tag, heading or import."""
    return _ACTIVE.sub(lambda found: "]\\" if found[0] == "]" else f"\\{found[0]}", one_line(text))
