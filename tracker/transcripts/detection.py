"""Tells a file's format from its content."""

import io
import re
import zipfile
from itertools import islice
from pathlib import Path, PurePosixPath

from tracker.lib.text import decode
from tracker.transcripts import documents, limits, prose
from tracker.transcripts.chats import CursorReader, PlainLinesReader
from tracker.transcripts.claude import ClaudeCodeReader
from tracker.transcripts.codex import CodexReader
from tracker.transcripts.conversation import LeftOut
from tracker.transcripts.copilot import CopilotReader
from tracker.transcripts.gemini import GeminiReader
from tracker.transcripts.jsonlines import LineReader, has_too_many_values, raw_lines
from tracker.transcripts.values import json_object

ZIP_HEADER = b"PK\x03\x04"
_LINE_READERS: tuple[type[LineReader], ...] = (
    CodexReader,
    CopilotReader,
    GeminiReader,
    CursorReader,
    ClaudeCodeReader,
)
_LINES_TO_SNIFF = 500
_BYTES_TO_SNIFF = 8192
_JSON_CHAT = re.compile(
    r'"(?:chat_messages|projectHash|current_node|parentUuid)"\s*:'
    r'|"mapping"\s*:\s*\{\s*"[^"]*"\s*:\s*\{\s*"(?:id|message|parent)"'
    r'|"role"\s*:\s*"(?:user|human|system|assistant)"|"id"\s*:\s*"ses_'
)
_LIST_START = re.compile(rb'\s*\[\s*(?:[\[\]{"]|\Z)')


def is_json_list(head: bytes) -> bool:
    return bool(_LIST_START.match(head))


def line_reader_for(stream: io.BufferedReader) -> type[LineReader] | None:
    """The reader for a file of one record per line, judged by the first record that is anyone's."""
    plain = None
    lines = (raw for raw in islice(raw_lines(stream), 100 * _LINES_TO_SNIFF) if not raw.isspace())
    size = 0
    for number, raw in enumerate(islice(lines, _LINES_TO_SNIFF)):
        size += len(raw)
        is_indented_document = number == 0 and raw[:80].strip() == b"{"
        if is_indented_document or size > 3 * limits.LINE_BYTES:
            break
        if not raw[:80].lstrip().startswith(b"{") or len(raw) == limits.LINE_BYTES or has_too_many_values(raw):
            continue
        record = json_object(raw) or json_object(decode(raw))
        if documents.is_conversation(record):
            break
        if (documents.is_side_file(record) and "type" not in record) or record.get("type") == "thread.started":
            raise LeftOut("not_a_conversation")
        for reader in _LINE_READERS:
            if reader.recognises(record):
                return reader
        if PlainLinesReader.recognises(record):
            plain = PlainLinesReader
    return plain


def export_members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The files of conversations in a claude.ai or ChatGPT export."""
    return [
        member
        for member in archive.infolist()
        if re.fullmatch(r"conversations(-\d+)?\.json", PurePosixPath(member.filename).name)
    ]


def looks_like_transcript(path: Path) -> bool:
    """For a file met in a folder, whose name says nothing: most JSON, Markdown and archives are something else."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            head = file.read(_BYTES_TO_SNIFF)
            if head.startswith(ZIP_HEADER):
                return bool(export_members(zipfile.ZipFile(file)))
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return False
    text = decode(head)
    if text.lstrip().startswith("{") or is_json_list(text.encode()):
        return bool(_JSON_CHAT.search(text))
    return prose.opens_like_a_chat(text)
