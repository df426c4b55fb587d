"""Change one top-level member of a JSON document and leave every other character, comments included, as it is."""

import json
import re
from typing import Any, NamedTuple

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|(//[^\n]*|/\*.*?\*/)', re.DOTALL)
_BETWEEN_TOKENS = re.compile(r"[\s,:]*")


class _Member(NamedTuple):
    name: str
    start: int
    value_start: int
    end: int


class JsonObject:
    """Raises ValueError for text that is not one JSON object."""

    def __init__(self, text: str, *, comments: bool = False) -> None:
        self._text = text if text.strip() else "{}\n"
        self._bare = _STRING_OR_COMMENT.sub(_blank_comment, self._text) if comments else self._text
        try:
            self.value = json.loads(self._bare)
        except json.JSONDecodeError as error:
            raise ValueError(
                f"it is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg})"
            ) from None
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        if not isinstance(self.value, dict):
            raise ValueError("it must hold one JSON object")
        self._inside = self._bare.index("{") + 1
        self._members = self._find_members()

    def with_member(self, name: str, value: Any) -> str:
        indent = self._indent()
        rendered = json.dumps(value, indent=indent, ensure_ascii=False).replace("\n", f"\n{indent}")
        if member := self._member(name):
            return self._text[: member.value_start] + rendered + self._text[member.end :]
        # First in the object, where it needs no comma after somebody else's line.
        added = f"\n{indent}{json.dumps(name)}: {rendered}" + ("," if self._members else "\n")
        return self._text[: self._inside] + added + self._text[self._inside :]

    def without_member(self, name: str) -> str:
        member = self._member(name)
        if member is None:
            return self._text
        before, after = self._text[: member.start].rstrip(" \t"), self._text[member.end :]
        if member != self._members[-1]:
            comma = self._bare.index(",", member.end) - member.end
            after = after[:comma] + after[comma + 1 :]
        elif len(self._members) > 1:
            comma = self._bare.rindex(",", 0, member.start)
            before = before[:comma] + before[comma + 1 :]
        elif before.endswith("{\n"):
            return before.removesuffix("\n") + after.removeprefix("\n")
        # A line comment needs the line end that follows it.
        after_comment = "//" in before.removesuffix("\n").rpartition("\n")[2] and not after.startswith("\n")
        return (before if after_comment else before.removesuffix("\n")) + after

    def _member(self, name: str) -> _Member | None:
        found = [member for member in self._members if member.name == name]
        if len(found) > 1:
            raise ValueError(f'"{name}" stands in it twice')
        if found and self._text[found[0].start : found[0].end] != self._bare[found[0].start : found[0].end]:
            raise ValueError(f'the comments inside "{name}" would be lost; move them above it')
        return found[0] if found else None

    def _find_members(self) -> list[_Member]:
        members: list[_Member] = []
        decoder, end = json.JSONDecoder(), self._inside
        while self._bare[start := self._next_token(end)] != "}":
            name, name_end = decoder.raw_decode(self._bare, start)
            value_start = self._next_token(name_end)
            end = decoder.raw_decode(self._bare, value_start)[1]
            members.append(_Member(name, start, value_start, end))
        return members

    def _next_token(self, position: int) -> int:
        gap = _BETWEEN_TOKENS.match(self._bare, position)
        return gap.end() if gap else position

    def _indent(self) -> str:
        first_line = re.search(r'^([ \t]+)"', self._bare, re.MULTILINE)
        return first_line[1] if first_line else "  "


def _blank_comment(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0]) if match[1] else match[0]
