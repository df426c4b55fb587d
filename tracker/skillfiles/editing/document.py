"""A file as editable text that turns back into exactly the same bytes."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from tracker.lib.errors import Refusal
from tracker.lib.text import encoding_of

_LINE_END = re.compile(r"\r\n|\r|\n")


class EditRefused(Refusal):
    """The edit cannot be made safely. Nothing was changed."""


def digest(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()


@dataclass(frozen=True)
class Document:
    """`source` is the decoded file with its own line ends; `text` is the same with LF, and is what edits address."""

    source: str
    encoding: str = "utf-8"
    mark: bytes = b""

    @classmethod
    def from_bytes(cls, raw: bytes) -> "Document":
        encoding, mark = encoding_of(raw)
        try:
            document = cls(raw[len(mark) :].decode(encoding, _lossless(encoding)), encoding, mark)
        except UnicodeDecodeError as error:
            raise EditRefused(f"The file is damaged {encoding} ({error.reason}). Save it again as UTF-8.") from error
        # Some East Asian code pages spell one character in two ways.
        if document.to_bytes() != raw:
            raise EditRefused(f"The file cannot be written back exactly in {encoding}. Save it again as UTF-8.")
        return document

    def to_bytes(self) -> bytes:
        return self.mark + self.source.encode(self.encoding, _lossless(self.encoding))

    @cached_property
    def text(self) -> str:
        return _LINE_END.sub("\n", self.source)

    @property
    def line_end(self) -> str:
        commonest = Counter(_LINE_END.findall(self.source)).most_common(1)
        return commonest[0][0] if commonest else "\n"

    def writable(self, text: str) -> str:
        """`text` as this file can hold it: what its code page lacks becomes a Markdown character reference."""
        return text.encode(self.encoding, "xmlcharrefreplace").decode(self.encoding)

    def splice(self, start: int, end: int, new: str) -> "Document":
        """With `text[start:end]` replaced by `new`."""
        new = self.writable(_LINE_END.sub("\n", new))
        head, tail = self.source[: self._source_offset(start)], self.source[self._source_offset(end) :]
        wanted = self.text[:start] + new + self.text[end:]
        # Beside a lone CR, an LF would fuse with it into one line end; CRLF never does.
        for line_end in (self.line_end, "\r\n"):
            edited = replace(self, source=head + new.replace("\n", line_end) + tail)
            if edited.text == wanted:
                return edited
        raise EditRefused("The file mixes CR and LF line ends at this very place. Save it again with one kind.")

    def _source_offset(self, offset: int) -> int:
        for pair in re.finditer("\r\n", self.source):
            if pair.start() >= offset:
                break
            offset += 1
        return offset


def _lossless(encoding: str) -> str:
    return "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"
