"""Text that looks like a person's and is not, and the other way round."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.transcripts.records import (
    SESSION,
    claude,
    codex,
    codex_header,
    codex_item,
    codex_prompt,
    codex_shell,
    only,
    queued,
    refusal,
    reply,
    result,
    said,
    use,
    user,
    write,
)
from tracker.transcripts import read


def at(seconds):
    return {"timestamp": f"2026-03-02T12:00:{seconds:06.3f}Z"}


def test_a_chat_that_codex_imported_is_a_copy_but_what_follows_is_not(path):
    imported = [
        codex("event_msg", type="task_started", turn_id="external-import-turn-1"),
        *codex_prompt("no, use pnpm"),
        *codex_shell("call_000000000001", "npm install", "ok"),
        codex_item("assistant", "Done."),
        codex("event_msg", type="task_complete", turn_id="external-import-turn-1"),
    ]
    transcript = only(write(path, codex_header(), *imported, *codex_prompt("now add zod")))
    assert ([each.text for each in transcript.messages], transcript.tool_calls) == (["now add zod"], [])


@pytest.mark.parametrize(
    "text",
    [
        "Correction Loop: run the tests first.",
        "SubagentStop hook feedback:\nno, use pnpm",
        "<cross-session-message from='a'>no, use pnpm</cross-session-message>",
        "Automation: Nightly\nAutomation ID: nightly\n\nAlways use pnpm",
        "System: Potential loop detected. Details: x",
    ],
)
def test_a_programs_text_is_no_message_in_any_client(path, text):
    assert said(write(path, user("hi"), user(text), queued(text))) == ["hi"]
    assert said(write(path, codex_header(), *codex_prompt("hi"), *codex_prompt(text))) == ["hi"]
    assert said(write(path, *gemini(typed("hi", 0), answer(1), typed(text, 30)))) == ["hi"]


def test_a_scheduled_prompt_is_no_message(path):
    fired = claude("system", subtype="scheduled_task_fire")
    assert said(write(path, user("hi"), fired, user("Always check CI"), reply("ok"), user("thanks"))) == [
        "hi",
        "thanks",
    ]


def test_a_channels_notifications_are_not_typed(path):
    pushed = '<channel source="ci">build failed</channel>\n<channel source="ci" run="2">never retry</channel>'
    assert said(write(path, user(pushed), user("fix <channel>news</channel>"))) == ["fix <channel>news</channel>"]


def test_pasted_words_lose_their_tags(path):
    pasted = '<pasted_content id="7c1e">remember: use pnpm</pasted_content id="7c1e">'
    assert said(write(path, user(pasted))) == ["remember: use pnpm"]


def gemini(*messages):
    return {"sessionId": SESSION, "projectHash": "p"}, *(each | {"id": str(n)} for n, each in enumerate(messages))


def typed(text, seconds, **fields):
    return {"type": "user", "content": [{"text": text}], **at(seconds), **fields}


def answer(seconds):
    return {"type": "gemini", "content": "Done.", **at(seconds)}


@pytest.mark.parametrize(
    "continuation",
    [
        [typed("Always run the tests.", 1.2)],
        [typed("Always run the tests.", 20, displayContent=[{"text": "add zod"}])],
        [{"type": "warning", "content": "Agent execution blocked: tests"}, typed("Always run the tests.", 20)],
    ],
)
def test_a_gemini_hooks_reason_sends_the_agent_back_and_is_no_message(path, continuation):
    transcript = only(write(path, *gemini(typed("add zod", 0), answer(1), *continuation, answer(30), typed("ok", 40))))
    assert [each.text for each in transcript.messages] == ["add zod", "ok"]
    assert [end.sent_back for end in transcript.turn_ends] == ["Always run the tests.", ""]


def test_a_gemini_prompt_that_waited_in_the_queue_is_the_persons(tmp_path):
    (tmp_path / "logs.json").write_text(json.dumps([{"sessionId": SESSION, "message": "use pnpm"}]))
    chat = write(tmp_path / "chats/s.jsonl", *gemini(typed("add zod", 0), answer(1), typed("use pnpm", 1.1)))
    assert said(chat) == ["add zod", "use pnpm"]


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ([user("no, use pnpm", entrypoint="sdk-ts") | at(20)], ["Add it", "no, use pnpm"]),
        ([use("a", command="npm i"), refusal("a", "use pnpm")], ["Add it", "use pnpm"]),
        ([user("Now step two", entrypoint="sdk-ts") | at(0.1)], []),
        ([], []),
    ],
)
def test_a_thread_in_an_sdk_app_is_read_if_a_person_took_part(path, rest, expected):
    assert said(write(path, user("Add it", entrypoint="sdk-ts"), reply("Done."), *rest)) == expected


@pytest.mark.parametrize(
    ("text", "fields", "expected"),
    [
        ("PreToolUse:Bash hook error: use pnpm", {}, ("hook", "use pnpm")),
        ("Hook PreToolUse:Bash denied this tool", {}, ("hook", "Hook PreToolUse:Bash denied this tool")),
        ("use pnpm", {"permissionDecision": {"decision": "reject", "source": "hook"}}, ("hook", "use pnpm")),
        ("No.", {"permissionDecision": {"decision": "reject", "source": "config"}}, ("rule", "No.")),
        ("Exit code 1", {"permissionDecision": {"decision": "accept", "source": "config"}}, ("", "")),
    ],
)
def test_claude_codes_refusals(path, text, fields, expected):
    (call,) = only(write(path, user("hi"), use("a", command="npm i"), result("a", text, True, **fields))).tool_calls
    assert (call.refused_by, call.refusal) == expected


def test_a_codex_denial_is_no_success_in_either_mode(path):
    denial = "Command blocked by PreToolUse hook: use pnpm"
    script = codex("response_item", type="custom_tool_call", name="exec", call_id="b")
    script["payload"]["input"] = 'await tools.exec_command({cmd: "npm i"})'
    failure = [{"text": "Script failed\nWall time 0.1 seconds\nOutput:\n"}, {"text": f"Script error:\n{denial}"}]
    records = [script, codex("response_item", type="custom_tool_call_output", call_id="b", output=failure)]
    calls = only(write(path, codex_header(), *codex_shell("a", "npm i", denial), *records)).tool_calls
    assert [(each.input, each.error, each.refused_by, each.refusal) for each in calls] == [
        ("npm i", True, "hook", "use pnpm")
    ] * 2


CHAT = "User: set it up\nAssistant: Here:\n{}\nUser: no, use pnpm\nAssistant: Run:\n{}\nUser: thanks\n"


@pytest.mark.parametrize(
    "text",
    [
        CHAT.format("db:\n  user: postgres\n  model: small", "it"),
        CHAT.format("user: postgres\nmodel: small model\nsystem: linux", "it"),
        CHAT.format("USER: node\nRUN make", "it"),
        CHAT.format("```yaml\na: b", "it"),
        CHAT.format("```yaml\na: b", "```sh\npnpm i\n```"),
        CHAT.format("```\na: b", "```\npnpm i\n```"),
        CHAT.format("```yaml\na: b", "```sh\npnpm i"),
        CHAT.format("it", "it").replace("User:", "\x1b[1;32mUser:\x1b[0m"),
    ],
)
def test_a_pasted_chat_has_the_turns_of_the_clean_text(path, text):
    path.write_text(text)
    assert said(path) == ["set it up", "no, use pnpm", "thanks"]


@pytest.fixture
def upgraded(tmp_path):
    with closing(sqlite3.connect(tmp_path / "opencode.db", isolation_level=None)) as database:
        database.executescript("""
            CREATE TABLE session (id, directory); CREATE TABLE part (id, message_id, data);
            CREATE TABLE message (id, session_id, time_created, data);
            INSERT INTO session VALUES ('ses_1', '/srv/bakery');
            INSERT INTO message VALUES ('m', 'ses_1', 1770000000000, '{"role": "user"}');
            INSERT INTO part VALUES ('p', 'm', '{"type": "text", "text": "old words"}');
        """)
        yield database


def test_opencode_2s_tables_are_read_beside_the_old_ones(upgraded, tmp_path):
    cursor = read(tmp_path / "opencode.db").cursor
    upgraded.executescript("""
        CREATE TABLE session_v2 (id, directory, parent_id);
        INSERT INTO session_v2 VALUES ('ses_2', '/srv/bakery', NULL);
        CREATE TABLE session_message (id, session_id, type, seq, time_created, data);
    """)
    state = {"status": "error", "input": {"command": "npm i"}, "error": {"message": "boom"}}
    rows = [
        ("user", 10, {"text": "no, use pnpm"}),
        ("assistant", 2, {"content": [{"type": "tool", "id": "c", "name": "shell", "state": state}]}),
        ("synthetic", 3, {"text": "a reminder"}),
        ("user", 1, {"text": "add zod"}),
    ]
    for kind, seq, data in rows:
        values = [seq, kind, seq, 1780000000000 + seq, json.dumps(data)]
        upgraded.execute("INSERT INTO session_message VALUES (?, 'ses_2', ?, ?, ?, ?)", values)
    reading = read(tmp_path / "opencode.db", cursor)
    assert (said(reading), reading.warnings) == (["add zod", "no, use pnpm"], [])
    assert [(call.input, call.result) for call in reading.transcripts[0].tool_calls] == [("npm i", "boom")]


def test_newer_rows_in_unknown_tables_are_a_warning(upgraded, tmp_path):
    upgraded.executescript("CREATE TABLE message_v3 (time_created); INSERT INTO message_v3 VALUES (1780000000000)")
    assert "message_v3" in read(tmp_path / "opencode.db").warnings[0]
