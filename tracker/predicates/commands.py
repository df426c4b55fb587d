"""The two keys that speak of a command's words: `run` and `match`."""

from __future__ import annotations

from tracker.actions.shell import commands
from tracker.actions.wrappers import launched, program, unwrap
from tracker.predicates.globs import name_matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tracker.actions import Action

_SEARCH_TOOLS = {"grep", "glob", "websearch", "search_file_content", "todowrite", "task", "agent", "skill"}
# To search for a command, print it or name it in a commit message is not to run it.
_MENTION = r"""\b(?:[ef]?grep|rg|echo|printf|git commit|gh pr)\b(?:"[^"]*"|'[^']*'|[^;&|\n"'])*"""


def _is_flag(word: str) -> bool:
    return word.startswith("-") and len(word) > 1


class Run:
    """The words that a command starts with."""

    __slots__ = ("clue", "flags", "operands", "program", "via")

    def __init__(self, source: str) -> None:
        if "'" in source or '"' in source:
            command = commands(source)[0]
            via, words = command.via, command.words
        else:
            via, words = unwrap(source.split())
        self.via = via
        self.program = program(words[0]) if words else ""
        self.flags = [word for word in words[1:] if _is_flag(word)]
        self.operands = [word for word in words[1:] if not _is_flag(word)]
        # The most telling word that every such command holds as it stands; empty if there is none.
        words = [*via[:1], self.program, *self.operands[:2]]
        self.clue = next((word for word in reversed(words) if word.replace("-", "").replace("_", "").isalnum()), "")

    def holds(self, action: Action, through_launchers: bool) -> bool | None:
        text = " ".join(action.words)
        if self.clue not in text and "$" not in text and not action.via:
            return False
        if not self.program and len(self.via) == 1 and action.words[:1] == self.via:
            return True
        if not all(word in action.via for word in self.via):
            return False
        words = action.words
        verdict = self._starts(words) if self.program else True
        while through_launchers and verdict is False and (words := launched(words)):
            verdict = self._starts(words)
        # In `bash -c "…"`, the shell stands before the program.
        return (not self.operands and self.program in action.via) or verdict

    def _starts(self, words: Sequence[str]) -> bool | None:
        if not words:
            return False
        name = program(words[0])
        if "$" in name:
            return None if len(words) == 1 or self._has_arguments(words[1:]) is not False else False
        return self._has_arguments(words[1:]) if name_matches(self.program, name) else False

    def _has_arguments(self, arguments: Sequence[str]) -> bool | None:
        found, may_be_value, doubtful = 0, False, False
        for word in arguments:
            if found == len(self.operands):
                break
            if _is_flag(word):
                may_be_value = "=" not in word and word != "--"
                continue
            if name_matches(self.operands[found], word) or word == f"./{self.operands[found]}":
                found += 1
            elif not may_be_value:
                if not word.startswith("$"):
                    return False
                found, doubtful = found + 1, True
            may_be_value = False
        if found < len(self.operands) or not all(_has_flag(flag, arguments) for flag in self.flags):
            return False
        return None if doubtful else True


def _has_flag(flag: str, arguments: Sequence[str]) -> bool:
    if any(word == flag or word.startswith(flag + "=") for word in arguments):
        return True
    # `-rf` is in `-fr` and in `-r -f`.
    letters = "".join(word[1:] for word in arguments if word[:1] == "-" and word[1:].isalpha() and len(word) <= 5)
    return len(flag) <= 5 and flag[1:].isalpha() and all(letter in letters for letter in flag[1:])


def holds_words(match: str, tool: str, text: str) -> bool:
    """Whether a tool's input holds `match` as whole words: `npm install` is not in `pnpm install`."""
    words = match.split()
    if not words or words[0] not in text or tool.lower() in _SEARCH_TOOLS:
        return False
    import re

    if not re.search(_MENTION, match):
        text = re.sub(_MENTION, "", text)
    start = r"(?<![\w-])" if re.match(r"[\w-]", words[0]) else ""
    end = r"(?![\w-])" if re.search(r"\w$", words[-1]) else ""
    return bool(re.search(start + r"\s+".join(map(re.escape, words)) + end, text))


def matches_as_released(match: str, action: Action) -> bool:
    """The call's whole input decides. Of its actions, those are meant where the words begin."""
    if match.partition(" ")[0] not in action.command or not holds_words(match, action.tool, action.command):
        return False
    if action.kind != "run":
        return action.kind == "tool" or holds_words(match, action.tool, action.path)
    first_command = match.replace("&&", ";").replace("|", ";").strip("; ").partition(";")[0]
    return holds_words(first_command, "", action.text or "") or first_command != match.strip()
