"""Makes quoted text inert. Agents run commands, substitute variables and import files while they load a skill."""

import re
from collections import Counter

from tracker.lib.text import one_line, storable

# Controls, and the invisible characters that can hide words from the person who reads the diff.
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2060-\u2069\ufeff\U000e0000-\U000e007f]")
# Each match is a whole construct, so that a changed command or path counts as a new one.
_ACTIVE = re.compile(
    r"""
      (?P<block>```!(?=(?P<script>(?s:.*?))(?:```|\Z)))
    | (?P<command>!(?=(?P<line>`[^`\n]*|\{[^}\n]*)))
    | (?P<variable>\$(?=(?P<name>ARGUMENTS|\d|\{(?:CLAUDE_|user_config|input:)[^}\s]*)))
    | (?P<template>\{(?=\{args\}\}))
    | (?P<mention>(?<![\w\\`/@.+-])@(?=(?P<path>[\w.~/{"'][^\s`]*)))
    | (?P<comment><(?=!--))
    """,
    re.VERBOSE,
)
_INERT = {
    "block": "``` !",
    "command": "! ",
    "variable": "&#36;",
    "template": "&#123;",
    "mention": "\\@",
    "comment": "&lt;",
}


def active_parts(text: str) -> Counter[str]:
    """What an agent would run, substitute, import or hide on loading `text`."""
    return Counter(map(_construct, _ACTIVE.finditer(text)))


def neutralise(text: str, *, keeping: str = "") -> str:
    """`text` with nothing active in it, but for the constructs that already stand in `keeping`."""
    text = _INVISIBLE.sub("", storable(text).replace("\r\n", "\n").replace("\r", "\n"))
    while True:
        # Disarming one construct can uncover another that overlapped it.
        inert = _disarm(text, active_parts(keeping))
        if inert == text:
            return text
        text = inert


def inline(text: str) -> str:
    """`text` as one inert line."""
    return one_line(neutralise(one_line(text)))


def _disarm(text: str, allowed: Counter[str]) -> str:
    def inert(match: re.Match[str]) -> str:
        construct = _construct(match)
        if allowed[construct] > 0:
            allowed[construct] -= 1
            return match[0]
        return next(safe for kind, safe in _INERT.items() if match[kind])

    return _ACTIVE.sub(inert, text)


def _construct(match: re.Match[str]) -> str:
    return match[0] + (match["script"] or match["line"] or match["name"] or match["path"] or "")
