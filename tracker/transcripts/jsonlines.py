"""Streams a file of one JSON record per line through a format's reader, and resumes where it stopped."""

import io
import json
import zlib
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

import msgspec

from tracker.text import decode, storable
from tracker.transcripts import limits
from tracker.transcripts.conversation import Conversation, redacted
from tracker.transcripts.types import Reading, UnreadableTranscript

# Raise this when a saved cursor no longer fits the readers: files are then read again from the top.
_CURSOR_VERSION = 1
_SAMPLES = 16
_SAMPLE_BYTES = 4096
_REFUSED = (ValueError, RecursionError, msgspec.MsgspecError)


@dataclass(frozen=True, slots=True)
class Options:
    name: str
    include_headless: bool = False
    tool_text: int = limits.TOOL_TEXT


class LineReader:
    """One format's reader. `feed` gets each record as `decoder` gives it."""

    format: ClassVar[str]
    decoder: ClassVar[msgspec.json.Decoder[Any]] = msgspec.json.Decoder(dict)
    # Attributes that a cursor carries over; they hold plain JSON.
    remembered: ClassVar[tuple[str, ...]] = ()
    resumable: ClassVar[bool] = True

    def __init__(self, options: Options) -> None:
        self.options = options
        self.conversation = Conversation(self.format, tool_text=options.tool_text)
        self.user_records = 0
        self.assistant_records = 0

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        raise NotImplementedError

    def feed(self, line: int, record: Any, raw: bytes) -> None:
        raise NotImplementedError

    def end(self) -> None:
        """Called after the last line that is there for now."""


def read_lines(stream: io.BufferedReader, reader: LineReader, cursor: dict[str, Any] | None) -> Reading:
    reading = Reading(reader.format)
    resumable = reader.resumable and stream.seekable()
    first_line = 0
    if resumable and cursor and cursor.get("settings") == _settings(reader):
        start = stream.tell()
        reading.rewritten = _checksum(stream, cursor["offset"]) != cursor["checksum"]
        stream.seek(start if reading.rewritten else cursor["offset"])
        if not reading.rewritten:
            first_line = _restore(reader, cursor)
    line, unread = _feed(stream, reader, first_line, reading)
    reader.end()
    reading.transcripts = [reader.conversation.finish()]
    reading.stats |= {
        "lines": line - first_line,
        "user": reader.user_records,
        "assistant": reader.assistant_records,
        "text_blocks": reader.conversation.text_blocks,
    }
    if resumable:
        reading.cursor = _save(stream, reader, stream.tell() - unread, line)
    return reading


def _feed(stream: io.BufferedReader, reader: LineReader, line: int, reading: Reading) -> tuple[int, int]:
    """Returns the last line's number, and the size of a half-written line left after it."""
    decode_line, feed = reader.decoder.decode, reader.feed
    last_bad = bad_run = 0
    for raw in iter(partial(stream.readline, limits.LINE_BYTES), b""):
        line += 1
        try:
            record = decode_line(raw)
        except _REFUSED:
            if raw.isspace():
                continue
            if len(raw) == limits.LINE_BYTES and not raw.endswith(b"\n"):
                _skip_long_line(stream, line, reading)
                continue
            if (mended := _mend(raw)) is None and not raw.endswith(b"\n"):
                return line - 1, len(raw)
            try:
                record = decode_line(raw := mended or b"")
            except _REFUSED:
                reading.bad_lines += _is_damage(reader, mended)
                bad_run, last_bad = bad_run + 1 if last_bad == line - 1 else 1, line
                if bad_run > limits.DAMAGED_LINES_IN_A_ROW:
                    limit = f"{limits.DAMAGED_LINES_IN_A_ROW:,}"
                    raise UnreadableTranscript(f"more than the limit of {limit} damaged lines in a row") from None
                continue
        feed(line, record, raw)
    return line, 0


def _skip_long_line(stream: io.BufferedReader, line: int, reading: Reading) -> None:
    while (piece := stream.readline(limits.MB)) and not piece.endswith(b"\n"):
        pass
    reading.bad_lines += 1
    reading.warnings.append(f"line {line} is longer than the limit of {limits.in_mb(limits.LINE_BYTES)}; skipped")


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


def _is_damage(reader: LineReader, mended: bytes | None) -> bool:
    """A well-formed record of a kind that we do not read may have any shape."""
    record = json.loads(mended) if mended and mended.startswith(b"{") else None
    return record is None or reader.recognises(record)


def _settings(reader: LineReader) -> list[Any]:
    return [_CURSOR_VERSION, reader.format, reader.options.include_headless]


def _checksum(stream: io.BufferedReader, length: int) -> int:
    """Of the first `length` bytes: all of a small file, and evenly spread samples of a large one."""
    size = min(length, _SAMPLE_BYTES)
    checksum = 0
    samples = min(_SAMPLES, length // _SAMPLE_BYTES + 2)
    for sample in range(samples):
        # The raw file is asked directly, so that no sample refills the large buffer.
        position = stream.raw.tell()
        stream.raw.seek((length - size) * sample // (samples - 1))
        checksum = zlib.crc32(stream.raw.read(size) or b"", checksum)
        stream.raw.seek(position)
    return checksum


def _save(stream: io.BufferedReader, reader: LineReader, offset: int, line: int) -> dict[str, Any]:
    stream.seek(max(0, offset - 1))
    return {
        "settings": _settings(reader),
        "offset": offset,
        # A last line read without its line end will get one, which must not count as another line.
        "line": line if stream.read(1) == b"\n" else max(0, line - 1),
        "checksum": _checksum(stream, offset),
        "context": reader.conversation.save(),
        "reader": redacted({name: getattr(reader, name) for name in reader.remembered}),
    }


def _restore(reader: LineReader, cursor: dict[str, Any]) -> int:
    reader.conversation.restore(cursor["context"])
    for name, value in redacted(cursor["reader"]).items():
        setattr(reader, name, value)
    return int(cursor["line"])
