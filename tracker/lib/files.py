"""The one way to write a file whole or not at all.

Agents wait for hooks that use this, so it imports only `os`.
"""

# ruff: noqa: PTH105, PTH108, PTH120, PTH123, SIM105

import os


class Replacing:
    """`with` gives the name of an empty file beside `target`, which becomes `target` if the block ends well.

    The file is this user's alone unless `mode` says otherwise. A caller that holds a lock can name the `draft`, to find
    what a killed process left. `durable=False` does not wait for the disk.
    """

    def __init__(
        self, target: "str | os.PathLike[str]", *, mode: int = 0o600, draft: str = "", durable: bool = True
    ) -> None:
        self._target, self._mode, self._durable = os.fspath(target), mode, durable
        self._draft = draft or f"{self._target}.{os.urandom(4).hex()}.partial"

    def __enter__(self) -> str:
        self._discard()
        os.close(os.open(self._draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, self._mode))
        return self._draft

    def __exit__(self, error_type: object, *error: object) -> None:
        try:
            if error_type is None:
                self._commit()
        finally:
            self._discard()

    def _commit(self) -> None:
        if self._durable:
            with open(self._draft, "rb+") as file:
                os.fsync(file.fileno())
        os.replace(self._draft, self._target)
        if self._durable:
            _sync_folder(os.path.dirname(self._target) or ".")

    def _discard(self) -> None:
        try:
            os.unlink(self._draft)
        except FileNotFoundError:
            pass


def write_private(target: "str | os.PathLike[str]", content: bytes, *, durable: bool = True) -> None:
    with Replacing(target, durable=durable) as draft, open(draft, "wb") as file:
        file.write(content)


def _sync_folder(folder: str) -> None:
    """Makes the rename outlast a power cut, where the system allows it."""
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    except OSError:
        pass
