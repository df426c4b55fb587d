"""Opt-in: the real agents, with our hooks, against a mock, where nothing but loopback can be reached.

TEST_REAL_CLIENTS=1 unshare -rn sh -c 'ip link set lo up && pytest -m clients tests/agents'
"""

import json

import pytest

from correctionloop.home import CHECKOUT
from correctionloop.unattended import queue
from correctionloop.unattended.launch import agent_command
from correctionloop.unattended.log import log_path
from tests.agents.helpers import wait_for_capture, wait_until
from tests.agents.real_clients import OPT_IN, Claude, Codex, Gemini, run, sent
from tests.factories import write_skill
from tests.llm.mocks import Answer, MockServer
from tracker.agents.install.skills import PLUGIN

pytestmark = OPT_IN

CORRECTION = "remember: always add npm packages and dependencies with pnpm"
FAILING = "echo the build broke; exit 3"
REMINDER = "if this failure is not a slip"


@pytest.fixture
def server():
    with MockServer() as mock:
        yield mock


@pytest.fixture
def project(home, monkeypatch):
    folder = home / "shop"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


def converse(talk, server, prompt):
    """Returns what the model was sent, once the capture that the conversation's end started is over."""
    server.requests.clear()
    log_path().unlink(missing_ok=True)
    talk(prompt)
    wait_until(lambda: queue.waiting() or log_path().exists(), seconds=20)
    wait_for_capture()
    return sent(server)


def check_the_loop_runs_itself(talk, server, manage):
    first = converse(talk, server, CORRECTION)
    assert "Correction Loop:" not in first
    assert "correction-log" in first
    [issue] = manage("tracker", "issues", "deps").json
    assert (issue["count"], "pnpm" in issue["title"]) == (1, True)

    converse(talk, server, CORRECTION)
    third = converse(talk, server, "hello")

    assert "Ready for a rewrite: `deps` (1 open)" in third
    assert "pnpm" not in third
    assert [issue["count"] for issue in manage("tracker", "issues", "deps").json] == [2]


@pytest.fixture
def claude(home, project, server, manage, monkeypatch):
    client = Claude(home, server, monkeypatch)
    write_skill(home / ".claude/skills")
    assert manage("install", "claude", "--include-headless").code == 0
    return client


def test_claude_runs_the_loop_by_itself(claude, server, manage):
    check_the_loop_runs_itself(claude, server, manage)


def test_claude_is_reminded_after_a_failure(claude, server):
    server.answers = [Answer(json.dumps({"command": FAILING}), tool="Bash"), Answer()]
    assert REMINDER in converse(claude, server, "build it")


def test_claude_is_given_its_conversations_id_by_the_log_skill(claude, server):
    session = "3f2b8c1e-7d4a-4b6f-9a10-5c2e8d7f6a01"
    told = converse(lambda prompt: claude(prompt, "--session-id", session), server, "/correction-log")
    assert f"conversation's id: `{session}`" in told


@pytest.mark.parametrize("folder", [CHECKOUT, PLUGIN], ids=["marketplace", "plugin"])
def test_claude_finds_the_plugin_valid(folder):
    assert "Validation passed" in run("claude", "plugin", "validate", "--strict", str(folder))


def test_codex_runs_the_loop_by_itself_once_trusted(home, project, server, manage, monkeypatch):
    write_skill(home / ".codex/skills")
    codex = Codex(home, server, monkeypatch)
    assert "trust" in manage("install", "codex", "--include-headless").out

    codex("hello")
    assert not (home / "data/hooks").exists()
    codex.trust()
    check_the_loop_runs_itself(codex, server, manage)

    # Reinstalling must not cost the trust.
    hooks = (home / ".codex/hooks.json").read_bytes()
    manage("install", "codex")
    assert (home / ".codex/hooks.json").read_bytes() == hooks


def test_gemini_runs_the_loop_by_itself_and_is_reminded(home, project, server, manage, monkeypatch):
    gemini = Gemini(home, server, monkeypatch)
    write_skill(home / ".gemini/skills")
    assert manage("install", "gemini", "--include-headless").code == 0

    check_the_loop_runs_itself(gemini, server, manage)
    server.answers = [Answer(json.dumps({"command": FAILING}), tool="run_shell_command"), Answer()]
    assert REMINDER in converse(gemini, server, "build it")


def sandboxed(client):
    """Its flags for a run in which commands may write only to the project, and no call waits for a person."""
    if client.name == "codex":
        # The test's own folders are under the temporary folder, which this sandbox otherwise leaves open.
        closed = [f"sandbox_workspace_write.exclude_{name}=true" for name in ("slash_tmp", "tmpdir_env_var")]
        return "-s", "workspace-write", *(word for setting in closed for word in ("-c", setting))
    sandbox = {"enabled": True, "failIfUnavailable": True, "allowUnsandboxedCommands": False}
    return "--settings", json.dumps({"sandbox": sandbox, "permissions": {"allow": ["mcp__correctionloop"]}})


@pytest.mark.parametrize("kind", [Claude, Codex])
def test_a_sandboxed_agent_reads_by_command_and_records_through_mcp(kind, home, project, server, manage, monkeypatch):
    client = kind(home, server, monkeypatch)
    write_skill(home / f".{client.name}/skills")
    manage("install", client.name)
    manage("record", "no, pin the lockfile when EFROZEN shows", "--skill", "deps")
    reads = ["suggest --error EFROZEN", "show 1", "surface", "brief", "repeats", "watch 1", "tracker skills"]
    commands = [*reads, "record 'use yarn' --skill deps"]
    lines = [f"{agent_command()} {each} > {number}.out 2>&1; echo $? >> codes" for number, each in enumerate(commands)]
    recording = client.mcp("record_correction", text="no, always add packages with pnpm", skill="deps")
    server.answers = [*map(client.shell, lines), recording, Answer()]

    client("log this chat", *sandboxed(client))

    assert (project / "codes").read_text().split() == ["0"] * len(reads) + ["2"]
    assert "#1" in (project / "0.out").read_text()
    assert "read-only" in (project / f"{len(reads)}.out").read_text()
    titles = [issue["title"] for issue in manage("tracker", "issues", "deps").json]
    assert (len(titles), any("pnpm" in title for title in titles)) == (2, True), server.requests[-1]["body"]
