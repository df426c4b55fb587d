"""Which commands a person has allowed on this machine.

Approvals are files in the data folder, so no row of a shared database, import or model reply can grant one.
"""

import hashlib
import json
from pathlib import Path

from correctionloop import home

FOLDER = "approved-guards"


def approve(command: str, folder: Path) -> None:
    home.private_folder(FOLDER)
    _file(command, folder).write_text(_wording(command, folder), encoding="ascii")


def revoke(command: str, folder: Path) -> None:
    _file(command, folder).unlink(missing_ok=True)


def is_approved(command: str, folder: Path) -> bool:
    return _file(command, folder).is_file()


def _wording(command: str, folder: Path) -> str:
    return json.dumps({"command": command, "folder": str(folder.resolve())})


def _file(command: str, folder: Path) -> Path:
    return home.data_folder() / FOLDER / f"{hashlib.sha256(_wording(command, folder).encode()).hexdigest()}.json"
