import json
import os
import shlex
import sys
import time
from pathlib import Path

import pytest

from tests.bench import replies
from tracker.llm import OWN_CALL_MARKER, ModelError, Request, model_from_spec, record
from tracker.llm.schemas import BOOLEAN
from tracker.llm.types import BadReply, ModelDown, TimedOut

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in programs are shell scripts")

REQUEST = Request("check", "Be brief.", "Geht's? ✓", record(ok=BOOLEAN))
GOOD = {"type": "result", "is_error": False, "structured_output": {"ok": True}}


@pytest.fixture
def program(home, monkeypatch):
    """Put a shell script first on PATH. It leaves its arguments, input, folder and environment in HOME."""
    folder = home / "my bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def install(name, script):
        path = folder / name
        notes = 'printf "%s\\n" "$@" > ~/arguments; cat > ~/input; env > ~/environment; ls -A > ~/listing'
        path.write_text(f"#!/bin/sh\n{notes}\n{script}\n")
        path.chmod(0o755)
        return path

    return install


def printing(value):
    return f"printf '%s\\n' {shlex.quote(json.dumps(value))}"


def test_a_command_gets_the_request_and_its_own_arguments(program, home):
    program("answer", printing({"ok": True}))

    assert model_from_spec("command:answer --tone 'very dry'").ask(REQUEST) == {"ok": True}

    assert (home / "arguments").read_text().splitlines() == ["--tone", "very dry"]
    assert json.loads((home / "input").read_bytes()) == {
        "task": "check",
        "system": "Be brief.",
        "prompt": f"{OWN_CALL_MARKER}\nGeht's? ✓",
        "schema": REQUEST.schema,
    }


def test_a_commands_path_may_hold_spaces(program):
    assert model_from_spec(f"command:{program('answer', printing({'ok': True}))}").ask(REQUEST) == {"ok": True}


def test_a_failing_command_is_quoted(program):
    program("answer", "echo 'out of ink' >&2; exit 3")
    with pytest.raises(ModelError, match="answer exited 3: out of ink"):
        model_from_spec("command:answer").ask(REQUEST)


@pytest.mark.parametrize("spec", ["command:absent", "claude-cli", "codex-cli"])
def test_a_missing_program_is_down(spec, home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    with pytest.raises(ModelDown, match="absent|not on PATH"):
        model_from_spec(spec).ask(REQUEST)


def test_a_timeout_also_kills_what_the_program_started(program, home):
    program("answer", "(while :; do touch ~/alive; sleep 0.02; done) & wait")
    with pytest.raises(TimedOut):
        model_from_spec("command:answer", timeout=0.5).ask(REQUEST)
    (home / "alive").unlink(missing_ok=True)
    time.sleep(0.2)
    assert not (home / "alive").exists()


def test_requests_can_be_recorded_answered_and_replayed(home):
    spec = "command:" + shlex.join([sys.executable, replies.__file__, str(home)])
    with pytest.raises(ModelError, match="recorded"):
        model_from_spec(spec).ask(REQUEST)
    [recorded] = home.glob("requests/*")
    Path(home, "answers", f"{recorded.stem}.json").write_text('{"ok": false}')

    assert model_from_spec(spec).ask(REQUEST) == {"ok": False}
    assert not recorded.exists()


@pytest.mark.parametrize("output", [GOOD, [{"type": "system"}, GOOD]])
def test_claude_runs_isolated_in_an_empty_folder(program, home, output):
    program("claude", printing(output))
    (home / "CLAUDE.md").touch()

    assert model_from_spec("claude-cli:sonnet").ask(REQUEST) == {"ok": True}

    assert {"--safe-mode", "--no-session-persistence", "sonnet"} <= set((home / "arguments").read_text().split())
    variables = set((home / "environment").read_text().splitlines())
    assert {"CORRECTIONLOOP_OWN_CALL=1", "CLAUDE_CODE_DISABLE_ATTACHMENTS=1"} <= variables
    assert (home / "listing").read_text() == ""


def test_an_older_claude_gets_its_hooks_disabled_another_way(program, home):
    refusal = """case "$*" in *--safe-mode*) echo "error: unknown option '--safe-mode'" >&2; exit 1;; esac"""
    program("claude", f"{refusal}\n{printing(GOOD)}")
    assert model_from_spec("claude-cli").ask(REQUEST) == {"ok": True}
    assert "disableAllHooks" in (home / "arguments").read_text()


@pytest.mark.parametrize(
    ("result", "code", "error", "cause"),
    [
        ({"subtype": "success", "result": "All is well."}, 0, BadReply, "prose"),
        ({"subtype": "error_max_structured_output_retries", "is_error": True}, 1, BadReply, "schema"),
        ({"subtype": "success", "is_error": True, "result": "Not logged in"}, 1, ModelDown, "Not logged in"),
    ],
)
def test_claudes_failures_are_told_apart(program, result, code, error, cause):
    program("claude", f"{printing({'type': 'result', **result})}; exit {code}")
    with pytest.raises(error, match=cause):
        model_from_spec("claude-cli").ask(REQUEST)


def test_codex_disables_only_the_features_it_has_and_every_mcp_server(program, home):
    program(
        "codex",
        """case "$1" in features) echo "hooks stable true"; echo "unbounded_connection_retries x y"; exit;;
        mcp) echo '[{"name": "notes"}]'; exit;; esac
        while [ "$1" != -o ]; do shift; done; echo '{"ok": true}' > "$2" """,
    )

    assert model_from_spec("codex-cli").ask(REQUEST) == {"ok": True}

    arguments = set((home / "arguments").read_text().split())
    assert {"--ephemeral", "read-only", "hooks", "mcp_servers.notes.enabled=false"} <= arguments
    assert "unbounded_connection_retries" in arguments
    assert "sleep_tool" not in arguments


def test_codex_names_a_failed_turn(program):
    program("codex", printing({"type": "turn.failed", "error": {"message": "unexpected status 401"}}) + "; exit 1")
    with pytest.raises(ModelDown, match="401"):
        model_from_spec("codex-cli").ask(REQUEST)
