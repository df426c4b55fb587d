"""The one filter between this program and a terminal."""

from collections.abc import Iterable
from typing import Any, TextIO

from tracker.lib.text import printable


class Printable:
    """A text stream that lets no control character through."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        return self._stream.write(printable(text))

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
