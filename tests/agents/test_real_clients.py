"""Opt-in: the real agents, with our hooks, against a mock, where nothing but loopback can be reached.

TEST_REAL_CLIENTS=1 unshare -rn sh -c 'ip link set lo up && pytest -m clients tests/agents'
"""

import json
import os
import shutil
import socket
import subprocess
from http.server import BaseHTTPRequestHandler

import pytest

from correctionloop.home import CHECKOUT
from correctionloop.unattended import queue
from correctionloop.unattended.log import log_path
from tests.agents.helpers import wait_for_capture, wait_until
from tests.factories import write_skill
from tests.llm.mocks import Answer, MockServer
from tracker.agents.install.skills import PLUGIN

pytestmark = [
    pytest.mark.clients,
    pytest.mark.skipif(os.environ.get("TEST_REAL_CLIENTS") != "1", reason="set TEST_REAL_CLIENTS=1"),
]

CORRECTION = "remember: always add npm packages and dependencies with pnpm"
FAILING = "echo the build broke; exit 3"
REMINDER = "if this failure is not a slip"


@pytest.fixture(autouse=True)
def only_loopback():
    if any(name.startswith(("e", "w")) for _, name in socket.if_nameindex()):
        pytest.skip("run this in a network namespace that has only loopback")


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


def run(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not on PATH")
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def sent(server):
    return json.dumps([request["body"] for request in server.requests])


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
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "mock")
    monkeypatch.setenv("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
    write_skill(home / ".claude/skills")
    (home / ".claude/settings.json").write_text('{"permissions": {"allow": ["Bash", "Skill"]}}')
    assert manage("install", "claude", "--include-headless").code == 0
    return lambda prompt, *flags: run("claude", "-p", prompt, *flags)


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


def trust_codex_hooks(config):
    """Store what the person's approval in the interactive client would."""
    calls = [("initialize", {"clientInfo": {"name": "test", "version": "1"}}), ("hooks/list", {})]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(["codex", "app-server"], text=True, **pipes) as app:
        for number, (method, params) in enumerate(calls):
            print(json.dumps({"id": number, "method": method, "params": params}), file=app.stdin, flush=True)
            reply = next(message for message in map(json.loads, app.stdout) if message.get("id") == number)
    with config.open("a") as file:
        for hook in reply["result"]["data"][0]["hooks"]:
            file.write(f'[hooks.state.{json.dumps(hook["key"])}]\ntrusted_hash = "{hook["currentHash"]}"\n')


def test_codex_runs_the_loop_by_itself_once_trusted(home, project, server, manage):
    write_skill(home / ".codex/skills")
    config = home / ".codex/config.toml"
    config.write_text(
        'model = "mock"\nmodel_provider = "mock"\ncheck_for_update_on_startup = false\n'
        "[features]\nplugins = false\napps = false\ndaemon_auto_start = false\n"
        f'[model_providers.mock]\nname = "mock"\nbase_url = "{server.url}/v1"\nwire_api = "responses"\n'
    )
    assert "trust" in manage("install", "codex", "--include-headless").out

    def codex(prompt):
        run("codex", "exec", "--skip-git-repo-check", prompt)

    codex("hello")
    assert not (home / "data/hooks").exists()
    trust_codex_hooks(config)
    check_the_loop_runs_itself(codex, server, manage)

    # Reinstalling must not cost the trust.
    hooks = (home / ".codex/hooks.json").read_bytes()
    manage("install", "codex")
    assert (home / ".codex/hooks.json").read_bytes() == hooks


class GeminiApi(BaseHTTPRequestHandler):
    def do_POST(self):
        answer = self.server.answer({"body": json.loads(self.rfile.read(int(self.headers["Content-Length"])))})
        call = answer.tool and {"functionCall": {"name": answer.tool, "args": json.loads(answer.text)}}
        candidate = {"content": {"role": "model", "parts": [call or {"text": answer.text}]}, "finishReason": "STOP"}
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {json.dumps({'candidates': [candidate]})}\n\n".encode())

    def log_message(self, *arguments):
        pass


def test_gemini_runs_the_loop_by_itself_and_is_reminded(home, project, server, manage, monkeypatch):
    server.RequestHandlerClass = GeminiApi
    monkeypatch.setenv("GEMINI_API_KEY", "mock")
    monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", server.url)
    monkeypatch.setenv("GEMINI_CLI_TRUST_WORKSPACE", "true")
    write_skill(home / ".gemini/skills")
    (home / ".gemini/settings.json").write_text(
        '{\n  // Signed in with a key.\n  "security": {"auth": {"selectedType": "gemini-api-key"}},\n'
        '  "privacy": {"usageStatisticsEnabled": false}\n}\n'
    )
    assert manage("install", "gemini", "--include-headless").code == 0

    def gemini(prompt):
        run("gemini", "-m", "mock", "--allowed-tools", "run_shell_command", "-p", prompt)

    check_the_loop_runs_itself(gemini, server, manage)
    server.answers = [Answer(json.dumps({"command": FAILING}), tool="run_shell_command"), Answer()]
    assert REMINDER in converse(gemini, server, "build it")
