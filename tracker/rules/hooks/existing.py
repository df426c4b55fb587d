"""One hook or rule of the person's own, and which calls it acts on."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tracker.actions.tools import common_name
from tracker.predicates.globs import PathGlob, name_matches
from tracker.predicates.patterns import Pattern

_KINDS = {"hook": "hook", "rule": "permission rule", "hookify": "hookify rule"}
_LOOKAROUNDS = ("(?!", "(?=", "(?<!", "(?<=")


class Call(NamedTuple):
    tool: str
    command: str = ""
    path: str = ""
    text: str = ""


class Condition(NamedTuple):
    # Of `Call`, or "" for one that no log holds.
    field: str
    # "regex", "glob", "path" or "prefix"; or one of hookify's: "contains", "not_contains", "equals" and so on.
    test: str
    value: str

    def holds(self, call: Call) -> bool:
        if not self.field or not (text := getattr(call, self.field)):
            return False
        tests = {
            "regex": lambda: found_by(self.value, text),
            "glob": lambda: name_matches(self.value, text) or name_matches(self.value, f"{text} "),
            "path": lambda: PathGlob(self.value).matches(text),
            "prefix": lambda: f"{text} ".startswith(f"{self.value} "),
            "contains": lambda: self.value in text,
            "not_contains": lambda: self.value not in text,
            "equals": lambda: self.value == text,
            "starts_with": lambda: text.startswith(self.value),
            "ends_with": lambda: text.endswith(self.value),
        }
        return self.test in tests and tests[self.test]()


@dataclass(frozen=True)
class ExistingHook:
    kind: str
    client: str
    path: Path
    # As shown: relative to the checkout, or from ~.
    file: str
    name: str
    event: str
    # "block", "ask", "warn", or "run" for a program, whose effect nothing but a run could tell.
    effect: str
    # A pattern for the tool's whole name; empty for an event that is no tool call.
    tools: str = ""
    conditions: tuple[Condition, ...] = ()
    # What it tells the agent; for a program, its command line and the text of its script.
    message: str = ""
    enabled: bool = True

    @property
    def label(self) -> str:
        return f"{_KINDS[self.kind]} {self.name}"

    @property
    def pattern(self) -> str:
        return " and ".join(condition.value for condition in self.conditions) or self.tools

    def acts_on(self, call: Call) -> bool:
        names = (call.tool, common_name(call.tool))
        is_its_tool = any(found_by(f"^(?:{self.tools})$", name) for name in names) or any(
            common_name(tool) in names for tool in self.tools.split("|")
        )
        return bool(self.tools) and is_its_tool and all(condition.holds(call) for condition in self.conditions)


def found_by(source: str, text: str) -> bool:
    """As Python's `re` would nearly find it, but by RE2: a repository's pattern must not be able to hang us."""
    wanted, *unwanted = _compiled(source)
    return wanted is not None and wanted.found_in(text) and not any(each and each.found_in(text) for each in unwanted)


@lru_cache(maxsize=1024)
def _compiled(source: str) -> list[Pattern | None]:
    """The pattern without its lookarounds, which RE2 lacks; then what each negative lookahead rules out."""
    kept, ruled_out, position = "", [], 0
    while position < len(source):
        if source.startswith(_LOOKAROUNDS, position):
            end = _end_of_group(source, position)
            ruled_out += [f"{kept}(?:{source[position + 3 : end]}"] * source.startswith("(?!", position)
        else:
            end = position + 1 + (source[position] == "\\")
            kept += source[position:end]
        position = end
    return [_pattern(each) for each in (kept, *ruled_out)]


def _end_of_group(source: str, position: int) -> int:
    depth = 0
    while position < len(source):
        depth += {"(": 1, ")": -1}.get(source[position], 0)
        position += 1 + (source[position] == "\\")
        if not depth:
            break
    return position


def _pattern(source: str) -> Pattern | None:
    with suppress(ValueError):
        (pattern := Pattern(f"(?i){source}")).compile()
        return pattern
    return None
