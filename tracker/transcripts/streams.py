"""Opens a file as UTF-8 bytes, however it was compressed or encoded."""

import codecs
import gzip
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from tracker.lib.text import sniff_encoding
from tracker.transcripts import limits
from tracker.transcripts.types import UnreadableTranscript

BUFFER_BYTES = 64 * 1024
# A line that crosses the end of the buffer is read several times more slowly.
_LONG_READ_BYTES = 512 * 1024
_ZSTANDARD = b"\x28\xb5\x2f\xfd"
_GZIP = b"\x1f\x8b"


class _Chunks(io.RawIOBase):
    """A stream over a function that returns the next chunk, up to the limit on unpacked size."""

    def __init__(self, next_chunk: Callable[[], bytes]) -> None:
        self._next_chunk = next_chunk
        self._rest = b""
        self._total = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._rest:
            self._rest = self._next_chunk()
            self._total += len(self._rest)
            if self._total > limits.UNPACKED_BYTES:
                raise UnreadableTranscript(f"unpacks to more than the limit of {limits.in_mb(limits.UNPACKED_BYTES)}")
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


def buffered(source: IO[bytes] | gzip.GzipFile) -> io.BufferedReader:
    return io.BufferedReader(_Chunks(lambda: source.read(BUFFER_BYTES)), BUFFER_BYTES)


@contextmanager
def open_utf8(path: Path, *, to_the_end: bool = False) -> Iterator[io.BufferedReader]:
    with path.open("rb", buffering=0) as raw:
        file: io.BufferedReader = io.BufferedReader(raw, BUFFER_BYTES)
        stream = as_utf8(file)
        if to_the_end and stream is file:
            # Only now, because every peek copies the whole buffer.
            start = file.tell()
            stream = io.BufferedReader(file.detach(), _LONG_READ_BYTES)
            stream.seek(start)
        yield stream


def as_utf8(stream: io.BufferedReader) -> io.BufferedReader:
    """`stream` itself, past any byte-order mark, if it is plain UTF-8; otherwise a stream that cannot seek."""
    head = stream.peek(64)[:64]
    if head.startswith(_ZSTANDARD):
        stream = _unpack_zstandard(stream)
    elif head.startswith(_GZIP):
        stream = buffered(gzip.GzipFile(fileobj=stream))
    encoding, mark = sniff_encoding(stream.peek(64)[:64])
    stream.read(len(mark))
    if encoding != "utf-8":
        stream = _transcode(stream, encoding)
    head = stream.peek(BUFFER_BYTES)
    return _with_line_feeds(stream) if b"\n" not in head and b"\r" in head[:-1] else stream


def _unpack_zstandard(stream: io.BufferedReader) -> io.BufferedReader:
    import zstandard

    reader = zstandard.ZstdDecompressor().stream_reader(stream, read_across_frames=True, closefd=False)

    def next_chunk() -> bytes:
        try:
            return reader.read(BUFFER_BYTES)
        except zstandard.ZstdError as error:
            raise UnreadableTranscript(f"damaged Zstandard data ({error})") from error

    unpacked: io.BufferedReader = io.BufferedReader(_Chunks(next_chunk), BUFFER_BYTES)
    if not unpacked.peek(1):
        raise UnreadableTranscript("damaged Zstandard data (it unpacks to nothing)")
    return unpacked


def _with_line_feeds(stream: io.BufferedReader) -> io.BufferedReader:
    return io.BufferedReader(_Chunks(lambda: stream.read(BUFFER_BYTES).replace(b"\r", b"\n")), BUFFER_BYTES)


def _transcode(stream: io.BufferedReader, encoding: str) -> io.BufferedReader:
    texts = codecs.iterdecode(iter(lambda: stream.read(BUFFER_BYTES), b""), encoding, "replace")
    return io.BufferedReader(_Chunks(lambda: next(texts, "").encode()), BUFFER_BYTES)
