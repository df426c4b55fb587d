"""Files that stand for others: links and `@` imports."""

import os
import re
from pathlib import Path

from tracker.lib.markdown import without_code
from tracker.skillfiles.parse import text_if_readable
from tracker.skillfiles.walk import is_file

_LONGEST_LINK = 1024
_MOST_LINKS = 8
_BARE_PATH = re.compile(r"[^\s@#<>*|\0][^\n<>*|\0]*")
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
    return path.parent / text if _BARE_PATH.fullmatch(text) and is_file(path.parent / text) else None


def imported_files(path: Path) -> list[Path]:
    """The files that `@path` lines pull in. Those in code and comments are not imports."""
    text = text_if_readable(path)
    names = _IMPORT.findall(_NOT_PROSE.sub(" ", without_code(text))) if "@" in text else []
    targets = (_target(name.replace("\\ ", " "), path) for name in names)
    return [target for target in dict.fromkeys(targets) if is_file(target)]


def only_imports(path: Path) -> Path | None:
    """The one file that `path` imports, if it says nothing of its own."""
    lines = [line for line in _NOT_PROSE.sub(" ", text_if_readable(path)).split("\n") if not line.startswith("#")]
    imports = imported_files(path)
    own_words = _IMPORT.sub(" ", "\n".join(lines)).split()
    # Room for `See @AGENTS.md for the rules.`
    return imports[0] if len(imports) == 1 and len(own_words) <= 12 and len(_filled(lines)) == 1 else None


def _filled(lines: list[str]) -> list[str]:
    return [line for line in lines if line.strip()]


def _target(name: str, importer: Path) -> Path:
    return Path(os.path.normpath(Path.home() / name[2:] if name.startswith("~/") else importer.parent / name))
