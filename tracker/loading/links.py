"""Files that stand for others: links and `@` imports."""

import os
import re
from pathlib import Path

from tracker.lib.markdown import without_code
from tracker.skillfiles.parse import text_if_readable
from tracker.skillfiles.walk import is_file

_LONGEST_LINK = 1024
_MOST_LINKS = 8
_BARE_PATH = re.compile(r"[^\s@#<>*|\0][^\n<>*|\0]*(?:\.mdc?|\.markdown|\.txt|rules)\n?", re.IGNORECASE)
_IMPORT = re.compile(r"(?<!\S)@((?:\\ |[^\s#])+)")
_NOT_PROSE = re.compile(r"`[^`\n]*`|<!--.*?-->", re.DOTALL)


def real_file(path: Path) -> Path:
    """The file that holds the text: past symlinks, and links that git checked out as plain files."""
    for _ in range(_MOST_LINKS):
        path = Path(os.path.realpath(path))
        if (target := flattened_link(path)) is None:
            break
        path = target
    return path


def flattened_link(path: Path) -> Path | None:
    """Where `path` leads, if it is a link that `core.symlinks=false` made a file holding only its target's name."""
    if not is_file(path) or path.stat().st_size > _LONGEST_LINK:
        return None
    text = text_if_readable(path)
    target = _target(text.strip(), path)
    return target if _BARE_PATH.fullmatch(text) and target != path and is_file(target) else None


def imported_files(path: Path) -> list[Path]:
    """The files that `@path` lines pull in. Those in code and comments are not imports."""
    text = text_if_readable(path)
    names = _IMPORT.findall(_NOT_PROSE.sub(" ", without_code(text))) if "@" in text else []
    targets = (_target(name.replace("\\ ", " "), path) for name in names)
    return [target for target in dict.fromkeys(targets) if is_file(target)]


def stands_for(path: Path, within: Path) -> Path:
    """The file whose rules `path` passes on, if it has none of its own; else `path`. Never one outside `within`."""
    for _ in range(_MOST_LINKS):
        target = flattened_link(path) or _only_import(path)
        if target is None or not target.resolve().is_relative_to(within.resolve()):
            break
        path = target
    return path


def _only_import(path: Path) -> Path | None:
    text = _NOT_PROSE.sub(" ", text_if_readable(path))
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    # Room for `See @AGENTS.md for the rules.`
    imports = imported_files(path) if len(lines) == 1 and len(lines[0].split()) <= 12 else []
    is_rules = len(imports) == 1 and imports[0].suffix == ".md" and imports[0].stem.lower() != "readme"
    return imports[0] if is_rules else None


def _target(name: str, importer: Path) -> Path:
    return Path(os.path.normpath(Path.home() / name[2:] if name.startswith("~/") else importer.parent / name))
