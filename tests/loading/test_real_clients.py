"""Opt-in: what we say that each client loads, against what it sends to a mock where only loopback can be reached.

TEST_REAL_CLIENTS=1 unshare -rn sh -c 'ip link set lo up && pytest -m clients tests/loading'
"""

import json
import os
import re
import shutil
import socket
import subprocess

import pytest

from tests.factories import write_skill
from tests.llm.mocks import Answer, MockServer
from tests.loading.helpers import GeminiApi, git, write
from tracker.loading import Client, When, loaded_by, sends_descriptions, size_cut
from tracker.loading.notes import memory_folder

pytestmark = [
    pytest.mark.clients,
    pytest.mark.skipif(os.environ.get("TEST_REAL_CLIENTS") != "1", reason="set TEST_REAL_CLIENTS=1"),
]

COMMANDS = {
    Client.CLAUDE: ["claude", "--allowedTools", "Read", "-p", "hello"],
    Client.CODEX: ["codex", "exec", "--skip-git-repo-check", "hello"],
    Client.GEMINI: ["gemini", "-m", "mock", "-p", "hello"],
}
SCOPED = '---\npaths:\n  - "apps/**/*.{py,ts}"\n---\n'
CHAIN = {f"shop/docs/hop{n}.md": f"@hop{n + 1}.md" for n in range(1, 8)}
EVERYTHING = {
    **dict.fromkeys([".claude/CLAUDE.md", ".claude/rules/own.md", ".codex/AGENTS.md", ".gemini/GEMINI.md"], ""),
    **dict.fromkeys(["CLAUDE.md", "AGENTS.md", "GEMINI.md"], ""),
    **{f"shop/{name}": "@docs/hop1.md and `@docs/quoted.md`" for name in ("CLAUDE.md", "AGENTS.md", "GEMINI.md")},
    **CHAIN,
    **{
        f"shop/apps/{folder}{name}.md": "" for folder in ("", "api/", "web/") for name in ("CLAUDE", "AGENTS", "GEMINI")
    },
    **dict.fromkeys(["shop/docs/quoted.md", "shop/CLAUDE.local.md", "shop/.claude/CLAUDE.md"], ""),
    **dict.fromkeys(["shop/.claude/rules/deep/always.md", "shop/.cursorrules", "shop/apps/api/CLAUDE.local.md"], ""),
    "shop/.claude/rules/scoped.md": SCOPED,
    "shop/.claude/rules/other.md": "---\npaths: docs/**\n---\n",
}
OVERRIDES = dict.fromkeys(
    [".codex/AGENTS.md", ".codex/AGENTS.override.md", "shop/AGENTS.md", "shop/AGENTS.override.md"], ""
)
ONLY_AGENTS = {".claude/CLAUDE.md": "", "shop/AGENTS.md": "@docs/hop7.md", "shop/apps/api/AGENTS.md": "", **CHAIN}


@pytest.fixture
def server(home, monkeypatch):
    if any(name.startswith(("e", "w")) for _, name in socket.if_nameindex()):
        pytest.skip("run this in a network namespace that has only loopback")
    with MockServer() as mock:
        variables = {"ANTHROPIC_BASE_URL": mock.url, "GOOGLE_GEMINI_BASE_URL": mock.url}
        variables |= {"ANTHROPIC_API_KEY": "mock", "GEMINI_API_KEY": "mock", "GEMINI_CLI_TRUST_WORKSPACE": "true"}
        for name, value in (variables | {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}).items():
            monkeypatch.setenv(name, value)
        configure(home, mock)
        write(home / "shop/apps/api/main.py", "print(1)\n")
        git(home / "shop", "init")
        yield mock


def configure(home, server, codex="", gemini=None):
    write(
        home / ".codex/config.toml",
        f'{codex}\nmodel = "mock"\nmodel_provider = "mock"\ncheck_for_update_on_startup = false\n'
        "[features]\nplugins = false\napps = false\ndaemon_auto_start = false\n"
        f'[model_providers.mock]\nname = "mock"\nbase_url = "{server.url}/v1"\nwire_api = "responses"\n',
    )
    signed_in = {"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": False}}
    write(home / ".gemini/settings.json", json.dumps(signed_in | (gemini or {})))


def lay_out(home, files):
    for name, text in files.items():
        write(home / name, f"{text}\nMARK({name})\n")


def sent_by(client, server, folder):
    if not shutil.which(COMMANDS[client][0]):
        pytest.skip(f"{client} is not on PATH")
    if client == Client.GEMINI:
        server.RequestHandlerClass = GeminiApi
    done = subprocess.run(COMMANDS[client], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    return [json.dumps(request["body"]) for request in server.requests]


def marks(text):
    return set(re.findall(r"MARK\(([^)]+)\)", text))


def check(client, server, home, start="shop"):
    """At the start, and once the agent has read one file."""
    read = {Client.CLAUDE: "Read", Client.GEMINI: "read_file"}.get(client)
    if read:
        server.answers = [Answer(json.dumps({"file_path": str(home / "shop/apps/api/main.py")}), tool=read), Answer()]
    requests = sent_by(client, server, home / start)
    files = {file.path.relative_to(home).as_posix(): file for file in loaded_by(client, home / start)}
    assert marks(requests[0]) == {name for name, file in files.items() if file.when == When.START}
    assert marks(requests[-1]) == {name for name, file in files.items() if file.applies_to(["apps/api/main.py"])}


@pytest.mark.parametrize("client", COMMANDS)
@pytest.mark.parametrize("start", ["shop", "shop/apps/api"])
def test_nested_files_imports_and_scoped_rules(client, start, server, home):
    lay_out(home, EVERYTHING)
    check(client, server, home, start)


@pytest.mark.parametrize("extra", ["shop/README.md", "shop/CLAUDE.local.md", "shop/apps/api/CLAUDE.md", "CLAUDE.md"])
def test_claude_reads_agents_md_only_when_it_has_no_file_of_its_own(extra, server, home):
    lay_out(home, ONLY_AGENTS | {extra: ""})
    check(Client.CLAUDE, server, home)


def test_claude_sends_the_index_of_its_memory_and_not_the_notes(server, home):
    folder = memory_folder(home / "shop").relative_to(home)
    lay_out(home, {f"{folder}/MEMORY.md": "- [Tests](tests.md)", f"{folder}/tests.md": ""})
    check(Client.CLAUDE, server, home, "shop/apps")
    assert len(loaded_by(Client.CLAUDE, home / "shop/apps")) == 1


def test_claude_reads_only_the_profile_that_it_was_started_with(server, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    lay_out(home, {"work/CLAUDE.md": "", "personal/CLAUDE.md": ""})
    check(Client.CLAUDE, server, home)


def test_codex_prefers_an_override(server, home):
    lay_out(home, OVERRIDES)
    check(Client.CODEX, server, home)


@pytest.mark.parametrize("client", [Client.CODEX, Client.GEMINI])
def test_other_names_from_the_settings(client, server, home):
    configure(home, server, 'project_doc_fallback_filenames = ["TEAM.md"]', {"context": {"fileName": ["TEAM.md"]}})
    lay_out(home, dict.fromkeys(["shop/TEAM.md", "shop/GEMINI.md", "shop/apps/TEAM.md", "shop/apps/AGENTS.md"], ""))
    check(client, server, home, "shop/apps")


def test_codex_cuts_where_we_say(server, home):
    write(home / ".codex/AGENTS.md", "The user's own file does not count. " * 100)
    write(home / "shop/AGENTS.md", "The file above does. " * 100)
    text = "".join(f"- {'é' * 80} MARK({number})\n" for number in range(1, 201))
    cut = size_cut(write(home / "shop/apps/AGENTS.md", text), text)
    assert max(map(int, marks(sent_by(Client.CODEX, server, home / "shop/apps")[0]))) == cut.line - 1


@pytest.mark.parametrize("client", COMMANDS)
def test_who_is_shown_a_skills_description(client, server, home):
    write_skill(client.profile / "skills", description="MARK(description)")
    assert bool(marks(sent_by(client, server, home / "shop")[0])) == sends_descriptions(client)
