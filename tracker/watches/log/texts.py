"""The text that agents wrote to files. It is kept in the data folder, so that no shared database holds any."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from correctionloop import home

FOLDER = "written"
# The conversation's key, and a digest of the content.
NAME = re.compile(r"[0-9a-f]{40}-[0-9a-f]{16}")


def name_for(conversation_key: str, texts: bytes) -> str:
    return f"{conversation_key}-{hashlib.sha256(texts).hexdigest()[:16]}"


def save(name: str, texts: bytes) -> None:
    (home.private_folder(FOLDER) / name).write_bytes(texts)


def load(name: str) -> bytes:
    """Empty on any machine but the one that captured it."""
    try:
        return (home.data_folder() / FOLDER / name).read_bytes() if NAME.fullmatch(name) else b""
    except OSError:
        return b""


def files() -> Iterator[Path]:
    return (path for path in (home.data_folder() / FOLDER).glob("*") if NAME.fullmatch(path.name))
