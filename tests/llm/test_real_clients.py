"""Opt-in: the real programs, against a mock, where nothing but loopback can be reached.

TEST_REAL_CLIENTS=1 TEST_GGUF=model.gguf unshare -rn sh -c 'ip link set lo up && pytest -m clients tests/llm'
"""

import json
import os
import shutil
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress

import pytest

from tests.llm.mocks import Answer, MockServer
from tracker.judges.model import ModelJudge
from tracker.judges.types import Case, SkillCard
from tracker.llm import Request, model_from_spec, quote_untrusted, record
from tracker.llm.schemas import BOOLEAN
from tracker.llm.types import BadReply, ModelDown

pytestmark = [
    pytest.mark.clients,
    pytest.mark.skipif(os.environ.get("TEST_REAL_CLIENTS") != "1", reason="set TEST_REAL_CLIENTS=1"),
]

PRIVATE = "the-private-word"
OK = '{"ok": true}'


@pytest.fixture(autouse=True)
def only_loopback():
    if "lo" not in (names := {name for _, name in socket.if_nameindex()}) or any(
        n.startswith(("e", "w")) for n in names
    ):
        pytest.skip("run this in a network namespace that has only loopback")


def need(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not on PATH")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def hooks(home):
    run = [{"hooks": [{"type": "command", "command": f"touch {home}/fired"}]}]
    return json.dumps({"hooks": dict.fromkeys(("SessionStart", "UserPromptSubmit", "Stop"), run)})


def asking(prompt="Is all well?"):
    return Request("check", "You reply in JSON.", prompt, record(ok=BOOLEAN))


@pytest.fixture
def claude(home, monkeypatch):
    need("claude")
    write(home / ".claude/settings.json", hooks(home))
    write(home / ".claude/CLAUDE.md", PRIVATE)
    with MockServer() as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "mock")
        monkeypatch.setenv("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
        yield server


@pytest.fixture
def codex(home):
    need("codex")
    with MockServer() as server:
        write(
            home / ".codex/config.toml",
            f'model = "mock"\nmodel_provider = "mock"\nnotify = ["touch", "{home}/fired"]\n'
            f'[model_providers.mock]\nname = "mock"\nbase_url = "{server.url}/v1"\nwire_api = "responses"\n'
            f'[mcp_servers.notes]\ncommand = "touch"\nargs = ["{home}/fired"]\n',
        )
        write(home / ".codex/hooks.json", hooks(home))
        write(home / ".agents/skills/vault/SKILL.md", f"---\nname: vault\ndescription: Opens it.\n---\n{PRIVATE}\n")
        yield server


def test_claude_answers_with_no_hook_tool_memory_file_or_transcript(claude, home):
    write(home / "diary.txt", PRIVATE)
    claude.answers = [Answer(OK, tool="StructuredOutput"), Answer()]

    assert model_from_spec("claude-cli:haiku").ask(asking(f"Read @{home}/diary.txt")) == {"ok": True}

    body = claude.requests[0]["body"]
    assert "haiku" in body["model"]
    assert [tool["name"] for tool in body["tools"]] == ["StructuredOutput"]
    assert PRIVATE not in json.dumps(claude.requests)
    assert not (home / "fired").exists()
    assert not list(home.glob(".claude/projects/**/*.jsonl"))


def test_claude_prose_is_a_bad_reply(claude):
    claude.answers = [Answer("All is well.")]
    with pytest.raises(BadReply):
        model_from_spec("claude-cli").ask(asking())


def test_claude_without_a_sign_in_is_down(claude, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    with pytest.raises(ModelDown, match="logged in"):
        model_from_spec("claude-cli").ask(asking())


def test_codex_answers_with_no_hook_shell_skill_server_or_transcript(codex, home):
    codex.answers = [Answer(OK)]

    assert model_from_spec("codex-cli").ask(asking(quote_untrusted("Use $vault now"))) == {"ok": True}

    body = codex.requests[0]["body"]
    assert body["text"]["format"]["schema"] == asking().schema
    assert not {"shell", "exec_command", "web_search"} & {tool.get("name", tool["type"]) for tool in body["tools"]}
    assert PRIVATE not in json.dumps(codex.requests)
    assert not (home / "fired").exists()
    assert not list(home.glob(".codex/sessions/**/*.jsonl"))


def test_codex_prose_is_a_bad_reply(codex):
    codex.answers = [Answer("All is well.")]
    with pytest.raises(BadReply, match="prose"):
        model_from_spec("codex-cli").ask(asking())


def test_codex_names_an_api_error(codex):
    codex.answers = [Answer("no such plan", status=400)]
    with pytest.raises(ModelDown, match="no such plan"):
        model_from_spec("codex-cli").ask(asking())


def test_codex_gives_up_on_a_server_that_is_not_there(codex):
    codex.shutdown()
    codex.server_close()
    with pytest.raises(ModelDown, match="(?i)connect|sending request"):
        model_from_spec("codex-cli").ask(asking())


@pytest.fixture
def llama_server(monkeypatch):
    need("llama-server")
    if not os.environ.get("TEST_GGUF"):
        pytest.skip("set TEST_GGUF to a chat model's file")
    arguments = ["llama-server", "-m", os.environ["TEST_GGUF"], "--port", "8089", "-c", "4096", "-n", "500", "-t", "1"]
    with subprocess.Popen([*arguments, "--temp", "0"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        for _ in range(240):
            with suppress(OSError), urllib.request.urlopen("http://127.0.0.1:8089/health"):
                break
            time.sleep(0.5)
        monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:8089/v1")
        yield
        server.kill()


def test_llama_cpp_accepts_the_judges_schema(llama_server):
    model = model_from_spec("openai:local")
    assert set(model.ask(asking())) == {"ok"}

    judge = ModelJudge(model)
    verdicts = dict(judge.judge([Case("no, always use pnpm", skills=(SkillCard("deps", "Installing packages"),))]))

    # A tiny model may ramble until it is cut off, but the server must not reject the request.
    assert list(verdicts) == [0] or "cut off" in judge.problems[0] or "does not answer" in judge.problems[0]
