"""An agent's reply as readable text. It is untrusted, so nothing in it links, loads or becomes our own markup."""

import re
from functools import cache

from django.utils.html import format_html
from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt

from tracker.lib.text import clip_start

_ROWS = re.compile(r"\A(\|.*\n)+")


def readable(reply: str, last: int = 0) -> str:
    """With `last`, about that many characters from the end, where an agent sums up."""
    text = str(reply).strip()
    if last and len(text) > last:
        text = _ending(text, last)
    return format_html('<div class="cl-reply" dir="auto">{}</div>', mark_safe(_parser().render(text)))


def _ending(text: str, length: int) -> str:
    """Whole lines where there are any, so that no emphasis or fence is cut in half."""
    start = text.find("\n", len(text) - length) + 1
    if not start or not re.search(r"\w", text[start:]):
        worded = [line for line in text.splitlines() if re.search(r"\w", line)]
        return clip_start(worded[-1] if worded else text, length)
    fences = sum(line.lstrip().startswith("```") for line in text[:start].splitlines())
    # The last rows of a table are no table without its head.
    return f"…\n```\n{text[start:]}" if fences % 2 else f"…\n{_ROWS.sub('', text[start:]) or text[start:]}"


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    plain = {"link_open": "", "link_close": "", "heading_open": "<p><strong>", "heading_close": "</strong></p>"}
    for name, html in (plain | {"image": "[image]", "hr": ""}).items():
        parser.add_render_rule(name, lambda *_, html=html: html)
    return parser
