"""The fitted numbers that ship with the package. `python -m training` writes them."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import Any

SHIPPED = Path(__file__).parent / "fitted"


def load(name: str, folder: Path | None = None) -> Any:
    return _read(name, folder or SHIPPED)


@cache
def _read(name: str, folder: Path) -> Any:
    return json.loads(gzip.decompress((folder / f"{name}.json.gz").read_bytes()))


def save(name: str, value: Any, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    content = json.dumps(value, sort_keys=True, ensure_ascii=False).encode()
    (folder / f"{name}.json.gz").write_bytes(gzip.compress(content, mtime=0))
    _read.cache_clear()
