import os

from tests.transcripts.records import TOKEN, claude_session, result, use, user, write


def test_json_holds_the_messages_and_the_tool_log(cli, path):
    report = cli("transcript", write(path, *claude_session()), "--json").json
    assert (report["transcript"], report["format"]) == (str(path), "claude-code")
    assert report["messages"][2].items() >= {"line": 13, "kind": "rejection", "text": "never delete out"}.items()
    event = {"i": 1, "tool": "Bash", "input": "make menu", "result": "Exit code 2 no such target", "error": True}
    assert report["events"][1].items() >= event.items()
    counts = {"lines": 17, "assistant": 6, "user": 7, "tool_use": 3, "tool_result": 3, "errors": 2, "text_blocks": 3}
    assert report["stats"].items() >= counts.items()


def test_cap_cuts_tool_text_and_zero_keeps_it_all(cli, path):
    write(path, use("a", command="make"), result("a", "word " * 2000, toolUseResult={}))
    assert cli("transcript", path, "--json", "--cap", 9).json["events"][0]["result"] == "word word…"
    assert len(cli("transcript", path, "--json", "--cap", 0).json["events"][0]["result"]) == 9999


def test_the_output_is_redacted(cli, path):
    out = cli("transcript", write(path, user(f"use {TOKEN}"), use("a", command=TOKEN), result("a", TOKEN))).out
    assert "use [REDACTED]" in out
    assert TOKEN not in out


def test_self_check_fails_without_a_tool_call(cli, path):
    assert cli("transcript", write(path, user("hello")), "--self-check").code == 3
    assert cli("transcript", write(path, *claude_session()), "--self-check").code == 0


def test_a_headless_run_is_shown_and_a_subagents_file_is_named(cli, path):
    out = cli("transcript", write(path, user("Add it", entrypoint="sdk-cli"))).out
    assert "Add it" in out and "headless" in out
    assert "subagent's transcript" in cli("transcript", write(path, user("Look", isSidechain=True))).out


def test_a_missing_file_is_exit_2(cli, path):
    failure = cli("transcript", path)
    assert failure.code == 2 and "No such file" in failure.err


def test_latest_never_takes_another_projects_transcript(cli, home, monkeypatch):
    (home / "bakery").mkdir()
    monkeypatch.chdir(home / "bakery")
    write(home / ".claude/projects/other/newest.jsonl", user("elsewhere"))
    assert cli("transcript", "--latest").code == 2
    for age, name in enumerate(["older", "newer"]):
        file = write(home / f".claude/projects/bakery/{name}.jsonl", user(name) | {"cwd": str(home / "bakery")})
        os.utime(file, (age, age))
    assert cli("transcript", "--json").json["messages"][0]["text"] == "newer"
