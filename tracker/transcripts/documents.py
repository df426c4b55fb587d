"""JSON documents. A list is streamed, so only one of its conversations is in memory at a time."""

import io
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from tracker.lib.text import decode
from tracker.transcripts import chats, exports, gemini, limits, opencode
from tracker.transcripts.claude import ClaudeCodeReader
from tracker.transcripts.codex import CodexReader
from tracker.transcripts.conversation import Conversation, LeftOut
from tracker.transcripts.jsonlines import Options, read_records
from tracker.transcripts.types import NotATranscript, Reading, UnreadableTranscript
from tracker.transcripts.values import mapping, objects

Document = dict[str, Any]

_FORMATS: tuple[tuple[Callable[[Document], bool], Callable[[Document, Options], Conversation]], ...] = (
    (exports.is_claude_chat, exports.read_claude_chat),
    (exports.is_chatgpt_chat, exports.read_chatgpt_chat),
    (opencode.is_export, opencode.read_export),
    (opencode.is_stored_session, opencode.read_stored_session),
    (gemini.is_chat, gemini.read_chat),
    (chats.is_chat, chats.read_chat),
)
# What agents write beside their transcripts: hook payloads, prompt history, headless replies, settings.
_SIDE_FILE_KEYS = (
    {"hook_event_name"},
    {"display", "timestamp"},
    {"session_id", "ts", "text"},
    {"sessionId", "messageId", "message"},
    {"thread_name", "id"},
    {"total_cost_usd", "session_id"},
    {"agentType"},
    {"hooks"},
    {"permissions"},
    {"mcpServers"},
)
_ESCAPE = re.compile(r"\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(\\u[dD][89a-fA-F]\w\w)")


def is_side_file(record: Document) -> bool:
    return any(keys <= record.keys() for keys in _SIDE_FILE_KEYS) or record.get("type") in ("result", "thread.started")


def is_conversation(document: Document) -> bool:
    return any(recognises(document) for recognises, _ in _FORMATS)


def read_documents(stream: io.BufferedReader, options: Options, reading: Reading) -> Iterator[Conversation]:
    """Each conversation in a JSON value: one object, a list of them, or a list of plain messages."""
    documents = _top_level_objects(stream)
    strangers = 0
    for document in documents:
        reader = next((read for recognises, read in _FORMATS if recognises(document)), None)
        if reader:
            try:
                conversation = reader(document, options)
            except LeftOut as reason:
                reading.left_out(str(reason))
            else:
                reading.format = conversation.transcript.agent
                yield conversation
        elif "parentUuid" in document or CodexReader.recognises(document):
            kind = ClaudeCodeReader if "parentUuid" in document else CodexReader
            reading.format, strangers = kind.format, 0
            yield read_records(chain([document], documents), kind(options), reading)
        elif chats.is_message(document):
            conversation = options.conversation("plain")
            reading.format = "plain"
            for position, message in enumerate(chain([document], documents), 1):
                chats.add_message(conversation, position, message)
            yield conversation
        elif reading.format == "unknown" and is_side_file(document):
            raise LeftOut("not_a_conversation")
        elif (strangers := strangers + 1) > 1000 and reading.format == "unknown":
            break
    if reading.format == "unknown" and not reading.skipped:
        raise NotATranscript("JSON, but not a conversation in a known format")
    reading.bad_lines += strangers


class _Source:
    """Feeds the parser valid Unicode, and counts what it has read since the last conversation."""

    def __init__(self, stream: io.BufferedReader) -> None:
        self._text = io.TextIOWrapper(stream, "utf-8", "surrogateescape")
        self.size = 0

    def read(self, size: int) -> bytes:
        text = self._text.read(size)
        while text and "\\" in text[-12:] and len(text) < 2 * size and (more := self._text.read(12)):
            text += more  # No escape may be split between two chunks.
        self.size += len(text)
        if self.size > limits.DOCUMENT_BYTES:
            raise UnreadableTranscript(f"a conversation is over the limit of {limits.in_mb(limits.DOCUMENT_BYTES)}")
        text = _ESCAPE.sub(lambda found: "\ufffd" if found[1] else found[0], text)
        try:
            return text.encode()
        except UnicodeEncodeError:
            return decode(text.encode("utf-8", "surrogateescape")).encode()


def _top_level_objects(stream: io.BufferedReader) -> Iterator[Document]:
    import ijson

    source = _Source(stream)
    try:
        for value in _values(ijson.basic_parse(source, use_float=True, multiple_values=True, buf_size=limits.MB)):
            source.size = 0
            yield from objects(mapping(value).get("conversations")) or [mapping(value)]
    except (ijson.JSONError, UnicodeError) as error:
        # The parser's later lines quote the file, which may hold secrets.
        cause = re.split(r"\\n|\n", str(error))[0].removeprefix("b'")
        raise UnreadableTranscript(f"not valid JSON ({cause})") from error


def _values(events: Iterator[tuple[str, Any]]) -> Iterator[Any]:
    """The top-level values, or the items of a top-level list."""
    open_values: list[Any] = []
    key, count, in_list = "", 0, False
    for event, value in events:
        if event == "map_key":
            key = value
        elif not open_values and event == ("end_array" if in_list else "start_array"):
            in_list = not in_list
        elif event in ("end_map", "end_array"):
            finished = open_values.pop()
            if not open_values:
                count = 0
                yield finished
        else:
            opens = event in ("start_map", "start_array")
            value = ({} if event == "start_map" else []) if opens else value
            if open_values and isinstance(open_values[-1], dict):
                open_values[-1][key] = value
            elif open_values:
                open_values[-1].append(value)
            if opens:
                open_values.append(value)
            _check(len(open_values), count := count + 1)


def _check(depth: int, values: int) -> None:
    if depth > limits.NESTING:
        raise UnreadableTranscript(f"JSON nested deeper than the limit of {limits.NESTING} levels")
    if values > limits.JSON_VALUES:
        raise UnreadableTranscript(f"a conversation is over the limit of {limits.JSON_VALUES:,} JSON values")
