"""What a call must hold to matter to a predicate. It is worked out at GO, so that the hook can leave at a glance."""

from typing import Any

from correctionloop.live.events import words_in
from tracker.actions.effects import PROGRAMS
from tracker.predicates import Predicate
from tracker.predicates.commands import Run
from tracker.predicates.globs import PathGlob, alternatives
from tracker.predicates.matching import is_message

_LOOKING_BACK = ("if_earlier", "unless_earlier", "since")
_CHANGES_A_FILE = [[">"], ["git", "rm"], ["git", "mv"], *([program] for program in sorted(PROGRAMS - {"git"}))]


def triggers_of(predicate: Predicate) -> dict[str, Any]:
    """A command matters if it holds all the words of one of `commands`, a file by a folder and ending in `files`."""
    broad = predicate.triggers()
    parts = [part for part in predicate.data if part != "broken_if" or not predicate.has_when]
    matches = [
        match for part in parts for match in predicate.part(part) if not (part in _LOOKING_BACK and is_message(match))
    ]
    commands: list[list[str]] = [["SKILL.md"]] * ("skill" in predicate.keys)
    # Behind a variable may be the very command that excuses.
    commands += [["$"]] * bool(predicate.unless_earlier)
    files: list[list[str]] = []
    for match in matches:
        if "run" in match:
            commands += map(_words_of, match["run"])
        elif globs := match.get("write") or match.get("delete"):
            commands += _CHANGES_A_FILE
            named = [PathGlob(glob) for source in globs for glob in alternatives(source)]
            files += [[glob.folder.lstrip("~"), glob.ending] for glob in named]
        elif match.get("end") is not True:
            commands, files = [[]], [["", ""]]
    if "commits" in predicate.keys or predicate.subjects() is None:
        commands, files = [[]], [["", ""]]
    return {"commands": commands, "files": files, "tools": broad["tools"]}


def _words_of(source: str) -> list[str]:
    run = Run(source)
    return [word for word in (run.program, *run.operands) if words_in(word) == {word} and set(word).isdisjoint("*?[")]
