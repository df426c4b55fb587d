import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.transcripts.records import (
    TOKEN,
    append,
    claude_session,
    codex_session,
    lines,
    only,
    queue,
    reply,
    said,
    use,
    user,
    write,
)
from tracker.transcripts import read


def test_only_the_appended_line_is_read(path):
    first = read(write(path, *[user("go"), reply("Done.")] * 3500))
    append(path, user("no, use pnpm"))
    second = read(path, first.cursor)
    (message,) = second.transcripts[0].messages
    assert (second.stats["lines"], message.line, message.prev_assistant) == (1, 7001, "Done.")
    assert said(read(path, second.cursor)) == []


@pytest.mark.parametrize("session", [claude_session, codex_session])
@settings(max_examples=40)
@given(cuts=st.lists(st.floats(0, 1), max_size=12), whole_lines=st.booleans())
def test_reading_in_pieces_gives_the_same_as_reading_at_once(tmp_path_factory, session, cuts, whole_lines):
    path = tmp_path_factory.getbasetemp() / "growing.jsonl"
    content = lines(record | {"version": "2.1.300"} for record in session()).encode()
    cursor, messages, calls = None, [], {}
    for cut in [*sorted(cuts), 1]:
        end = int(cut * len(content))
        path.write_bytes(content[: content.find(b"\n", end) if whole_lines and end < len(content) else end])
        reading = read(path, cursor)
        assert (reading.bad_lines, reading.rewritten) == (0, False)
        cursor = json.loads(json.dumps(reading.cursor))
        for transcript in reading.transcripts:
            messages += transcript.messages
            calls |= {call.native_id: call for call in transcript.tool_calls}
    whole = only(path)
    assert (messages, list(calls.values())) == (whole.messages, whole.tool_calls)


@pytest.mark.parametrize("replacement", [["use tabs"], ["use yarn", "and more"], []])
def test_a_rewritten_file_is_noticed_and_read_from_the_top(path, replacement):
    header = {"type": "summary", "summary": "Menu"}
    cursor = read(write(path, header, user("use pnpm"))).cursor
    reading = read(write(path, header, *map(user, replacement)), cursor)
    assert (reading.rewritten, said(reading)) == (True, replacement)


@pytest.mark.parametrize("damage", [{"offset": "x"}, {"context": {}}, {"offset": -5}, {"reader": None}])
def test_a_cursor_that_does_not_fit_means_reading_from_the_top(path, damage):
    cursor = read(write(path, user("go"))).cursor
    assert said(read(path, cursor | damage)) == ["go"]


def test_the_cursor_holds_no_secret(path):
    write(path, user(f"use {TOKEN}"), reply(f"Using {TOKEN}"), use("a", command=f"login {TOKEN}"))
    append(path, queue("enqueue", f"again {TOKEN}"), {"type": "custom-title", "customTitle": TOKEN})
    assert TOKEN[4:] not in json.dumps(read(path).cursor)
