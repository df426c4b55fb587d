"""The backup file: a zip of a manifest, the rows as a SQLite file, the copies that undo needs, and what agents wrote.

Every later release must read what this one writes.
"""

import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from correctionloop import home
from tracker.lib.errors import BadInput
from tracker.storage.files import private_draft

FORMAT = 1
MANIFEST, DATABASE = "correctionloop-backup.json", "database.sqlite3"
MANIFEST_LIMIT = 2**20
# No other name is ever unpacked, so a crafted file cannot write outside the folder.
_LOCAL_FILE = re.compile(r"undo/\d+-\w+/\w[\w.]*|written/[0-9a-f]{40}-[0-9a-f]{16}", re.ASCII)


class Manifest(msgspec.Struct):
    format: int
    version: str
    made_at: datetime
    machine: str
    settings: dict[str, Any]


def write(target: Path, manifest: Manifest, database: Path) -> None:
    folder = home.data_folder()
    with (
        private_draft(target) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        archive.writestr(MANIFEST, msgspec.json.encode(manifest))
        archive.write(database, DATABASE)
        for path in sorted([*folder.glob("undo/*/*"), *folder.glob("written/*")]):
            if _LOCAL_FILE.fullmatch(name := path.relative_to(folder).as_posix()):
                # An undo that ends just now takes its copy away.
                with suppress(FileNotFoundError):
                    archive.write(path, name)


def is_backup(path: Path) -> bool:
    with suppress(BadInput), _opened(path) as archive:
        return MANIFEST in archive.namelist()
    return False


def unpack(path: Path, folder: Path) -> Manifest:
    """Unpacking checks each part against its checksum."""
    with _opened(path) as archive:
        with archive.open(MANIFEST) as file:
            raw = file.read(MANIFEST_LIMIT)
        if msgspec.json.decode(raw)["format"] > FORMAT:
            raise BadInput(f"{path} was made by a newer Correction Loop. Upgrade, then restore it.")
        manifest = msgspec.json.decode(raw, type=Manifest)
        if not re.fullmatch(r"\w{1,32}", manifest.machine, re.ASCII):
            raise ValueError("its machine id is not one")
        parts = [archive.getinfo(name) for name in (DATABASE, *filter(_LOCAL_FILE.fullmatch, archive.namelist()))]
        if (size := sum(part.file_size for part in parts)) > shutil.disk_usage(folder).free:
            raise BadInput(f"{path} unpacks to {size / 1e6:,.0f} MB, more than is free in {folder.parent}.")
        archive.extractall(folder, parts)
    return manifest


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    damage = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (*damage, msgspec.MsgspecError) as error:
        raise BadInput(f"{path} is damaged, or is not a Correction Loop backup ({error}).") from error
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror or error}.") from error
