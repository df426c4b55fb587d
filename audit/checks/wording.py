"""Whether a file still says what was saved into it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from tracker.lib.redact import redact
from tracker.lib.text import one_line

OK, EDITED, DELETED = "ok", "edited", "deleted"
# The share of words that a line must have in common with a rule to be that rule, reworded.
SIMILAR = 0.6
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_MARKER = re.compile(r"<!--\s*(?:correctionloop|self-improvement-loop|ratchet):([\w-]+)\s*-->")
_BULLET = re.compile(r"^\s*(?:[-*+]|\d+[.)])\s+")
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|\w+")


def plain(line: str) -> str:
    """Without what formatters change: the bullet, the padding of cells, spacing and markers."""
    return one_line(_BULLET.sub("", _MARKER.sub("", line)).replace("|", " | "))


def rule_lines(text: str) -> list[str]:
    """The lines of a saved text that say something. Headings and rulers only frame a rule."""
    lines = [plain(line) for line in text.split("\n")]
    worded = [line for line in lines if _WORD.search(line)]
    following = dict(zip(lines, lines[1:], strict=False))
    framing = {line for line in worded if re.match(r"#+ ", line) or re.match(r"\| :?-{3}", following.get(line, ""))}
    return [line for line in worded if line not in framing] or worded


def markers_in(text: str) -> list[str]:
    return _MARKER.findall(text)


@dataclass(frozen=True)
class HomeText:
    text: str

    @cached_property
    def _source_lines(self) -> list[str]:
        """Redacted as the saved text was. What is commented out is no longer a rule."""
        visible = _COMMENT.sub(lambda found: found[0] if _MARKER.fullmatch(found[0]) else "", redact(self.text))
        return visible.split("\n")

    @cached_property
    def lines(self) -> list[str]:
        return [line for line in map(plain, self._source_lines) if line]

    @cached_property
    def _line_set(self) -> set[str]:
        return set(self.lines)

    def holds(self, line: str) -> bool:
        """As a line of its own, or wrapped over several."""
        if line in self._line_set:
            return True
        wrapped = "^" + "[ \n]".join(map(re.escape, line.split())) + "$"
        return bool(re.search(wrapped, "\n".join(self.lines), re.MULTILINE))

    def state_of(self, lines: list[str], *, markers: Iterable[str] = (), others: Iterable[str] = ()) -> str:
        """`others` are lines known not to be this rule: those from before it was saved, and other rules."""
        missing = [line for line in lines if not self.holds(line)]
        if not missing:
            return OK
        wanted, known = set(markers), set(others)
        if any(wanted.intersection(markers_in(line)) and plain(line) for line in self._source_lines):
            return EDITED
        if any(line not in missing and line not in known for line in lines):
            return EDITED
        # A marked line is another rule, however alike the two are.
        known.update(plain(line) for line in self._source_lines if markers_in(line))
        strangers = [line for line in self.lines if line not in known]
        return EDITED if any(_is_reworded(line, other) for line in missing for other in strangers) else DELETED


def _is_reworded(rule: str, line: str) -> bool:
    ours, theirs = _WORD.findall(rule.casefold()), _WORD.findall(line.casefold())
    matcher = SequenceMatcher(None, ours, theirs, autojunk=False)
    return f" {' '.join(ours)} " in f" {' '.join(theirs)} " or (
        matcher.quick_ratio() >= SIMILAR and matcher.ratio() >= SIMILAR
    )
