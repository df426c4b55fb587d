"""A file that was moved or deleted. One that is merely absent proves nothing: a sparse checkout lacks most."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from tracker.rules.facts.claims import Claim, Spoken
from tracker.rules.facts.repository import Repository
from tracker.rules.tree import exists

_PATH = re.compile(
    r"(?<![\w./~$*{}<>:\\-])(?:\./)?((?:[\w.-]+/)+(?:[\w.-]*\w)?|(?<=[`(])[\w-]+\.\w{1,5}(?=[`)]))(?![\w/*{<$-])"
)
_TO_BE_MADE = re.compile(r"\b(?:creat|writ|generat|sav|output|mkdir|touch|add|cop[yi]|scaffold)\w*\b[^.]*$", re.I)
_MAY_BE_ABSENT = re.compile(r"\bif\b.*\b(?:exists?|present)\b|\boptional\b|\bno longer\b|\bwas (?:re)?moved\b", re.I)
# Every folder may have one of these, so another of that name is not the same file.
_COMMON = re.compile(r"[A-Z_]+\.md|(?:index|main|mod|types|utils|config|settings|package|tsconfig|__init__)\.\w+|\..*")


def wrong_paths(spoken: Spoken, repository: Repository) -> Iterator[Claim]:
    for found in _PATH.finditer(spoken.text):
        written = found[1]
        if not repository.has_known(written.rstrip("/").rpartition("/")[2]):
            continue
        places = {base: Path(os.path.normpath(base / written)) for base in (repository.root, spoken.folder)}
        if any(map(exists, places.values())) or not spoken.vouches_for(found.start()):
            continue
        if _TO_BE_MADE.search(spoken.text[: found.start()]) or _MAY_BE_ABSENT.search(spoken.text):
            continue
        # `models/user.py` may be short for `app/models/user.py`.
        if repository.ending_in(written, within=repository.root) and not any(map(repository.renamed, places.values())):
            continue
        for base, path in places.items():
            if (claim := _fate(path, base, found, repository)) and not repository.ignored([path]):
                yield claim
                break


def _fate(path: Path, base: Path, found: re.Match[str], repository: Repository) -> Claim | None:
    written, moved = found[1], repository.renamed(path)
    namesakes = repository.by_name.get(path.name, [])
    if not moved and len(namesakes) == 1 and path.suffix and "/" in written and not _COMMON.fullmatch(path.name):
        moved = namesakes[0]
    if moved:
        truth = Path(os.path.relpath(moved, base)).as_posix() + ("/" if written.endswith("/") else "")
        return Claim(written, truth, f"`{written}` is now `{truth}`.", found.span(1), truth)
    return Claim(written, "", f"`{written}` was deleted.", found.span(1)) if repository.once_held(path) else None
