"""Finds a file's format from its content, and reads it."""

import json
from pathlib import Path
from typing import Any

from tracker.transcripts import limits
from tracker.transcripts.claude import ClaudeCodeReader
from tracker.transcripts.codex import CodexReader
from tracker.transcripts.conversation import LeftOut
from tracker.transcripts.jsonlines import LineReader, Options, read_lines
from tracker.transcripts.streams import BUFFER_BYTES, as_utf8
from tracker.transcripts.types import NotATranscript, Reading, UnreadableTranscript

_LINE_READERS: tuple[type[LineReader], ...] = (CodexReader, ClaudeCodeReader)


def read(
    path: Path | str,
    cursor: dict[str, Any] | None = None,
    *,
    include_headless: bool = False,
    tool_text: int = limits.TOOL_TEXT,
) -> Reading:
    """The conversations in a file, or with the cursor of an earlier reading, what has been added since."""
    path = Path(path)
    options = Options(path.name, include_headless, tool_text)
    try:
        with path.open("rb", buffering=BUFFER_BYTES) as file:
            stream = as_utf8(file)
            for raw in stream.peek(BUFFER_BYTES).splitlines():
                try:
                    record = json.loads(raw)
                except ValueError:
                    continue
                for kind in _LINE_READERS:
                    if isinstance(record, dict) and kind.recognises(record):
                        try:
                            reading = read_lines(stream, kind(options), cursor)
                        except LeftOut as reason:
                            return Reading(kind.format, skip_reason=str(reason))
                        if reading.transcripts[0].headless and not include_headless:
                            reading.transcripts, reading.skip_reason = [], "headless"
                        for transcript in reading.transcripts:
                            transcript.native_id = transcript.native_id or path.stem
                        return reading
    except OSError as error:
        raise UnreadableTranscript(error.strerror or str(error)) from error
    raise NotATranscript("not in a transcript format that Correction Loop knows")


def looks_like_transcript(path: Path) -> bool:
    return False
