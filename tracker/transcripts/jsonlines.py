"""Streams a file of one JSON record per line through a format's reader, and resumes where it stopped."""

import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, cast

import msgspec

from tracker.lib.text import counted, decode, storable
from tracker.transcripts import limits
from tracker.transcripts.conversation import Conversation, redacted
from tracker.transcripts.types import Reading, UnreadableTranscript
from tracker.transcripts.values import json_object

# Raise this when a saved cursor no longer fits the readers: files are then read again from the top.
_CURSOR_VERSION = 1
_MESSAGE_TYPES = ("user", "assistant", "attachment", "response_item", "event_msg", "session_meta")
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')
_NEWLINE = ord("\n")
_SAMPLES = 8
_SAMPLE_BYTES = 4096
_REFUSED = (ValueError, RecursionError, msgspec.MsgspecError)


@dataclass(frozen=True, slots=True)
class Options:
    path: Path
    include_headless: bool = False
    tool_text: int = limits.TOOL_TEXT
    subagents: bool = False

    def conversation(self, agent: str, native_id: str = "") -> Conversation:
        return Conversation(agent, native_id, self.tool_text, self.subagents)


class LineReader:
    """One format's reader. `feed` gets each record as `decoder` gives it."""

    format: ClassVar[str]
    decoder: ClassVar[msgspec.json.Decoder[Any]] = msgspec.json.Decoder(dict)
    # Attributes that a cursor carries over; they hold plain JSON.
    remembered: ClassVar[tuple[str, ...]] = ()
    resumable: ClassVar[bool] = True

    def __init__(self, options: Options) -> None:
        self.options = options
        self.conversation = options.conversation(self.format)
        # Records that seem to be messages, in a shape that the reader does not know.
        self.strangers = 0

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        raise NotImplementedError

    def feed(self, line: int, record: Any, raw: bytes) -> None:
        raise NotImplementedError

    def abridge(self, raw: bytes) -> Any:
        """The record of a long line if a glance at it is enough, as it is for most tool output; otherwise None."""
        return None

    def decode_start(self, raw: bytes, length: int, closing: bytes) -> Any:
        """The record made of the first `length` bytes and `closing`, if the line is whole and that is valid."""
        if length <= 0 or not raw.endswith((b"}\n", b"}\r\n")):
            return None
        try:
            return self.decoder.decode(raw[:length] + closing)
        except _REFUSED:
            return None

    def end(self) -> None:
        """Called after the last line that is there for now."""


def read_lines(stream: io.BufferedReader, reader: LineReader, cursor: dict[str, Any], reading: Reading) -> Conversation:
    resumable = reader.resumable and stream.seekable()
    first_line = 0
    if resumable and _fits(cursor, reader):
        start = stream.tell()
        reading.rewritten = _checksum(stream, cursor["offset"]) != cursor["checksum"]
        stream.seek(start if reading.rewritten else cursor["offset"])
        if not reading.rewritten:
            first_line, reading.resumed = _restore(reader, cursor), True
    line, unread = _feed(stream, reader, first_line, reading)
    reader.end()
    reading.stats["lines"] = line - first_line
    if reader.strangers:
        count = counted(reader.strangers, "message")
        reading.warnings.append(f"{count} in an unknown shape: the {reader.format} format may have changed")
    if resumable:
        reading.cursor = _save(stream, reader, stream.tell() - unread, line, advanced=line > first_line)
    elif unread and not stream.seekable():
        reading.bad_lines += 1  # Nobody is still writing a packed file: it was cut short.
    return reader.conversation


def read_records(records: Iterator[dict[str, Any]], reader: LineReader, reading: Reading) -> Conversation:
    """For a log that a tool such as jq has indented or turned into a list."""
    for position, record in enumerate(records, 1):
        _feed_mended(reader, position, msgspec.json.encode(record), reading)
    reader.end()
    return reader.conversation


def _feed(stream: io.BufferedReader, reader: LineReader, line: int, reading: Reading) -> tuple[int, int]:
    """Returns the last line's number, and the size of a half-written line left after it."""
    decode_line, feed, abridge = reader.decoder.decode, reader.feed, reader.abridge
    long_line = limits.TOOL_TEXT if reader.options.tool_text <= limits.TOOL_TEXT else limits.MB
    for raw in islice(raw_lines(stream), limits.FILE_LINES):
        line += 1
        if len(raw) > long_line:
            if len(raw) > limits.MB and _skip_oversized(stream, raw, line, reading):
                continue
            if raw[-1] == _NEWLINE and (record := abridge(raw)):
                feed(line, record, raw)
                continue
        elif raw.isspace():
            continue
        try:
            record = decode_line(raw)
        except _REFUSED:
            mended = _mend(raw)
            if mended is None and not raw.endswith(b"\n"):
                return line - 1, len(raw)
            _feed_mended(reader, line, mended, reading)
        else:
            feed(line, record, raw)
    if line >= limits.FILE_LINES and stream.peek(1):
        raise UnreadableTranscript(f"over the limit of {limits.FILE_LINES:,} lines")
    return line, 0


def raw_lines(stream: io.BufferedReader) -> Iterator[bytes]:
    """A line over the limit comes in pieces, so it is never in memory whole."""
    return iter(partial(stream.readline, limits.LINE_BYTES), b"")


def has_too_many_values(raw: bytes) -> bool:
    """Whether decoding this line could take far more memory than its size."""
    if len(raw) <= limits.JSON_VALUES or raw.count(b",") + raw.count(b"[") <= limits.JSON_VALUES:
        return False
    structure = _STRING.sub(b"", raw, limits.JSON_VALUES)
    return structure.count(b",") + structure.count(b"[") > limits.JSON_VALUES


def _skip_oversized(stream: io.BufferedReader, raw: bytes, line: int, reading: Reading) -> bool:
    if len(raw) == limits.LINE_BYTES and not raw.endswith(b"\n"):
        limit = limits.in_mb(limits.LINE_BYTES)
        while (piece := stream.readline(limits.MB)) and not piece.endswith(b"\n"):
            pass
    elif has_too_many_values(raw):
        limit = f"{limits.JSON_VALUES:,} JSON values"
    else:
        return False
    reading.bad_lines += 1
    reading.warnings.append(f"skipped line {line}, which is over the limit of {limit}")
    return True


def _feed_mended(reader: LineReader, line: int, mended: bytes | None, reading: Reading) -> None:
    try:
        record = reader.decoder.decode(mended or b"")
    except _REFUSED:
        # A well-formed record of a kind that we do not read may have any shape.
        found = json_object(mended)
        reading.bad_lines += not found or (reader.recognises(found) and found.get("type") in _MESSAGE_TYPES)
        if reading.bad_lines > limits.DAMAGED_LINES:
            raise UnreadableTranscript(f"over the limit of {limits.DAMAGED_LINES:,} damaged lines") from None
    else:
        reader.feed(line, record, mended or b"")


def lenient(shape: Any, fallback: Any = None) -> Callable[[Any], Any]:
    """A decoder for a part of a line that the first pass skipped, and so has not checked for bad text."""
    strict = msgspec.json.Decoder(shape).decode

    def decode_part(raw: Any) -> Any:
        try:
            return strict(raw)
        except _REFUSED:
            try:
                return strict(_mend(bytes(raw)) or b"")
            except _REFUSED:
                return fallback

    return decode_part


def _mend(raw: bytes) -> bytes | None:
    """The line without what the strict decoder refuses: bad bytes, lone surrogates, NaN and nulls."""
    try:
        value = json.loads(
            decode(raw.lstrip(b"\0")),
            strict=False,
            parse_constant=lambda _: None,
            object_hook=lambda found: {key: item for key, item in found.items() if item is not None},
        )
        return storable(json.dumps(value, ensure_ascii=False)).encode()
    except _REFUSED:
        return None


def _settings(reader: LineReader) -> list[Any]:
    return [_CURSOR_VERSION, reader.format, reader.options.include_headless]


def _fits(cursor: dict[str, Any], reader: LineReader) -> bool:
    if cursor.get("settings") != _settings(reader):
        return False
    try:
        _restore(type(reader)(reader.options), cursor)
        return bool(cursor["offset"] >= 0 and "checksum" in cursor)
    except (LookupError, TypeError, ValueError, AttributeError):
        return False


def _checksum(stream: io.BufferedReader, length: int) -> int:
    """Of the first `length` bytes: all of a small file, and evenly spread samples of a large one."""
    size = min(length, _SAMPLE_BYTES)
    samples = min(_SAMPLES, length // _SAMPLE_BYTES + 2)
    checksum = 0
    # The raw file is asked directly, so that no sample refills the large buffer.
    file = cast(io.FileIO, stream.raw)
    position = file.tell()
    for sample in range(samples):
        file.seek((length - size) * sample // (samples - 1))
        checksum = zlib.crc32(file.read(size) or b"", checksum)
    file.seek(position)
    return checksum


def _save(stream: io.BufferedReader, reader: LineReader, offset: int, line: int, advanced: bool) -> dict[str, Any]:
    stream.seek(max(0, offset - 1))
    return {
        "settings": _settings(reader),
        "offset": offset,
        # A last line read without its line end will get one, which must not count as another line.
        "line": line - 1 if advanced and stream.read(1) != b"\n" else line,
        "checksum": _checksum(stream, offset),
        "context": reader.conversation.save(),
        "reader": redacted({name: getattr(reader, name) for name in reader.remembered}),
    }


def _restore(reader: LineReader, cursor: dict[str, Any]) -> int:
    reader.conversation.restore(cursor["context"])
    for name, value in redacted(cursor["reader"]).items():
        setattr(reader, name, value)
    return int(cursor["line"])
