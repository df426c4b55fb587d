"""Opt-in: what we say that each client loads, against what it sends to a mock where only loopback can be reached.

TEST_REAL_CLIENTS=1 unshare -rn sh -c 'ip link set lo up && pytest -m clients tests/loading'
"""

import json
import re

import pytest

from tests.agents.real_clients import OPT_IN, Claude, Codex, Gemini
from tests.factories import write_skill
from tests.llm.mocks import Answer, MockServer
from tests.loading.helpers import git, write
from tracker.loading import Client, When, loaded_by, sends_descriptions, size_cut
from tracker.loading.notes import memory_folder

pytestmark = OPT_IN

REAL = {Client.CLAUDE: Claude, Client.CODEX: Codex, Client.GEMINI: Gemini}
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
def server():
    with MockServer() as mock:
        yield mock


@pytest.fixture
def start(home, server, monkeypatch):
    """Sets a client up. What that returns starts it in a folder, and gives each request that it sent."""
    write(home / "shop/apps/api/main.py", "print(1)\n")
    git(home / "shop", "init")

    def set_up(client):
        talk = REAL[client](home, server, monkeypatch)

        def converse(folder):
            monkeypatch.chdir(home / folder)
            talk("hello")
            return [json.dumps(request["body"]) for request in server.requests]

        return converse

    return set_up


@pytest.fixture
def check(home, server, start):
    def compare(client, folder="shop", then=lambda: None):
        """At the start, and once the agent has read one file."""
        converse = start(client)
        then()
        if read := {Client.CLAUDE: "Read", Client.GEMINI: "read_file"}.get(client):
            server.answers = [
                Answer(json.dumps({"file_path": str(home / "shop/apps/api/main.py")}), tool=read),
                Answer(),
            ]
        requests = converse(folder)
        files = {file.path.relative_to(home).as_posix(): file for file in loaded_by(client, home / folder)}
        assert marks(requests[0]) == {name for name, file in files.items() if file.when == When.START}
        assert marks(requests[-1]) == {name for name, file in files.items() if file.applies_to(["apps/api/main.py"])}

    return compare


def lay_out(home, files):
    for name, text in files.items():
        write(home / name, f"{text}\nMARK({name})\n")


def marks(text):
    return set(re.findall(r"MARK\(([^)]+)\)", text))


@pytest.mark.parametrize("client", REAL)
@pytest.mark.parametrize("folder", ["shop", "shop/apps/api"])
def test_nested_files_imports_and_scoped_rules(client, folder, check, home):
    lay_out(home, EVERYTHING)
    check(client, folder)


@pytest.mark.parametrize("extra", ["shop/README.md", "shop/CLAUDE.local.md", "shop/apps/api/CLAUDE.md", "CLAUDE.md"])
def test_claude_reads_agents_md_only_when_it_has_no_file_of_its_own(extra, check, home):
    lay_out(home, ONLY_AGENTS | {extra: ""})
    check(Client.CLAUDE)


def test_claude_sends_the_index_of_its_memory_and_not_the_notes(check, home):
    folder = memory_folder(home / "shop").relative_to(home)
    lay_out(home, {f"{folder}/MEMORY.md": "- [Tests](tests.md)", f"{folder}/tests.md": ""})
    check(Client.CLAUDE, "shop/apps")
    assert len(loaded_by(Client.CLAUDE, home / "shop/apps")) == 1


def test_claude_reads_only_the_profile_that_it_was_started_with(check, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    lay_out(home, {"work/CLAUDE.md": "", "personal/CLAUDE.md": ""})
    check(Client.CLAUDE)


def test_codex_prefers_an_override(check, home):
    lay_out(home, OVERRIDES)
    check(Client.CODEX)


@pytest.mark.parametrize("client", [Client.CODEX, Client.GEMINI])
def test_other_names_from_the_settings(client, check, home):
    def rename():
        if client == Client.CODEX:
            config = home / ".codex/config.toml"
            write(config, f'project_doc_fallback_filenames = ["TEAM.md"]\n{config.read_text()}')
        else:
            settings = home / ".gemini/settings.json"
            write(settings, settings.read_text().replace("{", '{"context": {"fileName": ["TEAM.md"]},', 1))

    lay_out(home, dict.fromkeys(["shop/TEAM.md", "shop/GEMINI.md", "shop/apps/TEAM.md", "shop/apps/AGENTS.md"], ""))
    check(client, "shop/apps", rename)


def test_codex_cuts_where_we_say(start, home):
    write(home / ".codex/AGENTS.md", "The user's own file does not count. " * 100)
    write(home / "shop/AGENTS.md", "The file above does. " * 100)
    text = "".join(f"- {'é' * 80} MARK({number})\n" for number in range(1, 201))
    cut = size_cut(write(home / "shop/apps/AGENTS.md", text), text)
    assert max(map(int, marks(start(Client.CODEX)("shop/apps")[0]))) == cut.line - 1


@pytest.mark.parametrize("client", REAL)
def test_who_is_shown_a_skills_description(client, start, home):
    write_skill(client.profile / "skills", description="MARK(description)")
    assert bool(marks(start(client)("shop")[0])) == sends_descriptions(client)
