"""Copies outside the database's rows: erased where they are ours to erase, and otherwise named."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.db import connection

from correctionloop import home
from tracker.lib.eraser import Eraser
from tracker.lib.text import decode
from tracker.models import SkillCopy
from tracker.storage import sqlite

# In the data folder. Undo must put back exact bytes, and an export is the user's to keep.
OUR_OUTPUT = ("briefing.md", "*.log*", "logs/*", "reports/**/*")
KEPT_FILES = ("undo/*/before*", "exports/**/*", "approved-guards/*")


def in_files(eraser: Eraser, *, erase: bool) -> list[str]:
    """Returns where the text may still be."""
    folder = home.data_folder()
    output = _holding((path for pattern in OUR_OUTPUT for path in folder.glob(pattern)), eraser)
    for path in output if erase else []:
        # In place, because a running job may have its log open.
        path.write_text(eraser.erase(decode(path.read_bytes())), encoding="utf-8")
    skills = [Path(name) for name in SkillCopy.objects.filter(machine=home.machine_id()).values_list("path", flat=True)]
    postmortems = [path for skill in skills for path in skill.parent.glob("references/*.md")]
    kept = [path for pattern in KEPT_FILES for path in folder.glob(pattern)]
    places = [f"The file {path}." for path in _holding([*skills, *postmortems, *kept], eraser)]
    places += [f"The backup {path}." for path in (*sqlite.copies_beside(), *sorted(folder.glob("backups/*")))]
    if connection.vendor != "sqlite":
        places.append("The database server's own logs, backups and unreclaimed pages, and files on other machines.")
    return [*places, "The agent's transcripts, backups and exports made earlier, and whatever a model was sent."]


def _holding(paths: Iterable[Path], eraser: Eraser) -> list[Path]:
    found = []
    for path in dict.fromkeys(paths):
        with suppress(OSError):
            if path.is_file() and eraser.finds(decode(path.read_bytes())):
                found.append(path)
    return found
