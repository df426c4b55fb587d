"""Sections of an always-loaded file that few conversations had a use for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tracker import loading
from tracker.lib import markdown
from tracker.lib.text import counted
from tracker.rules.card.types import Card, Detail
from tracker.skillfiles.passages import passages, plain
from tracker.watches.log import Log

FEWEST_CONVERSATIONS = 10
FEWEST_TOKENS = 150
# The share of conversations up to which a section is rarely needed.
RARE = 0.2
_FEWEST_CUES = 3
_CODE_SPAN = re.compile(r"`([^`\n]{4,80})`")
_FOLDER = re.compile(r"(?:[\w.-]+/)+[\w.*-]*")


@dataclass
class _Section:
    heading: str
    line: int
    end: int
    text: str
    # Names, paths and commands that show up in a conversation that is about this section.
    cues: list[str]
    needed_in: int = 0


class Needs:
    """A section counts as needed wherever the person or the agent used any name that it holds."""

    def __init__(self, card: Card) -> None:
        self._conversations = 0
        self._sections = [
            section
            for section in _sections(card.text)
            if len(section.cues) >= _FEWEST_CUES and loading.tokens(section.text) >= FEWEST_TOKENS
            if not any(rule.guards_harm for rule in card.rules if section.line <= rule.passage.line <= section.end)
        ]

    def count(self, log: Log) -> None:
        if not log.known or not self._sections:
            return
        self._conversations += 1
        done = "\n".join(f"{action.path} {action.text or action.command}" for action in log.actions)
        for section in self._sections:
            section.needed_in += any(cue in done for cue in section.cues)

    def rare(self) -> list[Detail]:
        total, found = self._conversations, list[Detail]()
        for section in self._sections if total >= FEWEST_CONVERSATIONS else ():
            if section.needed_in <= RARE * total and not (found and section.end <= found[-1].end):
                size, examples = loading.tokens(section.text), ", ".join(f"`{cue}`" for cue in section.cues[:3])
                evidence = (
                    f"It costs {size:,} tokens in every conversation. What it names ({examples} and the rest) "
                    f"came up in {section.needed_in:,} of {counted(total, 'conversation')}."
                )
                where = (section.heading, section.line, section.end)
                found.append(Detail(*where, size, section.needed_in, total, _globs(section.cues), evidence))
        return found


def _sections(text: str) -> Iterator[_Section]:
    """Each heading below the title, with everything under it."""
    offset, lines = markdown.split_frontmatter(text)[1], text.split("\n")
    tokens = markdown.tokens("\n" * text.count("\n", 0, offset) + text[offset:])
    headings = [
        (token.tag, token.map[0], plain(tokens[index + 1].content))
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.map and not token.level
    ]
    for index, (tag, start, title) in enumerate(headings):
        end = next((later for level, later, _ in headings[index + 1 :] if level <= tag), len(lines))
        body = "\n".join(lines[start:end]).rstrip()
        if tag != "h1":
            yield _Section(title, start + 1, start + body.count("\n") + 1, body, _cues(body))


def _cues(text: str) -> list[str]:
    names = [re.split(r"[*<{(]", span)[0].strip("'\" ") for span in _CODE_SPAN.findall(markdown.without_code(text))]
    blocks = (passage.source.split("\n")[1:-1] for passage in passages(text) if passage.kind == "code")
    commands = [" ".join(line.partition("#")[0].split()[:2]) for block in blocks for line in block]
    # A plain word, such as `status`, turns up in any conversation.
    return [cue for cue in dict.fromkeys([*names, *commands]) if len(cue) > 4 and not (cue.isalpha() and cue.islower())]


def _globs(cues: list[str]) -> tuple[str, ...]:
    """Only for a section that is mostly about a few folders."""
    paths = [cue for cue in cues if _FOLDER.fullmatch(cue) and not cue.startswith("..")]
    folders = {path.rpartition("/")[0] if "." in path.rpartition("/")[2] else path.rstrip("/") for path in paths}
    outer = sorted(folder for folder in folders if not any(folder.startswith(f"{other}/") for other in folders))
    return tuple(f"{folder}/**" for folder in outer) if 2 * len(paths) >= len(cues) and len(outer) <= 3 else ()
