"""A predicate from a reality correction: a command that failed, and the way that then worked."""

import re
from collections.abc import Iterator

from tracker.actions.shell import Command, commands
from tracker.actions.wrappers import is_assignment, launched, program
from tracker.predicates.language import Predicate, parse
from tracker.predicates.plain.forms import Data, breaks, instead_of

_BYSTANDERS = frozenset({"cd", "echo", "printf", "head", "tail", "cat", "wc", "sort", "tee", "true", "sleep", "pwd"})
_SUBCOMMAND = re.compile(r"[a-z][a-z:_-]*")
_FLAG = re.compile(r"--?[A-Za-z][\w-]*(?==|$)")
# After these comes a further part of the command's name; after any other word, its arguments.
_GROUPS = frozenset({"run", "exec", "pr", "issue", "repo", "release", "compose", "pip", "mod", "tool", "db", "x"})
_NO_SUBCOMMANDS = frozenset(
    "grep rg sed awk find ls rm cp mv stat date base64 readlink pytest jest tsc node python python3 curl jq tar".split()  # noqa: SIM905
)


def from_recovery(failed: str, worked: str) -> Predicate | None:
    """The first that catches the failed command and lets the working one pass."""
    drafts = _drafts(_steps(failed), _steps(worked))
    return next((parse(data) for data in drafts if breaks(data, failed) and not breaks(data, worked)), None)


def _steps(script: str) -> list[Command]:
    found = [command for command in commands(script) if command.words and "$" not in command.words[0]]
    acting = [
        each for each in found if each.words[0] not in _BYSTANDERS and (each is found[0] or each.words[0] != "grep")
    ]
    return acting or found


def _name(words: list[str]) -> str:
    """The program and its subcommands."""
    if inner := list(launched(words)):
        opening = words[: 1 if words[0] in ("npx", "bunx", "uvx", "dotenv") else 2]
        return " ".join([program(opening[0]), *opening[1:], _name(inner)])
    name = [program(words[0])]
    for before, word in zip(words, () if name[0] in _NO_SUBCOMMANDS else words[1:], strict=False):
        if _SUBCOMMAND.fullmatch(word) and not before.startswith("-"):
            name.append(word)
            if word not in _GROUPS:
                break
        elif not word.startswith("-") and not before.startswith("-"):
            break
        elif word == words[-1] and name[-1] in _GROUPS and _SUBCOMMAND.fullmatch(word):
            name.append(word)
    return " ".join(name)


def _flags(command: Command, without: Command) -> list[str]:
    return [found[0] for word in command.words if word not in without.words and (found := _FLAG.match(word))]


def _drafts(failed: list[Command], worked: list[Command]) -> Iterator[Data]:
    def differs(command: Command, others: list[Command]) -> bool:
        return all((command.via, command.words) != (other.via, other.words) for other in others)

    added = [command for command in worked if differs(command, failed)]
    dropped = [command for command in failed if differs(command, worked)]
    for wrong in dropped if added else ():
        yield from _replacements(wrong, max(added, key=lambda each: len(set(each.words) & set(wrong.words))))
    if added and not dropped:
        # Something was done first that cleared the way.
        for step in worked[worked.index(added[0]) :]:
            if step not in added:
                first = " ".join(added[0].words[:2]) if added[0].words[0] in ("source", ".") else _name(added[0].words)
                yield {"when": {"run": _name(step.words)}, "unless_earlier": {"run": first}}


def _replacements(wrong: Command, right: Command) -> Iterator[Data]:
    name, right_name = _name(wrong.words), _name(right.words)
    same_program = program(wrong.words[0]) == program(right.words[0])
    if same_program and (flags := _flags(wrong, without=right)):
        bad = f"{name} {flags[0]}"
        yield (
            {"when": {"run": name}, "broken_if": {"run": bad}}
            if name == right_name
            else instead_of([right_name], [bad])
        )
    if name != right_name:
        yield instead_of([right_name], [name])
    before = [word for word in right.via if word not in wrong.via and (is_assignment(word) or word == "sudo")]
    if before and " " not in before[0]:
        yield {"when": {"run": name}, "broken_if": {"not": {"run": f"{before[0]} {name}"}}}
    if flags := _flags(right, without=wrong):
        yield {"when": {"run": name}, "broken_if": {"not": {"run": f"{name} {flags[0]}"}}}
    if same_program and wrong.words[0] != right.words[0]:
        # The same program, by another path.
        yield {"when": {"run": name}, "broken_if": {"not": {"text": re.escape(right.words[0])}}}
    if wrong.via and not right.via and " " not in wrong.via[0]:
        yield {"when": {"run": name}, "broken_if": {"run": f"{wrong.via[0]} {name}"}}
    # Only an argument differs: that very command is the mistake.
    if all(re.fullmatch(r"[\w./:@=-]+", word) for word in wrong.words) and len(wrong.words) < 8:
        yield instead_of([right_name], [" ".join(wrong.words)]) | {"broken_if": {"run": " ".join(wrong.words)}}
