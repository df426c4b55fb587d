import json
import os
import subprocess
import sys
import time

import pytest

from correctionloop import hook
from correctionloop.unattended import announce, jobs, pinned, queue
from correctionloop.unattended.launch import hook_command
from correctionloop.unattended.log import failed_at, log_path
from correctionloop.unattended.reminder import reminder_for
from tests.agents.helpers import run_hook, wait_for_capture
from tests.factories import ClaudeChat, write_skill

REPORT = '{"findings": []}'


def failure(error, command="pytest", **more):
    return {"tool_name": "Bash", "tool_input": {"command": command}, "error": error, **more}


def end(transcript):
    hook.on_end(json.dumps({"transcript_path": transcript}).encode())


class FakeCommands:
    """Stands in for the product's commands, and notes each call."""

    def __init__(self):
        self.calls, self.during, self.result = [], [], (0, REPORT, "")

    def __call__(self, *arguments, timeout=None):
        self.calls.append(arguments)
        if self.during:
            self.during.pop(0)()
        return subprocess.CompletedProcess(arguments, *self.result)


@pytest.fixture
def commands(monkeypatch):
    fake = FakeCommands()
    monkeypatch.setattr(jobs, "_run", fake)
    return fake


@pytest.fixture
def started(monkeypatch):
    workers = []
    monkeypatch.setattr(announce, "_start_detached", lambda command: workers.append("started"))
    return workers


@pytest.fixture
def transcripts(home):
    paths = [home / f"{name}.jsonl" for name in "abc"]
    for path in paths:
        path.touch()
    return [str(path) for path in paths]


def test_an_ended_conversation_becomes_an_issue_despite_the_projects_own_database(home, manage):
    write_skill(home / ".claude/skills")
    chat = ClaudeChat(home / "chat é.jsonl", cwd=home).user("add lodash").skill("deps").agent("I ran npm install.")
    chat.user("remember: always use pnpm to add packages, never npm")
    theirs = f"sqlite:///{home}/project.db"

    ended = run_hook("end", {"transcript_path": str(chat.path)}, DATABASE_URL=theirs)
    wait_for_capture()

    assert (ended.returncode, ended.stdout, ended.stderr) == (0, b"", b"")
    [issue] = manage("tracker", "issues", "deps").json
    assert "pnpm" in issue["title"]
    assert not (home / "project.db").exists()
    assert "pnpm" not in log_path().read_text()


def test_the_first_end_starts_a_capture_and_those_meanwhile_make_one_more(commands, started, transcripts):
    first, second, third = transcripts
    end(first)
    commands.during = [lambda: [end(path) for path in (second, third, second)]]

    jobs.drain()

    assert started == ["started"]
    assert commands.calls == [("capture", "--json", first), ("capture", "--json", second, third)]
    assert not queue.waiting()


def test_a_capture_that_could_not_start_is_marked_and_tried_again_at_the_next_end(commands, started, transcripts):
    commands.result = (2, "", "ERROR: the database is down")
    end(transcripts[0])
    jobs.drain()
    assert len(commands.calls) == 1
    assert failed_at("capture")
    assert "the database is down" in log_path().read_text()

    commands.result = (0, REPORT, "")
    end(transcripts[1])
    jobs.drain()
    assert commands.calls[-1] == ("capture", "--json", *transcripts[:2])
    assert failed_at("capture") is None


@pytest.mark.usefixtures("data_file")
def test_a_transcript_waits_for_a_database_that_cannot_be_used(started, home, manage):
    chat = ClaudeChat(home / "chat.jsonl", cwd=home).user("remember: always use pnpm to add packages")
    pinned.write_pinned(pinned.Pinned({"claude": 0}, {"DATABASE_URL": "unusable"}))
    end(str(chat.path))
    jobs.drain()
    assert list(queue.waiting().values()) == [chat.path]

    pinned.write_pinned(pinned.Pinned())
    jobs.drain()
    assert (queue.waiting(), manage("surface", "--json").json["needs_skill"]) == ({}, 1)


def test_an_unreadable_transcript_is_not_tried_for_ever(commands, started, transcripts):
    commands.result = (1, REPORT, "ERROR: unknown format")
    end(transcripts[0])
    jobs.drain()
    assert failed_at("capture")
    assert not queue.waiting()


def test_a_conversation_with_no_file_starts_no_capture_of_everything(commands, started, home):
    end(str(home / "never-written.jsonl"))
    end(str(home))
    jobs.drain()
    assert (commands.calls, queue.waiting()) == ([], {})


def test_a_crash_of_the_worker_counts_as_a_failed_capture(started, transcripts):
    end(transcripts[0])
    pinned.pinned_path().write_text("{broken")
    assert jobs.drain() == 1
    assert failed_at("capture")
    assert queue.waiting()


@pytest.mark.parametrize("action", ["end", "failure"])
@pytest.mark.parametrize(
    "given", [b"", b"\xff\xfe", b"[1]", b'{"transcript_path": null, "error": 7}', b"[" * 99_999], ids=range(5)
)
def test_no_payload_fails_the_agent(action, given):
    done = run_hook(action, given)
    assert (done.returncode, done.stdout) == (0, b"")
    wait_for_capture()


def test_an_unusable_data_folder_does_not_fail_the_agent(home):
    (home / "data").write_text("a file")
    done = run_hook("end", {"transcript_path": "/srv/chat.jsonl"})
    assert done.returncode == 0
    assert b"Correction Loop:" in done.stderr


@pytest.mark.parametrize("action", ["start", "end", "failure"])
def test_hooks_do_nothing_during_our_own_calls(action, home):
    payload = failure("Exit code 1\nboom", transcript_path=str(home))
    assert run_hook(action, payload, CORRECTIONLOOP_OWN_CALL="1").stdout == b""
    assert not (home / "data").exists()


def test_the_end_hook_imports_no_django_even_where_it_could(home):
    command = [sys.executable, "-X", "importtime", *hook_command("end")[3:]]
    with queue.worker_lock():
        done = subprocess.run(command, input=b'{"transcript_path": "/srv/chat.jsonl"}', capture_output=True)
    assert b"unattended.announce" in done.stderr
    assert b"django" not in done.stderr


def test_the_start_hook_says_when_the_database_cannot_be_used(home):
    pinned.write_pinned(pinned.Pinned({"claude": 0}, {"DATABASE_URL": "mysql://me:hunter2@db/x"}))
    done = run_hook("start", {"source": "startup"})
    output = json.loads(done.stdout)["hookSpecificOutput"]
    assert (done.returncode, output["hookEventName"]) == (0, "SessionStart")
    assert output["additionalContext"].startswith("Correction Loop: the database or a setting cannot be used")
    assert "must start with postgres://" in log_path().read_text()
    assert "hunter2" not in log_path().read_text()


def test_the_brief_is_not_repeated_after_a_compaction():
    assert run_hook("start", {"source": "compact"}).stdout == b""


def test_the_morning_makes_up_for_a_missed_night_and_sends_once_configured(commands, cli, home):
    commands.result = (0, "# Briefing", "")
    jobs.morning()
    cli("config", "set", "briefing_email", "me@example.com")
    jobs.morning()
    assert commands.calls == [("capture", "--json"), ("surface", "--markdown"), ("surface", "--markdown", "--send")]
    assert (home / "data/briefing.md").read_text() == "# Briefing"


def test_a_failed_morning_leaves_no_stale_briefing(commands, home):
    jobs.morning()
    commands.result = (1, "", "boom")
    assert jobs.morning() == 1
    assert "could not be made" in (home / "data/briefing.md").read_text()
    assert failed_at("surface")


def test_a_tool_failure_gets_one_line_without_the_error_in_it():
    output = json.loads(run_hook("failure", failure("Exit code 1\nECONNRESET by peer")).stdout)["hookSpecificOutput"]
    assert output["hookEventName"] == "PostToolUseFailure"
    assert "suggest --error" in output["additionalContext"]
    assert "\n" not in output["additionalContext"]
    assert "ECONNRESET" not in output["additionalContext"]


def test_the_same_failure_is_silent_for_ten_minutes(home):
    assert reminder_for(failure("Exit code 1\n2 failed in 0.31s"))
    assert not reminder_for(failure("Exit code 1\n2 failed in 0.45s"))
    assert reminder_for(failure("Exit code 1\nImportError: yaml"))
    for mark in (home / "data/hooks/reminded").iterdir():
        os.utime(mark, (time.time() - 601,) * 2)
    assert reminder_for(failure("Exit code 1\n2 failed in 0.31s"))


@pytest.mark.parametrize(
    "error",
    [
        "Exit code 127\nbash: gti: command not found",
        "Exit code 1\ngit: 'stauts' is not a git command. See 'git --help'.\n\nThe most similar command is\n\tstatus",
        "Exit code 1\ncat: READNE.md: No such file or directory",
        "File does not exist. Note: your current working directory is /srv/shop.",
        "Exit code 2\nls: unrecognized option '--colour'\nTry 'ls --help' for more information.",
        "Exit code 129\nerror: unknown option `amned'\n" + "usage: git commit\n" * 40,
    ],
)
def test_a_typo_gets_no_reminder(error):
    assert reminder_for(failure(error)) == ""


@pytest.mark.parametrize(
    "error",
    [
        "Exit code 1\nmain.c:1:10: fatal error: zlib.h: No such file or directory",
        "Exit code 1\nModuleNotFoundError: No module named 'yaml'",
        "Exit code 2\n" + "compiling\n" * 30 + "sh: protoc: command not found\nmake: *** [all] Error 127",
    ],
)
def test_a_real_failure_that_reads_like_a_typo_gets_one(error):
    assert reminder_for(failure(error))


def test_an_interruption_and_our_own_commands_get_no_reminder():
    assert not reminder_for(failure("Interrupted", is_interrupt=True))
    assert not reminder_for(failure("Exit code 1\nabsent", "correctionloop tracker skill-exists x"))


def test_gemini_gets_a_reminder_only_for_a_command_that_failed():
    def after(output):
        return {"tool_name": "run_shell_command", "tool_response": {"llmContent": output}}

    assert run_hook("failure", after("Output: fine\nProcess Group PGID: 41")).stdout == b""
    reply = json.loads(run_hook("failure", after("Output: boom\nExit Code: 3\nProcess Group PGID: 41")).stdout)
    assert reply["hookSpecificOutput"]["hookEventName"] == "AfterTool"
    assert not reminder_for(after("Output: boom\nExit Code: 3\nProcess Group PGID: 97"))
