"""Checks a predicate's data, and makes it ready to run."""

from __future__ import annotations

from tracker.actions.shell import commands
from tracker.actions.wrappers import SHELLS, WRAPPERS
from tracker.predicates.commands import Run
from tracker.predicates.globs import alternatives
from tracker.predicates.matching import Matcher, is_message
from tracker.predicates.patterns import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from tracker.actions import Action
    from tracker.predicates.matching import Test

    Match = dict[str, Any]

PARTS = ("when", "broken_if", "if_earlier", "unless_earlier", "since")
# In the order in which they are tried, which is cheapest first.
KEYS = (
    "end", "run", "write", "delete", "commits", "tool", "lines_over", "branch", "skill", "said", "match", "text",
    "not", "judge",
)  # fmt: skip
LONGEST_VALUE = 1000
MOST_VALUES = 500
_DEEPEST = 6
_GLOBS = ("write", "delete", "commits", "tool", "branch", "skill")
_KINDS = {"run": "run", "commits": "run", "write": "write", "lines_over": "write", "delete": "delete", "end": "end"}


class BadPredicate(ValueError):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}" if key else problem)
        self.key, self.problem = key, problem


def listed(matches: Match | list[Match] | None) -> list[Match]:
    return matches if isinstance(matches, list) else [matches] if matches else []


def _within(matches: Match | list[Match] | None) -> Iterator[Match]:
    for match in listed(matches):
        yield match
        yield from _within(match.get("not"))


class Sieve:
    """What picks out the actions for which one part of a predicate may hold."""

    __slots__ = ("key", "subjects", "test")

    def __init__(self, key: str, subjects: set[str] | None, test: Test | None) -> None:
        # The same for the same part of any predicate.
        self.key = key
        # The kinds of action, and as `run NAME` the programs. None for all.
        self.subjects = subjects
        # None if an action alone does not settle it, so it is given no evaluator.
        self.test: Callable[[Action, Any], bool | None] | None = test


class Predicate:
    def __init__(self, data: dict[str, Any]) -> None:
        """Use `parse`."""
        self.data = data
        self._matches = [match for part in data.values() for match in _within(part)]
        self.keys = frozenset(key for match in self._matches for key in match)
        self.has_when = "when" in data
        self.judge = self.values("judge")
        paths = [*self.values("write"), *self.values("delete")]
        # A rule about ~/.zshrc is about no checkout.
        self.reaches_outside = any(path.startswith(("/", "~")) for path in paths)
        matcher = Matcher(reads_tool_input="tool" in self.keys)
        self.when, self.broken_if = (
            matcher.test_for(self.part(name)) if name in data else None for name in ("when", "broken_if")
        )
        self.if_earlier, self.since = (
            matcher.test_for_earlier(self.part(name)) if name in data else None for name in ("if_earlier", "since")
        )
        matcher.excusing = True
        self.unless_earlier = [matcher.test_for_earlier([match]) for match in self.part("unless_earlier")]
        self.said = matcher.said
        self.looks_back = bool(self.if_earlier or self.since or self.unless_earlier)
        # What can be a chance (with no `when`, a breach), what must come before one, and what can excuse one.
        self.chances = self._sieve(self._chances(), self.when or self.broken_if, "chance")
        needs = (("if_earlier", self.if_earlier), ("since", self.since))
        self.needed = [self._sieve(self.part(name), test, "needed") for name, test in needs if test]
        excuses = zip(self.part("unless_earlier"), self.unless_earlier, strict=True)
        self.excusing = [self._sieve([match], test, "excuse") for match, test in excuses]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Predicate) and self.data == other.data

    def __repr__(self) -> str:
        return f"Predicate({self.data})"

    def values(self, key: str) -> list[Any]:
        return [value for match in self._matches for value in match.get(key, ())]

    def subjects(self) -> set[str] | None:
        """All that can matter to it; None if anything can."""
        found: set[str] = set()
        for sieve in (self.chances, *self.needed, *self.excusing):
            if sieve.subjects is None:
                return None
            found |= sieve.subjects
        return found - {"said"}

    def triggers(self) -> dict[str, Any]:
        """What a hook must see for this predicate, as plain JSON."""
        every, subjects = self.subjects() is None, self.subjects() or set()
        tools = ["*"] if every or "tool" in subjects else ["Skill", "activate_skill"] if "skill" in self.keys else []
        return {
            "tools": tools,
            "end": "end" in subjects or (every and "end" in self.keys),
            "prompts": not self.keys.isdisjoint(("said", "skill")),
        }

    def part(self, name: str) -> list[Match]:
        return listed(self.data.get(name))

    def _chances(self) -> list[Match]:
        return self.part("when" if self.has_when else "broken_if")

    def _sieve(self, matches: list[Match], test: Test | None, role: str) -> Sieve:
        found = [{"said"} if role != "chance" and is_message(match) else self._subjects(match) for match in matches]
        subjects = {subject for each in found for subject in each} if all(found) else None
        needs_context = any("said" in match or "judge" in match for match in _within(matches))
        return Sieve(f"{role} {'tool' in self.keys} {matches}", subjects, None if needs_context else test)

    def _subjects(self, match: Match) -> set[str]:
        if "run" in match:
            names = {run.program or run.via[0] for run in map(Run, match["run"])}
            is_plain = all(name.replace("-", "").replace(".", "").replace("_", "").isalnum() for name in names)
            is_wrapper = not names.isdisjoint({*SHELLS, *WRAPPERS, "eval"})
            return {"run $", *(f"run {name}" for name in names)} if is_plain and not is_wrapper else {"run"}
        for key, kind in _KINDS.items():
            if match.get(key, False) is not False:
                return {kind}
        if "tool" in match or "match" in match or ("text" in match and "tool" in self.keys):
            return {"run", "write", "delete", "tool"}
        return {"run", "write"} if "text" in match else set()


def from_match(match: str) -> Predicate:
    """What `apply --match` watches for."""
    return parse({"broken_if": {"match": match}})


def parse(data: Any, checked: bool = False) -> Predicate:
    """With `checked`, the data has been through here before, and its patterns are compiled only when needed."""
    if not isinstance(data, dict) or not data:
        raise BadPredicate("", f"A predicate is a mapping with some of these keys: {', '.join(PARTS)}.")
    _refuse_unknown(data, PARTS, "")
    checker = _Checker(checked)
    clean = {part: checker.matches(data[part], part) for part in PARTS if part in data}
    if clean.keys().isdisjoint(("when", "broken_if")):
        raise BadPredicate("when", "give `when` or `broken_if`, or else every action would break the rule")
    return Predicate(clean)


def _refuse_unknown(data: dict[Any, Any], known: tuple[str, ...], where: str) -> None:
    for key in data:
        if key not in known:
            from difflib import get_close_matches

            near = get_close_matches(str(key), known, 1)
            hint = f"did you mean `{near[0]}`?" if near else f"the keys here are {', '.join(known)}"
            if not where and key in KEYS:
                hint = "it belongs under a part, such as `when` or `broken_if`"
            raise BadPredicate(f"{where}.{key}".lstrip(".")[:200], f"unknown key; {hint}")


class _Checker:
    def __init__(self, checked: bool) -> None:
        self.checked = checked
        self.left = MOST_VALUES

    def matches(self, value: Any, where: str) -> Match | list[Match]:
        if where.count(".") > _DEEPEST:
            raise BadPredicate(where, "is nested too deeply")
        if not isinstance(value, list) or not value:
            return self.match(value, where)
        matches = [self.match(each, f"{where}[{number}]") for number, each in enumerate(value)]
        return matches if len(matches) > 1 else matches[0]

    def match(self, value: Any, where: str) -> Match:
        if not isinstance(value, dict) or not value:
            raise BadPredicate(where, "must be a match with at least one key, such as {run: git commit}")
        _refuse_unknown(value, KEYS, where)
        clean = {key: self.value(key, value[key], f"{where}.{key}") for key in KEYS if key in value}
        kinds = {_KINDS[key]: key for key in clean if key in _KINDS and clean[key] is not False}
        if len(kinds) > 1:
            first, second = list(kinds.values())[:2]
            raise BadPredicate(f"{where}.{second}", f"no action is both `{first}` and `{second}`; list two matches")
        return clean

    def value(self, key: str, value: Any, where: str) -> Any:
        self.left -= len(value) if isinstance(value, list) else 1
        if self.left < 0:
            raise BadPredicate(where, f"a predicate may hold at most {MOST_VALUES} values")
        if key == "not":
            return self.matches(value, where)
        if key == "end":
            if not isinstance(value, bool):
                raise BadPredicate(where, "must be true or false")
            return value
        if key == "lines_over":
            digits = str(value).strip().removesuffix(".0") if isinstance(value, int | float | str) else ""
            if not digits.isdecimal() or len(digits) > 9:
                raise BadPredicate(where, "must be a whole number of lines")
            return int(digits)
        if key == "judge" and not where.startswith("broken_if"):
            raise BadPredicate(where, "is allowed only in `broken_if`")
        texts = value if isinstance(value, list) else [value]
        if not texts or not all(isinstance(text, str) and text.strip() for text in texts):
            raise BadPredicate(where, "must be a text that is not empty, or a list of them; put numbers in quotes")
        for text in () if self.checked else texts:
            try:
                _check_text(key, text)
            except ValueError as problem:
                raise BadPredicate(where, f"{text[:60]!r}: {problem}") from None
        return [text if key in ("text", "said") else " ".join(text.split()) for text in texts]


def _check_text(key: str, text: str) -> None:
    if len(text) > LONGEST_VALUE:
        raise ValueError(f"longer than {LONGEST_VALUE} characters")
    if "\0" in text or "\x1b" in text or text.encode("utf-8", "replace").decode() != text:
        raise ValueError("holds a control character")
    if key in ("text", "said"):
        try:
            Pattern(text).compile()
        except ValueError as problem:
            raise ValueError(f"not an RE2 pattern ({problem})") from None
    elif key in _GLOBS:
        alternatives(text)
    elif key == "run":
        found = commands(text)
        if len(found) != 1 or found[0].writes:
            raise ValueError("must be the first words of one command; list several commands apart")
        if text.lstrip().startswith("-"):
            raise ValueError("must start with a program; to find a flag in any command, use `text`")
