"""Skill files and quotes made of the pieces that trouble an editor."""

import codecs

from hypothesis import strategies as st

LINES = [
    "",
    "# Title",
    "## Learnings",
    "Setext",
    "===",
    "- a bullet",
    "  continued",
    "Plain café prose.  ",
    "| Scenario | Expected output |\n| --- | --- |\n| a | b |",
    "| Name | Size |\n|---|---|\n| x | 1 |",
    "```",
    "~~~sh",
    "<!-- note",
    "-->",
    "> quoted",
    "Status: !`git status` for $ARGUMENTS",
    "\tindented\x0cform feed",
]
HEADS = ["", "---\nname: deps\ndescription: Use when: adding packages\n---\n", "---\n---\n"]
ENCODINGS = [
    ("utf-8", b""),
    ("utf-8", codecs.BOM_UTF8),
    ("utf-16-le", codecs.BOM_UTF16_LE),
    ("utf-16-be", codecs.BOM_UTF16_BE),
    ("utf-32-le", codecs.BOM_UTF32_LE),
    ("cp1252", b""),
]
HOSTILE = ["|", "\\", "`", "```", "!", "$", "1", "ARGUMENTS", "${CLAUDE_SKILL_DIR}", " @", "~/x", "\n", "---", "<!--"]


@st.composite
def skill_files(draw):
    text = draw(st.sampled_from(HEADS)) + "\n".join(draw(st.lists(st.sampled_from(LINES), max_size=12)))
    ends = draw(st.sampled_from([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]]))
    source = "".join(draw(st.sampled_from(ends)) if char == "\n" else char for char in text)
    encoding, mark = draw(st.sampled_from(ENCODINGS))
    return mark + source.encode(encoding)


quotes = st.lists(st.sampled_from(HOSTILE) | st.text(max_size=4), max_size=10).map(lambda p: "say " + "".join(p))


def only_inserted(before, after):
    """Whether `after` is `before` with one run of bytes put in."""
    head = next((n for n, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), len(before))
    return len(after) > len(before) and after.endswith(before[head:])
