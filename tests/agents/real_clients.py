"""The real agents, set up against a mock, where nothing but loopback can be reached."""

import json
import os
import shutil
import socket
import subprocess
from http.server import BaseHTTPRequestHandler

import pytest

from tests.llm.mocks import Answer, response_events

OPT_IN = [
    pytest.mark.clients,
    pytest.mark.skipif(os.environ.get("TEST_REAL_CLIENTS") != "1", reason="set TEST_REAL_CLIENTS=1"),
]


def run(*command):
    if any(name.startswith(("e", "w")) for _, name in socket.if_nameindex()):
        pytest.skip("run this in a network namespace that has only loopback")
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not on PATH")
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def sent(server):
    return json.dumps([request["body"] for request in server.requests])


class Claude:
    name = "claude"

    def __init__(self, home, server, monkeypatch):
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "mock")
        monkeypatch.setenv("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
        (home / ".claude").mkdir(exist_ok=True)
        (home / ".claude/settings.json").write_text('{"permissions": {"allow": ["Bash", "Skill", "Write"]}}')

    def __call__(self, prompt, *flags):
        return run("claude", "-p", prompt, *flags)

    def shell(self, command):
        return Answer(json.dumps({"command": command}), tool="Bash")

    def mcp(self, name, **arguments):
        return Answer(json.dumps(arguments), tool=f"mcp__correctionloop__{name}")

    def trust(self):
        pass


class Codex:
    name = "codex"

    def __init__(self, home, server, monkeypatch):
        (home / ".codex").mkdir(exist_ok=True)
        self.config = home / ".codex/config.toml"
        self.config.write_text(
            'model = "mock"\nmodel_provider = "mock"\ncheck_for_update_on_startup = false\n'
            "[features]\nplugins = false\napps = false\ndaemon_auto_start = false\n"
            f'[model_providers.mock]\nname = "mock"\nbase_url = "{server.url}/v1"\nwire_api = "responses"\n'
        )

    def __call__(self, prompt, *flags):
        return run("codex", "exec", "--skip-git-repo-check", *flags, prompt)

    def shell(self, command):
        return Answer(json.dumps({"cmd": command, "yield_time_ms": 30_000}), tool="exec_command")

    def mcp(self, name, **arguments):
        """A server's tools are in a namespace."""
        events = response_events(Answer(json.dumps(arguments), tool=name), {"input": []})
        events[1]["item"]["namespace"] = "mcp__correctionloop"
        return Answer("".join(f"event: {each['type']}\ndata: {json.dumps(each)}\n\n" for each in events), raw=True)

    def trust(self):
        """Store what the person's approval in the interactive client would."""
        run("codex", "--version")
        calls = [("initialize", {"clientInfo": {"name": "test", "version": "1"}}), ("hooks/list", {})]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(["codex", "app-server"], text=True, **pipes) as app:
            for number, (method, params) in enumerate(calls):
                print(json.dumps({"id": number, "method": method, "params": params}), file=app.stdin, flush=True)
                reply = next(message for message in map(json.loads, app.stdout) if message.get("id") == number)
        with self.config.open("a") as file:
            for hook in reply["result"]["data"][0]["hooks"]:
                if hook["trustStatus"] != "trusted":
                    file.write(f'[hooks.state.{json.dumps(hook["key"])}]\ntrusted_hash = "{hook["currentHash"]}"\n')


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


class Gemini:
    name = "gemini"

    def __init__(self, home, server, monkeypatch):
        server.RequestHandlerClass = GeminiApi
        monkeypatch.setenv("GEMINI_API_KEY", "mock")
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", server.url)
        monkeypatch.setenv("GEMINI_CLI_TRUST_WORKSPACE", "true")
        (home / ".gemini").mkdir(exist_ok=True)
        (home / ".gemini/settings.json").write_text(
            '{\n  // Signed in with a key.\n  "security": {"auth": {"selectedType": "gemini-api-key"}},\n'
            '  "privacy": {"usageStatisticsEnabled": false}\n}\n'
        )

    def __call__(self, prompt, *flags):
        return run("gemini", "-m", "mock", "--approval-mode", "yolo", *flags, "-p", prompt)

    def shell(self, command):
        return Answer(json.dumps({"command": command}), tool="run_shell_command")

    def trust(self):
        pass
