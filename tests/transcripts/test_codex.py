import json

import pytest

from tests.transcripts.records import (
    NOON,
    SESSION,
    codex,
    codex_header,
    codex_item,
    codex_prompt,
    codex_session,
    codex_shell,
    only,
    said,
    write,
)
from tracker.transcripts import read

LATER = "2026-03-02T12:05:00.000Z"


def completed(**item):
    return codex("event_msg", type="item_completed", item=item)


def test_a_prompt_stored_twice_is_read_once(path):
    transcript = only(write(path, *codex_session()))
    assert [(message.line, message.loaded) for message in transcript.messages] == [(5, []), (12, ["menu"])]
    assert [(call.input, call.error) for call in transcript.tool_calls][1] == ("make menu", True)


def test_the_current_shape_and_code_mode(path):
    script = codex("response_item", type="custom_tool_call", name="exec", input="tools.exec_command({})", call_id="s")
    write(
        path,
        codex_header(git={"repository_url": "https://git.example/bakery"}),
        completed(type="UserMessage", id=SESSION, content=[{"type": "text", "text": "$menu add rye"}]),
        codex_item("user", "<skill>\n<name>menu</name>\n<path>/skills/menu/SKILL.md</path>\n</skill>"),
        script,
        completed(
            type="CommandExecution", id="e1", command=["bash", "-c", "make"], exit_code=2, aggregated_output="no"
        ),
        completed(type="CommandExecution", id="e2", command=["ls"], exit_code=0, source="user_shell"),
    )
    transcript = only(path)
    assert (transcript.remote, transcript.messages[0].native_id) == ("https://git.example/bakery", SESSION)
    assert [(load.name, load.path) for load in transcript.skill_loads] == [("menu", "/skills/menu/SKILL.md")]
    assert [(call.input, call.result, call.error) for call in transcript.tool_calls] == [("make", "no", True)]


def test_the_oldest_shape_has_bare_items(path):
    texts = (
        "<user_instructions>\nTest\n</user_instructions>",
        "<environment_context><cwd>/w</cwd></environment_context>",
    )
    items = [codex_item("user", text)["payload"] for text in (*texts, "go", "no, stop")]
    write(path, {"id": SESSION, "timestamp": NOON, "instructions": None}, {"record_type": "state"}, *items)
    assert (said(path), only(path).cwd) == (["go", "no, stop"], "/w")


@pytest.mark.parametrize(
    ("output", "failed"),
    [
        (json.dumps({"output": "no", "metadata": {"exit_code": 1}}), True),
        ("Exit code: 127\nWall time: 1\nOutput:\nno", True),
        ("apply_patch verification failed: no such lines", True),
        ("Process exited with code 0\nOutput:\nProcess exited with code 1\n" + "more text " * 900, False),
        ("Process exited with code 1\nOutput:\nProcess exited with code 0\n" + "more text " * 900, True),
    ],
)
def test_failure_is_read_from_the_outputs_header(path, output, failed):
    assert only(write(path, codex_header(), *codex_shell("c", "make", output))).tool_calls[0].error is failed


def test_a_long_command_gets_its_exit_code_from_the_later_event(path):
    ended = codex("event_msg", type="exec_command_end", call_id="c", exit_code=1, aggregated_output="late")
    write(path, codex_header(), *codex_shell("c", "make", "Process running with session ID 4\nOutput:\n"), ended)
    assert [(call.result, call.error) for call in only(path).tool_calls] == [("late", True)]


@pytest.mark.parametrize(
    ("header", "reason"),
    [
        ({"source": "exec"}, "headless"),
        ({"source": {"subagent": "review"}}, "subagent"),
        ({"thread_source": "subagent", "parent_thread_id": "p"}, "subagent"),
        ({"thread_source": "subagent", "source": "vscode"}, None),
    ],
)
def test_the_header_says_whether_a_person_was_there(path, header, reason):
    assert read(write(path, codex_header(**header), *codex_prompt("go"))).skip_reason == reason


def test_an_editors_context_is_not_part_of_the_prompt(path):
    prompt = "# Context from my IDE setup:\n\n## Open tabs:\n- a.py\n\n## My request for Codex:\nuse tabs"
    assert said(write(path, codex_header(), *codex_prompt(prompt))) == ["use tabs"]


def test_an_old_forks_replay_is_context_only(path):
    write(path, codex_header(id="fork", forked_from_id=SESSION), *codex_session(), *codex_prompt("new", LATER))
    transcript = only(path)
    assert [(message.text, message.loaded) for message in transcript.messages] == [("new", ["menu"])]
    assert (transcript.native_id, transcript.tool_calls, transcript.skill_loads) == ("fork", [], [])


def test_a_slow_replay_is_known_by_its_turn_ids(path):
    def turn(milliseconds, text):
        started = codex("event_msg", LATER, type="task_started", turn_id=f"019c0000-{milliseconds}-7000-8000-0")
        return [started, *codex_prompt(text, LATER)]

    header = codex_header(id="019c0000-5000-7000-8000-0", forked_from_id=SESSION)
    assert said(write(path, header, *turn("1000", "old"), *turn("9000", "new"))) == ["new"]


def test_a_current_fork_copies_nothing_so_nothing_is_dropped(path):
    assert said(write(path, codex_header(forked_from_id="p", history_base={}), *codex_prompt("new"))) == ["new"]
