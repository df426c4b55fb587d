"""OpenCode: its SQLite database, the output of `opencode export`, and the JSON files of older releases."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from tracker.transcripts import limits
from tracker.transcripts.conversation import Conversation, LeftOut
from tracker.transcripts.jsonlines import Options
from tracker.transcripts.types import NotATranscript, Reading, UnreadableTranscript
from tracker.transcripts.values import json_object, mapping, objects, string, tool_input, written_answers

FORMAT = "opencode"
SQLITE_HEADER = b"SQLite format 3\x00"
_SESSION_SIZES = """
    SELECT message.session_id, count(*) || ':' || total(length(CAST(part.data AS BLOB)))
    FROM part JOIN message ON message.id = part.message_id GROUP BY message.session_id
"""
_BUILT_IN_SUBAGENTS = ("general", "explore")
_REASON = "with the following feedback: "


def is_export(document: dict[str, Any]) -> bool:
    return "id" in mapping(document.get("info")) and "messages" in document


def read_export(document: dict[str, Any], options: Options) -> Conversation:
    messages = ((mapping(each.get("info")), objects(each.get("parts"))) for each in objects(document["messages"]))
    return _session(document["info"], messages, options)


def is_stored_session(document: dict[str, Any]) -> bool:
    return string(document.get("id")).startswith("ses_") and "time" in document


def read_stored_session(document: dict[str, Any], options: Options) -> Conversation:
    """`storage/session/<project>/<id>.json`, whose messages and parts are files in folders beside it."""
    storage = options.path.absolute().parent.parent.parent
    messages = (
        (message, [part for _, part in _stored_objects(storage / "part" / name)])
        for name, message in _stored_objects(storage / "message" / options.path.stem)
    )
    return _session(document, messages, options)


def _stored_objects(folder: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    for path in sorted(folder.glob("*.json")):
        if path.is_file() and path.stat().st_size <= limits.LINE_BYTES:
            yield path.stem, json_object(path.read_bytes())


def read_database(options: Options, cursor: dict[str, Any], reading: Reading) -> Iterator[Conversation]:
    """The sessions that changed since the cursor. Rows are edited in place, so each is read whole."""
    path = options.path.resolve()
    # Without a log nobody is writing, and `immutable` keeps SQLite from creating one.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "mode=ro&immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True, timeout=10)) as database:
            database.row_factory = sqlite3.Row
            database.text_factory = lambda raw: raw.decode("utf-8", "replace")
            database.execute("BEGIN")
            known = cursor.get("sessions") if cursor.get("include_headless") == options.include_headless else None
            yield from _changed_sessions(database, options, mapping(known), reading)
    except sqlite3.Error as error:
        raise UnreadableTranscript(f"cannot read the database: {error}") from error


def _changed_sessions(
    database: sqlite3.Connection, options: Options, known: dict[str, Any], reading: Reading
) -> Iterator[Conversation]:
    tables = {row[0] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if not {"session", "message", "part"} <= tables:
        raise NotATranscript("a SQLite database, but not OpenCode's")
    sizes = {str(session): size for session, size in database.execute(_SESSION_SIZES)}
    reading.cursor = {"sessions": sizes, "include_headless": options.include_headless}
    for session in map(dict, database.execute("SELECT * FROM session ORDER BY rowid").fetchall()):
        if not sizes:
            reading.warnings.append("the database has sessions but no messages; its format may have changed")
            return
        if sizes.get(session.get("id", "")) != known.get(session.get("id", "")):
            try:
                yield _session(session, _messages(database, session["id"], reading), options)
            except LeftOut as reason:
                reading.left_out(str(reason))


def _messages(
    database: sqlite3.Connection, session_id: str, reading: Reading
) -> Iterator[tuple[dict[str, Any], list[dict[str, Any]]]]:
    def decoded(row: sqlite3.Row) -> dict[str, Any]:
        data = json_object(row["data"])
        reading.bad_lines += not data
        return {"time": {"created": dict(row).get("time_created")}} | data | {"id": row["id"]}

    messages = [decoded(row) for row in database.execute("SELECT * FROM message WHERE session_id = ?", [session_id])]
    for message in sorted(messages, key=lambda each: (str(_created(each)).zfill(20), str(each["id"]))):
        parts = database.execute("SELECT * FROM part WHERE message_id = ? ORDER BY id", [message["id"]])
        yield message, [decoded(row) for row in parts]


def _created(message: dict[str, Any]) -> Any:
    return mapping(message.get("time")).get("created")


def _session(
    session: dict[str, Any], messages: Iterator[tuple[dict[str, Any], list[dict[str, Any]]]], options: Options
) -> Conversation:
    conversation = options.conversation(FORMAT, string(session.get("id")))
    if parent := session.get("parent_id") or session.get("parentID"):
        conversation.work_for(string(parent))
    conversation.transcript.cwd = string(session.get("directory")) or None
    conversation.transcript.title = string(session.get("title"))
    conversation.transcript.headless = _is_headless(session.get("permission"))
    for position, (message, parts) in enumerate(messages, 1):
        at = _created(message)
        if message.get("role") == "user":
            # A fork gives its copies new ids but keeps their times, so text and time are the better key.
            texts = [_unquoted(string(part.get("text"))) for part in parts if _is_spoken(part)]
            conversation.user_turn(position, texts, at)
        elif message.get("summary") is not True:
            conversation.saw_time(at)
            for part in parts:
                if _is_spoken(part):
                    conversation.say(string(part.get("text")))
                elif part.get("type") == "tool":
                    _tool(conversation, position, part, at)
            if mapping(message.get("error")).get("name") == "MessageAbortedError":
                conversation.interrupted = True
    return conversation


def _is_headless(rules: Any) -> bool:
    """`opencode run` has nobody to ask, and says so in the session's permissions."""
    rules = json_object(f'{{"rules": {rules}}}').get("rules") if isinstance(rules, str) else rules
    return {"question", "plan_exit"} <= {
        string(rule.get("permission")) for rule in objects(rules) if rule.get("action") == "deny"
    }


def _unquoted(text: str) -> str:
    """`opencode run` stores a prompt with spaces inside quotes."""
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] == '"' and text.count('"') == 2 else text


def _is_spoken(part: dict[str, Any]) -> bool:
    return part.get("type") == "text" and not part.get("synthetic") and not part.get("ignored")


def _tool(conversation: Conversation, position: int, part: dict[str, Any], at: Any) -> None:
    tool, call_id, state = string(part.get("tool")), string(part.get("callID")), mapping(part.get("state"))
    arguments, metadata = mapping(state.get("input")), mapping(state.get("metadata"))
    conversation.call(position, tool, tool_input(arguments), at, call_id, arguments)
    if state.get("status") not in ("completed", "error"):
        return
    failed = state["status"] == "error" or bool(metadata.get("exit"))
    text = string(state.get("output") or state.get("error"))
    conversation.result(call_id, text, failed)
    if failed and text.removeprefix("Error: ").startswith("The user rejected permission"):
        conversation.rejected_tool = True
        conversation.human(position, "rejection", text.partition(_REASON)[2], at)
    elif tool == "skill" and not failed:
        conversation.load(position, string(arguments.get("name")), at, call_id, string(metadata.get("dir")))
    elif tool == "task" and arguments.get("subagent_type") not in _BUILT_IN_SUBAGENTS:
        conversation.load(position, string(arguments.get("subagent_type")), at, call_id, by_tool=True)
    elif tool == "question" and isinstance(answers := metadata.get("answers"), list):
        written = written_answers(arguments.get("questions"), answers)
        conversation.human(position, "answer", "\n".join(written), at)
