"""Other people's words inside a Markdown file that we generate."""

import re

from tracker.lib.text import one_line

_ACTIVE = re.compile(r"(?P<code>(?<![`!])`[^`<|\\\[]+`(?!`))|[\\`<|]|(?<=\])[(\[:]|^[#>*+=~_-]|(?<!\w)@")


def inert(text: str) -> str:
    """One line that makes no link, image, tag, heading or import. Plain code spans stay as they are."""
    return _ACTIVE.sub(lambda found: found["code"] or f"\\{found[0]}", one_line(text))
