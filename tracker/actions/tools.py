"""What each client calls its tools and their arguments."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# By Claude Code's name, which a predicate can use for every client.
_NAMES = {
    "Bash": "bash shell exec_command local_shell shell_command container.exec run_shell_command run_terminal_cmd"
    " run_terminal_command run_in_terminal run_command execute_command terminal powershell",
    "Write": "write write_file write_to_file create create_file",
    "Edit": "edit multiedit notebookedit replace str_replace strreplace search_replace edit_file replace_in_file"
    " str_replace_editor str_replace_based_edit_tool apply_patch applypatch patch",
    "Delete": "delete delete_file",
    "Read": "read read_file read_many_files view",
    "Grep": "grep grep_search search_file_content rg",
    "Glob": "glob",
    "WebFetch": "webfetch web_fetch",
    "WebSearch": "websearch web_search google_web_search",
    "Skill": "skill activate_skill slashcommand",
    "Agent": "agent task spawn_agent invoke_agent delegate_to_agent",
}
_COMMON_NAMES = {name: common for common, names in _NAMES.items() for name in names.split()}
_PATHS = ("file_path", "filePath", "path", "notebook_path", "target_file", "absolute_path")
_MAIN_ARGUMENTS = ("command", "cmd", "file_path", "filePath", "pattern", "path", "url", "query", "skill")
_CONTENTS = ("content", "contents", "file_text")
_NEW_TEXTS = ("new_string", "newString", "new_str", "new_source", "code_edit")
_OLD_TEXTS = ("old_string", "oldString", "old_str")
PATCH_OPENING = "*** Begin Patch"


class Change:
    """One file's part in a call."""

    __slots__ = ("deletes", "growth", "path", "text", "whole")

    def __init__(
        self, path: str, text: str | None = "", *, whole: bool = False, growth: int | None = None, deletes: bool = False
    ) -> None:
        self.path = path
        self.text = text
        # Whether `text` is all of the file; if not, by how many lines the file grows.
        self.whole = whole
        self.growth = growth
        self.deletes = deletes


def common_name(tool: str) -> str:
    return _COMMON_NAMES.get(tool.lower(), tool)


def first_text(arguments: dict[str, Any], names: tuple[str, ...]) -> str | None:
    for name in names:
        if isinstance(value := arguments.get(name), str):
            return value
    return None


def script_of(arguments: dict[str, Any]) -> str:
    command = arguments.get("command") or arguments.get("cmd") or arguments.get("input") or ""
    if not isinstance(command, list):
        return command if isinstance(command, str) else ""
    words = [str(word) for word in command]
    if len(words) == 3 and words[1] in ("-c", "-lc", "-Command"):
        return words[2]
    return " ".join(word if word.isalnum() else "'" + word.replace("'", "'\\''") + "'" for word in words)


def folder_of(arguments: dict[str, Any]) -> str | None:
    return first_text(arguments, ("workdir", "dir_path", "directory", "working_directory", "cwd"))


def summary_of(arguments: dict[str, Any]) -> str:
    """The input of a tool that neither runs nor writes, as the readers of transcripts give it."""
    if list(arguments) == ["input"]:
        return str(arguments["input"])
    if main := first_text(arguments, _MAIN_ARGUMENTS):
        return main
    import json

    return json.dumps(arguments, ensure_ascii=False, default=str)


def changes_of(arguments: dict[str, Any]) -> list[Change]:
    """What a call of a tool that writes does to files."""
    patch = first_text(arguments, ("patchText", "patch", "input", "command"))
    if patch and PATCH_OPENING in patch:
        return changes_in_patch(patch)
    path = first_text(arguments, (*_PATHS, "input"))
    if not path or arguments.get("command") == "view":
        return []
    if (content := first_text(arguments, _CONTENTS)) is not None:
        return [Change(path, content, whole=True)]
    edits = arguments["edits"] if isinstance(arguments.get("edits"), list) else [arguments]
    edits = [edit for edit in edits if isinstance(edit, dict) and first_text(edit, _NEW_TEXTS) is not None]
    if not edits:
        return [Change(path, None)]
    growths = [_growth(edit) for edit in edits]
    text = "\n".join(first_text(edit, _NEW_TEXTS) or "" for edit in edits)
    return [Change(path, text, growth=None if None in growths else sum(filter(None, growths)))]


def _growth(edit: dict[str, Any]) -> int | None:
    if (old := first_text(edit, _OLD_TEXTS)) is None:
        return None
    growth = (first_text(edit, _NEW_TEXTS) or "").count("\n") - old.count("\n")
    everywhere = edit.get("replace_all") or edit.get("replaceAll") or edit.get("allow_multiple")
    return None if growth and everywhere else growth


def changes_in_patch(patch: str) -> list[Change]:
    changes = []
    for section in patch.replace("\r\n", "\n").replace("\n*** Move to: ", "\n>").split("\n*** ")[1:]:
        header, *lines = section.split("\n")
        verb, named, path = header.strip().partition(" File: ")
        if not named:
            continue
        moves = bool(lines) and lines[0].startswith(">")
        if moves or verb == "Delete":
            changes.append(Change(path, deletes=True))
        if verb != "Delete":
            added = [line[1:] + "\n" for line in lines if line.startswith("+")]
            growth = len(added) - sum(line.startswith("-") for line in lines)
            target = lines[0][1:].strip() if moves else path
            changes.append(Change(target, "".join(added), whole=verb == "Add", growth=None if moves else growth))
    return changes


def line_count(text: str) -> int:
    return text.count("\n") + (bool(text) and not text.endswith("\n"))
