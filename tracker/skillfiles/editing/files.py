"""Writes a file whole or not at all, and only inside the skill."""

import contextlib
import os
import shutil
from pathlib import Path, PurePosixPath

from tracker.lib.files import Replacing
from tracker.skillfiles.editing.document import EditRefused


def resolve_inside(main_file: Path, relative: str) -> Path:
    """The real place of the skill's own file (`relative` is empty) or of another file in its folder."""
    if not relative:
        return main_file.resolve()
    parts = PurePosixPath(relative).parts
    folder = main_file.parent.resolve()
    target = folder.joinpath(*parts).resolve()
    if ".." in parts or "\\" in relative or target == folder or not target.is_relative_to(folder):
        raise EditRefused(f"{relative} lies outside the skill's folder, {folder}.")
    return target


def scratch_path(path: Path) -> Path:
    """Always the same name, so that what a killed process left can be found. Callers hold a lock."""
    return path.with_name(f".{path.name}.correctionloop-new")


def write_atomically(path: Path, content: bytes) -> None:
    """Follows symlinks and keeps mode, owner and extended attributes. After an OSError the file is as it was."""
    path = path.resolve()
    scratch, exists = scratch_path(path), path.exists()
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(13, "The file is read-only", str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    with Replacing(path, mode=0o600 if exists else 0o666, draft=str(scratch)):
        scratch.write_bytes(content)
        if exists:
            _copy_attributes(path, scratch)


def _copy_attributes(source: Path, target: Path) -> None:
    status = source.stat()
    with contextlib.suppress(PermissionError, AttributeError):
        os.chown(target, status.st_uid, status.st_gid)
    shutil.copystat(source, target)
    target.touch()
