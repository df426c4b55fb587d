"""The files that a simple command writes or deletes, as far as its words tell."""

from __future__ import annotations

from tracker.actions.git import has_letter, operands
from tracker.actions.tools import PATCH_OPENING, Change, changes_in_patch, line_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tracker.actions.shell import Command

PROGRAMS = frozenset({"rm", "unlink", "trash", "git", "mv", "cp", "tee", "sed", "gsed", "touch", "apply_patch"})


def changes_by(name: str, command: Command) -> list[Change]:
    arguments = command.words[1:]
    changes = [_redirected(name, command, target, appends) for target, appends in command.writes]
    if name == "git" and arguments[:1] in (["rm"], ["mv"]) and "--cached" not in arguments:
        name, arguments = arguments[0], arguments[1:]
    if name in ("rm", "unlink", "trash"):
        whole_folders = has_letter(arguments, "rR") or "--recursive" in arguments
        return changes + [Change(_or_folder(path, whole_folders), deletes=True) for path in operands(arguments)]
    if name in ("mv", "cp") and len(paths := operands(arguments)) > 1:
        *sources, target = paths
        into_folder = len(sources) > 1 or target.endswith(("/", "."))
        for source in sources:
            changes += [Change(source, deletes=True)] if name == "mv" else []
            changes.append(Change(f"{target}/{source.rpartition('/')[2]}" if into_folder else target))
    elif name == "tee":
        appends = has_letter(arguments, "a") or "--append" in arguments
        targets = [path for path in operands(arguments) if not path.startswith("/dev/")]
        changes += [_redirected(name, command, target, appends) for target in targets]
    elif name in ("sed", "gsed") and any(word.startswith(("-i", "-Ei", "--in-place")) for word in arguments):
        paths = operands(arguments, "ef")[0 if has_letter(arguments, "ef") else 1 :]
        changes += [Change(path, None) for path in paths]
    elif name == "touch":
        changes += [Change(path, growth=0) for path in operands(arguments, "tdr")]
    elif name == "apply_patch" and PATCH_OPENING in command.text:
        changes += changes_in_patch(command.body or command.text)
    return changes


def _or_folder(path: str, may_be_folder: bool) -> str:
    return path.rstrip("/") + "/" if may_be_folder and "." not in path.rpartition("/")[2][1:] else path


def _redirected(name: str, command: Command, target: str, appends: bool) -> Change:
    if command.body is not None and name in ("cat", "tee"):
        return Change(target, command.body, whole=not appends, growth=line_count(command.body))
    if name in ("echo", "printf", ":"):
        return Change(target, " ".join(operands(command.words[1:])))
    return Change(target, None)
