"""Reads one file, whatever its format."""

import io
import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tracker.lib.redact import redact
from tracker.lib.text import counted, decode, fingerprint
from tracker.transcripts import detection, limits, opencode, prose
from tracker.transcripts.conversation import Conversation, LeftOut
from tracker.transcripts.documents import read_documents
from tracker.transcripts.jsonlines import LineReader, Options, read_lines
from tracker.transcripts.streams import as_utf8, buffered, open_utf8
from tracker.transcripts.types import NotATranscript, Reading, Transcript, UnreadableTranscript
from tracker.transcripts.values import json_object, mapping

Cursor = dict[str, Any]
_HEAD_BYTES = 32 * 1024


def read(
    path: Path | str,
    cursor: Cursor | None = None,
    *,
    include_headless: bool = False,
    tool_text: int = limits.TOOL_TEXT,
    subagents: bool = False,
) -> Reading:
    """The conversations in a file, or with the cursor of an earlier reading, what has been added since.

    A tool call that the earlier reading gave unanswered is given again once it has its result.
    With `subagents`, what they did is read into `Reading.delegated`.
    """
    options = Options(Path(path), include_headless, tool_text, subagents)
    reading = Reading("unknown")
    try:
        _check_file(options.path)
        _collect(_conversations(options, cursor or {}, reading), options, cursor or {}, reading)
    except LeftOut as reason:
        return Reading(reading.format, skip_reason=str(reason))
    except OSError as error:
        raise UnreadableTranscript(error.strerror or str(error)) from error
    except (EOFError, zlib.error, zipfile.BadZipFile) as error:
        raise UnreadableTranscript(f"damaged archive ({error})") from error
    return reading


def _check_file(path: Path) -> None:
    status = path.stat()
    if stat.S_ISDIR(status.st_mode):
        os.scandir(path).close()
        raise UnreadableTranscript("a folder, not a file")
    if not stat.S_ISREG(status.st_mode):
        raise UnreadableTranscript("not a regular file")
    if status.st_size > limits.FILE_BYTES:
        raise UnreadableTranscript(f"larger than the limit of {limits.in_mb(limits.FILE_BYTES)}")


def _conversations(options: Options, cursor: Cursor, reading: Reading) -> Iterator[Conversation]:
    with open_utf8(options.path) as stream:
        head = stream.peek(_HEAD_BYTES)[:_HEAD_BYTES]
        if head.startswith(opencode.SQLITE_HEADER):
            reading.format = opencode.FORMAT
            yield from opencode.read_database(options, cursor, reading)
        elif head.startswith(detection.ZIP_HEADER):
            yield from _archive(options, reading)
        elif detection.is_json_list(head):
            yield from read_documents(stream, options, reading)
        elif not head.lstrip().startswith(b"{") and (found := prose.reader_for(decode(head))):
            reading.format, read_text = found
            yield from read_text(_text_lines(stream), options)
        else:
            yield from _json_objects(detection.line_reader_for(stream), head, options, cursor, reading)


def _json_objects(
    reader: type[LineReader] | None, head: bytes, options: Options, cursor: Cursor, reading: Reading
) -> Iterator[Conversation]:
    # Opened again, because finding the reader has consumed lines and a packed stream cannot go back.
    with open_utf8(options.path, to_the_end=True) as stream:
        if reader:
            reading.format = reader.format
            yield read_lines(stream, reader(options), cursor, reading)
        elif not head.strip() or _is_first_line_unfinished(head, options.path):
            raise LeftOut("not_a_conversation")
        elif head.lstrip().startswith(b"{"):
            yield from read_documents(stream, options, reading)
        else:
            raise NotATranscript("not a conversation in a known format")


def _is_first_line_unfinished(head: bytes, path: Path) -> bool:
    return (
        path.suffix == ".jsonl"
        and head.startswith(b"{")
        and b"\n" not in head
        and path.stat().st_size == len(head)
        and not json_object(head)
    )


def _text_lines(stream: io.BufferedReader) -> list[str]:
    raw = stream.read(limits.DOCUMENT_BYTES + 1)
    if len(raw) > limits.DOCUMENT_BYTES:
        raise UnreadableTranscript(f"a text file over the limit of {limits.in_mb(limits.DOCUMENT_BYTES)}")
    text = decode(raw)
    if text.count("\n") > limits.TEXT_LINES:
        raise UnreadableTranscript(f"a text file over the limit of {limits.TEXT_LINES:,} lines")
    return text.split("\n")


def _archive(options: Options, reading: Reading) -> Iterator[Conversation]:
    """An export's conversations, streamed: nothing is unpacked to disk."""
    try:
        with zipfile.ZipFile(options.path) as archive:
            members = detection.export_members(archive)
            if not members:
                raise NotATranscript("a zip archive with no conversations.json")
            if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
                raise UnreadableTranscript(f"unpacks to more than the limit of {limits.in_mb(limits.UNPACKED_BYTES)}")
            for member in members:
                if member.flag_bits & 1:
                    raise UnreadableTranscript("the archive is encrypted")
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise UnreadableTranscript("the archive uses a compression that exports do not; unpack it first")
                with archive.open(member) as packed:
                    yield from read_documents(as_utf8(buffered(packed)), options, reading)
    except (NotImplementedError, ValueError) as error:
        raise zipfile.BadZipFile(error) from error


def _collect(conversations: Iterator[Conversation], options: Options, cursor: Cursor, reading: Reading) -> None:
    prompts = replies = 0
    try:
        for conversation in conversations:
            transcript = conversation.finish()
            if transcript.parent:
                transcript.native_id = transcript.native_id or options.path.stem
                reading.delegated.append(transcript)
                reading.left_out("subagent")
                continue
            prompts += conversation.prompts + conversation.set_going
            replies += conversation.replies + len(transcript.tool_calls)
            reading.add_stats(conversation.stats())
            if transcript.headless and not options.include_headless:
                reading.left_out("headless")
            else:
                transcript.anonymous = not (transcript.native_id or transcript.started_at)
                transcript.native_id = transcript.native_id or _name(transcript, options.path, cursor, reading)
                reading.transcripts.append(transcript)
    except UnreadableTranscript as error:
        if not reading.transcripts:
            raise
        reading.bad_lines += 1
        reading.warnings.append(f"read only up to conversation {len(reading.transcripts):,}: {error}")
    if reading.skipped and not reading.transcripts and not cursor.get("sessions"):
        reading.skip_reason = "headless" if "headless" in reading.skipped else next(iter(reading.skipped))
    elif headless := reading.skipped.get("headless"):
        reading.warnings.append(f"left out {counted(headless, 'headless run')}")
    if replies and not prompts:
        reading.warnings.append(f"no human messages found: the {reading.format} format may have changed")


def _name(transcript: Transcript, path: Path, cursor: Cursor, reading: Reading) -> str:
    """An id for a conversation that has none: the same for a copy of the file, and kept as the file grows."""
    if "offset" in reading.cursor:
        return path.stem if len(path.stem) >= 16 else fingerprint(path.absolute())
    said = [redact(f"{message.prev_assistant}\n{message.text}") for message in transcript.messages]
    opening = fingerprint(len(reading.transcripts), *said[:1])
    name = mapping(cursor.get("names")).get(opening) or fingerprint(transcript.started_at, *said)
    reading.cursor.setdefault("names", {})[opening] = name
    return name
