"""OpenCode: its SQLite database, the output of `opencode export`, and the JSON files of older releases."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from tracker.transcripts import limits
from tracker.transcripts.conversation import Conversation, LeftOut
from tracker.transcripts.jsonlines import Options
from tracker.transcripts.types import NotATranscript, Reading, UnreadableTranscript
from tracker.transcripts.values import json_object, mapping, objects, string, text_of, tool_input, written_answers

FORMAT = "opencode"
SQLITE_HEADER = b"SQLite format 3\x00"
_SESSION_SIZES = """
    SELECT message.session_id, count(*) || ':' || total(length(CAST(part.data AS BLOB)))
    FROM part JOIN message ON message.id = part.message_id GROUP BY message.session_id
"""
_NEW_SESSION_SIZES = """
    SELECT session_id, count(*) || ':' || total(length(CAST(data AS BLOB))) FROM session_message
    WHERE type IN ('user', 'assistant') GROUP BY session_id
"""
_SESSION_TABLES = ("session", "session_v2")
_KNOWN_TABLES = {*_SESSION_TABLES, "message", "part", "session_message"}
_CONVERSATION_TABLE = re.compile(r"\w*messages?\w*|(?:session|part|thread|conversation|turn)s?(?:_v\d+)?", re.ASCII)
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
    """An upgraded database has both generations of tables, and a session that is in both goes on in the newer."""
    tables = {row[0] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    has_old = {"session", "message", "part"} <= tables
    has_new = "session_message" in tables and not tables.isdisjoint(_SESSION_TABLES)
    if not (has_old or has_new):
        raise NotATranscript("a SQLite database, but not OpenCode's")
    old = {str(session): size for session, size in database.execute(_SESSION_SIZES)} if has_old else {}
    new = {str(session): size for session, size in database.execute(_NEW_SESSION_SIZES)} if has_new else {}
    sizes = {session: "+".join(filter(None, (old.get(session), new.get(session)))) for session in old | new}
    reading.cursor = {"sessions": sizes, "include_headless": options.include_headless}
    rows = (database.execute(f"SELECT * FROM {name} ORDER BY rowid") for name in _SESSION_TABLES if name in tables)
    sessions = {session.get("id", ""): session for table in rows for session in map(dict, table.fetchall())}
    if sessions and not sizes:
        reading.warnings.append("the database has sessions but no messages; its format may have changed")
    elif strange := _newer_unknown_tables(database, tables):
        reading.warnings.append(f"newer rows are in tables that are not read ({strange}); its format may have changed")
    for name, session in sessions.items():
        if sizes.get(name) != known.get(name):
            earlier = list(_messages(database, name, reading)) if name in old else []
            later = list(_new_messages(database, name, reading)) if name in new else []
            began = _created(later[0][0]) if later else None
            kept = [each for each in earlier if began is None or _order(_created(each[0])) < _order(began)]
            try:
                yield _session(session, iter(kept + later), options)
            except LeftOut as reason:
                reading.left_out(str(reason))


def _newer_unknown_tables(database: sqlite3.Connection, tables: set[str]) -> str:
    """Those named like a store of conversations whose rows go on after ours have stopped."""

    def newest(table: str) -> str:
        columns = {row[0] for row in database.execute("SELECT name FROM pragma_table_info(?)", [table])}
        latest = "max(time_created)" if "time_created" in columns else "NULL"
        count, time = database.execute(f'SELECT count(*), {latest} FROM "{table}"').fetchone()
        return "" if not count else _order(time) if time else "undated"

    ours = max(newest(table) for table in tables & {"message", "session_message"})
    unknown = sorted(table for table in tables - _KNOWN_TABLES if _CONVERSATION_TABLE.fullmatch(table))
    return ", ".join(table for table in unknown if (latest := newest(table)) and latest >= ours)


def _new_messages(
    database: sqlite3.Connection, session_id: str, reading: Reading
) -> Iterator[tuple[dict[str, Any], list[dict[str, Any]]]]:
    """OpenCode 2's rows in the older shape. Every other type of row is a program's."""
    query = "SELECT * FROM session_message WHERE session_id = ? AND type IN ('user', 'assistant')"
    for row in sorted(map(dict, database.execute(query, [session_id])), key=lambda row: _order(row.get("seq"))):
        data = json_object(row["data"])
        reading.bad_lines += not data
        message = {"time": {"created": row.get("time_created")}} | data | {"role": row["type"]}
        parts = [{"type": "text", "text": data["text"]}] if "text" in data else objects(data.get("content"))
        yield message, [{"tool": part.get("name"), "callID": part.get("id")} | part for part in parts]


def _order(number: Any) -> str:
    return str(number).zfill(20)


def _messages(
    database: sqlite3.Connection, session_id: str, reading: Reading
) -> Iterator[tuple[dict[str, Any], list[dict[str, Any]]]]:
    def decoded(row: sqlite3.Row) -> dict[str, Any]:
        data = json_object(row["data"])
        reading.bad_lines += not data
        return {"time": {"created": dict(row).get("time_created")}} | data | {"id": row["id"]}

    messages = [decoded(row) for row in database.execute("SELECT * FROM message WHERE session_id = ?", [session_id])]
    for message in sorted(messages, key=lambda each: (_order(_created(each)), str(each["id"]))):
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
    arguments, metadata = mapping(state.get("input")), mapping(state.get("metadata") or state.get("structured"))
    conversation.call(position, tool, tool_input(arguments), at, call_id, arguments)
    if state.get("status") not in ("completed", "error"):
        return
    failed = state["status"] == "error" or bool(metadata.get("exit"))
    error = state.get("error")
    text = string(state.get("output") or mapping(error).get("message") or error) or text_of(state.get("content"))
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
