"""A list of changes that can be shown, or made."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import decode, sniff_encoding
from tracker.skillfiles.editing.diffs import unified
from tracker.skillfiles.editing.files import write_atomically


@dataclass(frozen=True, slots=True)
class Step:
    # Completes "Would ...".
    summary: str
    make: Callable[[], object]
    diff: str = ""


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    # What the person should know or do afterwards.
    notes: list[str] = field(default_factory=list)


def shown_diff(before: str, after: str, name: str) -> str:
    """Without the secrets that the user's own lines around the change may hold."""
    lines = unified(before or None, after, name.lstrip("/")).splitlines(keepends=True)
    return "".join(line if line.startswith(("+", "@@", "---")) else redact(line) for line in lines)


class TextFile:
    """A file of the user's, read with LF line ends and written back in its own encoding and line ends."""

    def __init__(self, path: Path, *, private: bool = False) -> None:
        """`private` is for a file that we may be the first to make, and in which its program keeps secrets."""
        self.path, self._private = path, private
        try:
            self._raw = self._read()
        except OSError as error:
            raise Refusal(f"{path} cannot be read ({error.strerror}). Nothing was changed.") from error
        self._encoding, self._mark = sniff_encoding((self._raw or b"")[:64])
        # Bytes that are not UTF-8 pass through as they are.
        self._errors = "surrogateescape" if self._encoding == "utf-8" else "surrogatepass"
        try:
            text = (self._raw or b"")[len(self._mark) :].decode(self._encoding, self._errors)
        except UnicodeDecodeError as error:
            raise Refusal(f"{path} is not valid {self._encoding} text. Nothing was changed.") from error
        self._crlf = 0 < text.count("\n") == text.count("\r\n")
        self.text = text.replace("\r\n", "\n") if self._crlf else text

    @property
    def exists(self) -> bool:
        return self._raw is not None

    def write(self, text: str, summary: str) -> list[Step]:
        """No step if the file says this already."""
        if text == self.text:
            return []
        content = self._mark + (text.replace("\n", "\r\n") if self._crlf else text).encode(self._encoding, self._errors)
        diff = shown_diff(decode(self._raw or b""), decode(content), str(self.path))
        return [Step(summary, partial(self._replace, content), diff)]

    def delete(self, *, with_empty_folder: bool = False) -> list[Step]:
        return [Step(f"delete {self.path}", partial(self._delete, with_empty_folder))] if self.exists else []

    def _read(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None

    def _replace(self, content: bytes) -> None:
        if self._read() != self._raw:
            raise Refusal(f"{self.path} was changed by another program just now. Run the command again.")
        write_atomically(self.path, content)
        if self._private and not self.exists:
            self.path.chmod(0o600)

    def _delete(self, with_empty_folder: bool) -> None:
        self.path.unlink(missing_ok=True)
        if with_empty_folder:
            with suppress(OSError):
                self.path.parent.rmdir()
