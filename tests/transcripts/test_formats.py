import codecs
import gzip
import json
import sqlite3
import zipfile
from contextlib import closing

import pytest
import zstandard

from tests.transcripts.records import SESSION, only, said, write
from tests.transcripts.samples import (
    AIDER,
    ANSWERED,
    ASKED,
    CORRECTED,
    GEMINI_HEADER,
    PLAIN,
    SAMPLES,
    SPECSTORY,
    claude_ai_chat,
    copilot,
    cursor_line,
    opencode_messages,
)
from tracker.transcripts import NotATranscript, read, signature

SAVED_AS = {
    "clean": str.encode,
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: ("\n \n" + text.replace("}\n", "}\n\n") + "\n\n").encode(),
    "no last line end": lambda text: text.rstrip("\n").encode(),
    "zstandard": lambda text: zstandard.compress(text.encode()),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_is_known_by_its_content_however_it_was_saved(tmp_path, name):
    path = tmp_path / "file"
    for way, save in SAVED_AS.items():
        path.write_bytes(save(SAMPLES[name]))
        reading = read(path)
        assert (way, reading.format, said(reading)) == (way, name.split()[0], [ASKED, CORRECTED])
        assert (way, reading.bad_lines, reading.warnings) == (way, 0, [])
        assert reading.transcripts[0].messages[1].prev_assistant == ANSWERED


@pytest.mark.parametrize(
    "record",
    [
        {"session_id": "s", "hook_event_name": "UserPromptSubmit", "prompt": "no, use pnpm"},
        {"display": "no, use pnpm", "timestamp": 1, "sessionId": "s"},
        {"type": "result", "result": "no, use pnpm", "session_id": "s"},
        {"agentType": "reviewer"},
        {"hooks": {}},
    ],
)
def test_an_agents_side_files_are_not_conversations(path, record):
    assert read(write(path, record)).skip_reason == "not_a_conversation"


@pytest.mark.parametrize("content", [b"# Notes\n\nNothing here.", b'{"name": "x"}\n{"name": "y"}\n', b"\x89PNG\0\1"])
def test_an_unknown_file_is_refused(path, content):
    path.write_bytes(content)
    with pytest.raises(NotATranscript, match="known format"):
        read(path)


def test_gemini_keeps_the_last_version_of_a_message_and_follows_rewinds(tmp_path):
    call = {"id": "c", "name": "run_shell_command", "args": {"command": "make"}, "status": "scheduled"}
    done = call | {"status": "success", "result": [{"functionResponse": {"response": {"output": "x\nExit Code: 2"}}}]}
    skill = {"id": "s", "name": "activate_skill", "args": {"name": "menu"}, "status": "success"}
    path = write(
        tmp_path / "bakery/chats/session.jsonl",
        GEMINI_HEADER,
        {"id": "1", "type": "user", "content": "<hook_context>Correction Loop: 1 issue</hook_context>\n\ngo"},
        {"id": "2", "type": "gemini", "toolCalls": [call]},
        {"id": "2", "type": "gemini", "toolCalls": [done, skill]},
        {"$patch": {"removeIds": ["1"]}},
        {"id": "3", "type": "user", "content": "undone"},
        {"$rewindTo": "3"},
        {"id": "4", "type": "user", "content": "no"},
    )
    (tmp_path / "bakery/.project_root").write_text("/srv/bakery\n")
    transcript = only(path)
    assert [(message.text, message.loaded) for message in transcript.messages] == [("go", []), ("no", ["menu"])]
    assert ([call.error for call in transcript.tool_calls], transcript.cwd) == ([True, False], "/srv/bakery")


def test_copilot_leaves_out_skill_bodies_and_subagents(path):
    write(
        path,
        copilot("skill.invoked", name="menu", path="/skills/menu/SKILL.md"),
        copilot("user.message", content="Rules", source="skill-menu"),
        copilot("user.message", content="Look around") | {"agentId": "a"},
        copilot("tool.execution_start", toolCallId="c", toolName="bash", arguments={"command": "make"}),
        copilot(
            "tool.execution_complete", toolCallId="c", success=True, result={"content": "<ended with exit code 3>"}
        ),
        copilot("user.message", content="no", transformedContent="<current_datetime>now</current_datetime>no!"),
    )
    transcript = only(path)
    assert [(message.text, message.loaded) for message in transcript.messages] == [("no", ["menu"])]
    assert transcript.tool_calls[0].error


def test_cursors_project_and_subagents_are_told_from_the_path(tmp_path):
    project = tmp_path / "my.bakery-app"
    project.mkdir()
    slug = "".join(letter if letter.isalnum() else "-" for letter in str(project)).strip("-")
    folder = tmp_path / slug / "agent-transcripts" / SESSION
    transcript = only(write(folder / f"{SESSION}.jsonl", cursor_line("user", "go")))
    assert (transcript.native_id, transcript.cwd) == (SESSION, str(project))
    assert read(write(folder / "subagents/a.jsonl", cursor_line("user", "go"))).skip_reason == "subagent"


def test_specstory_names_the_session_that_it_renders(path):
    path.write_text(SPECSTORY, encoding="utf-8")
    transcript = only(path)
    assert (transcript.agent, transcript.native_id, transcript.tool_calls[0].input) == (
        "claude-code",
        SESSION,
        "make menu",
    )
    assert [message.at and message.at.hour for message in transcript.messages] == [12, None]


def test_each_aider_run_is_a_conversation_and_an_echoed_command_counts_once(path):
    path.write_text(AIDER + "\n# aider chat started at 2026-03-03 09:00:00\n\n#### /ask why  \n\n#### why  \n", "utf-8")
    reading = read(path)
    assert said(reading) == [ASKED, CORRECTED, "/ask why"]
    assert len({transcript.native_id for transcript in reading.transcripts}) == 2


def test_a_label_inside_a_code_fence_is_not_a_speaker(path):
    path.write_text("User: write a config\nAssistant: Here:\n```yaml\nuser: admin\n```\nUser: thanks")
    assert said(path) == ["write a config", "thanks"]


def test_a_chat_with_no_id_is_the_same_when_copied_or_grown(path, tmp_path):
    path.write_text(SAMPLES["text"], encoding="utf-8")
    first = read(path)
    (tmp_path / "copy").write_text(SAMPLES["plain list"], encoding="utf-8")
    path.write_text(SAMPLES["text"] + "User: more", encoding="utf-8")
    name = first.transcripts[0].native_id
    assert only(tmp_path / "copy").native_id == only(path, cursor=first.cursor).native_id == name
    assert only(path).native_id != name


def test_an_edited_claude_ai_message_counts_in_its_last_version(path):
    chat = claude_ai_chat()
    chat["chat_messages"].insert(2, {"uuid": "draft", "sender": "human", "text": "a first draft"})
    for message, parent in zip(chat["chat_messages"], ("root", "m0", "m1", "m1"), strict=True):
        message["parent_message_uuid"] = parent
    assert said(write(path, [chat])) == [ASKED, CORRECTED]


def test_an_export_is_read_from_its_zip(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("user.json", "{}")
        archive.writestr("export/conversations-000.json", SAMPLES["chatgpt"])
        archive.writestr("export/conversations-001.json", SAMPLES["chatgpt"])
        archive.writestr("export/conversations-002.json", "[]")
    reading = read(path)
    assert (said(reading), reading.warnings) == ([ASKED, CORRECTED] * 2, [])


def test_a_cut_off_export_keeps_its_whole_conversations(path):
    path.write_text(json.dumps([claude_ai_chat(), claude_ai_chat()])[:-40])
    reading = read(path)
    assert said(reading) == [ASKED, CORRECTED]
    assert "not valid JSON" in reading.warnings[0]


def test_one_conversation_per_line(path):
    assert len(read(write(path, {"messages": PLAIN}, {"messages": PLAIN[:2]})).transcripts) == 2


def add_session(database, name, messages, parent=None, permission=None):
    database.execute("INSERT INTO session VALUES (?, ?, '/srv/bakery', ?)", [name, parent, permission])
    for number, message in enumerate(messages):
        key = f"{name}-{number}"
        database.execute("INSERT INTO message VALUES (?, ?, ?)", [key, name, json.dumps(message["info"])])
        for part_number, part in enumerate(message["parts"]):
            database.execute("INSERT INTO part VALUES (?, ?, ?)", [f"{key}-{part_number}", key, json.dumps(part)])


@pytest.fixture
def opencode(tmp_path):
    with closing(sqlite3.connect(tmp_path / "opencode.db", isolation_level=None)) as database:
        database.executescript(
            "PRAGMA journal_mode=wal; PRAGMA synchronous=off;"
            "CREATE TABLE session (id, parent_id, directory, permission);"
            "CREATE TABLE message (id, session_id, data); CREATE TABLE part (id, message_id, data);"
        )
        add_session(database, "ses_1", opencode_messages())
        yield database


def test_opencode_leaves_out_subagents_and_headless_runs(opencode, tmp_path):
    denied = [{"permission": name, "action": "deny"} for name in ("question", "plan_exit")]
    add_session(opencode, "ses_2", opencode_messages(), parent="ses_1")
    add_session(opencode, "ses_3", opencode_messages(), permission=json.dumps(denied))
    reading = read(tmp_path / "opencode.db")
    assert (said(reading), reading.skipped) == ([ASKED, CORRECTED], {"subagent": 1, "headless": 1})


def test_opencode_gives_only_changed_sessions_while_it_is_running(opencode, tmp_path):
    path = tmp_path / "opencode.db"
    cursor, before = read(path).cursor, signature(path)
    shell = {"tool": "bash", "state": {"status": "completed", "input": {"command": "make"}, "metadata": {"exit": 2}}}
    skill = {"tool": "skill", "state": {"status": "completed", "input": {"name": "menu"}}}
    parts = [part | {"type": "tool"} for part in (shell, skill)]
    add_session(opencode, "ses_2", [{"info": {"role": "assistant"}, "parts": parts}])
    transcript = only(path, cursor=cursor)
    assert signature(path) != before
    assert (transcript.native_id, transcript.tool_calls[0].error, transcript.skill_loads[0].name) == (
        "ses_2",
        True,
        "menu",
    )


def test_reading_opencodes_database_writes_nothing(opencode, tmp_path):
    opencode.close()
    before = {file: file.read_bytes() for file in tmp_path.glob("opencode*")}
    assert said(tmp_path / "opencode.db") == [ASKED, CORRECTED]
    assert {file: file.read_bytes() for file in tmp_path.glob("opencode*")} == before


def test_opencodes_older_files(tmp_path):
    for number, message in enumerate(opencode_messages()):
        write(tmp_path / f"message/ses_1/msg_{number}.json", message["info"])
        write(tmp_path / f"part/msg_{number}/prt_1.json", message["parts"][0])
    assert said(write(tmp_path / "session/project/ses_1.json", {"id": "ses_1", "time": {}})) == [ASKED, CORRECTED]
