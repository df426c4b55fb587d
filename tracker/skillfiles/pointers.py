"""Files that hold no rules of their own: a command that only calls a skill, a skill that only points at a file."""

import re
from pathlib import Path

SHORT = 600
_OTHER_WORDS_ALLOWED = 2
_CALL = re.compile(
    r"skills/([\w.-]+)/SKILL\.md"
    r"|\bSkill\((?:skill\s*[=:]\s*)?[\"']?([\w:.-]+)"
    r"|\bskill(?: named| called|:)? +[`\"'*]+[/$]?([\w:.-]*\w)"
    r"|(?<![\w:.-])([\w:.-]+)[`\"'*]* +skill\b(?! +[`\"'*])"
    r"|(?<![\w/.~}])[/$]([a-z][\w:-]*)(?![\w/])"
)
_CALLING_WORDS = re.compile(
    r"a|an|and|any|apply|args|arguments|as|at|call|exactly|execute|follow|following|for|from|given|here|in|input|"
    r"instructions|invoke|it|its|load|now|on|pass|passing|please|presented|provided|read|request|run|s|skill|the|then|"
    r"these|this|to|tool|use|user|using|with|written|you|your|\d+"
)
_MARKDOWN_FILE = re.compile(r"(?<![\w/:.}-])(?:\$\{CLAUDE_SKILL_DIR\}/)?([\w.][\w./-]*\.md)\b")


def skills_called(body: str) -> list[str]:
    """The names that a command might be calling, if calling a skill is all that it does."""
    if len(body) > SHORT:
        return []
    prose = "\n".join(line for line in body.split("\n") if not line.startswith("#"))
    names = [match[match.lastindex or 0] for match in _CALL.finditer(prose)]
    names = [name for name in dict.fromkeys(names) if not _CALLING_WORDS.fullmatch(name.lower())]
    rest = _CALL.sub(" ", _MARKDOWN_FILE.sub(lambda path: " " if "SKILL" in path[1] else "some other file", prose))
    others = [word for word in re.findall(r"[^\W_]+", rest.lower()) if not _CALLING_WORDS.fullmatch(word)]
    return names if len(others) <= _OTHER_WORDS_ALLOWED else []


def delegated_files(body: str, path: Path, root: Path) -> list[Path]:
    """The Markdown files inside `root` that a short file sends its reader to."""
    if len(body) > SHORT:
        return []
    found = []
    for relative in _MARKDOWN_FILE.findall(body):
        for base in (path.parent, root):
            try:
                target = (base / relative).resolve()
                inside = target.is_relative_to(root.resolve()) or target.is_relative_to(path.resolve().parent)
                if inside and target.is_file() and target != path.resolve():
                    found.append(target)
                    break
            except (OSError, RuntimeError):
                continue
    return list(dict.fromkeys(found))
