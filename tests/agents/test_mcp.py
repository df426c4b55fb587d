import json
import tomllib

import anyio
import pytest
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from correctionloop.unattended.launch import hook_command
from tests.agents.helpers import files_under
from tests.factories import write_skill

CODEX = '# mine\nmodel = "x"\n\n[mcp_servers.docs]\ncommand = "docs"\n'


def servers(home, client):
    if client == "codex":
        return tomllib.loads((home / ".codex/config.toml").read_text())["mcp_servers"]
    return json.loads((home / {"claude": ".claude.json", "gemini": ".gemini/settings.json"}[client]).read_text())[
        "mcpServers"
    ]


def write_codex(home, text):
    (home / ".codex").mkdir(exist_ok=True)
    (path := home / ".codex/config.toml").write_text(text)
    return path


@pytest.mark.usefixtures("data_file")
def test_an_agent_records_looks_up_and_drafts_through_the_registered_server(cli, home):
    write_skill(home / ".claude/skills")
    cli("install", "claude")
    before = files_under(home / ".claude/skills")

    async def converse():
        async with (
            stdio_client(StdioServerParameters(**servers(home, "claude")["correctionloop"])) as streams,
            ClientSession(*streams) as session,
        ):
            await session.initialize()
            calls = [
                ("record_correction", {"text": "no, always add packages with pnpm", "skill": "deps"}),
                ("show_issue", {"id": 1}),
                ("draft_change", {"skill": "deps"}),
                ("draft_change", {"skill": "--go=1"}),
            ]
            return await session.list_tools(), [await session.call_tool(*call) for call in calls]

    listed, (recorded, shown, drafted, smuggled) = anyio.run(converse)

    names = ["record_correction", "look_up_fixes", "show_issue", "needs_attention", "draft_change"]
    assert [tool.name for tool in listed.tools] == names
    assert recorded.structured_content["findings"][0]["outcome"] == "filed"
    assert "pnpm" in shown.structured_content["title"]
    assert "pnpm" in drafted.structured_content["diff"]
    assert drafted.structured_content["link"] == "http://127.0.0.1:8765/admin/tracker/proposal/1/change/"
    assert smuggled.is_error
    assert "--go=1" in smuggled.content[0].text
    assert files_under(home / ".claude/skills") == before


@pytest.mark.parametrize("client", ["claude", "codex", "gemini"])
def test_install_registers_the_server_and_remove_leaves_no_trace(cli, home, client):
    cli("install", client)
    server = servers(home, client)["correctionloop"]
    assert [server["command"], *server["args"]] == hook_command("run", "mcp")
    cli("install", client, "--remove")
    assert not [path for path, content in files_under(home).items() if b"mcp" in content]
    assert not (home / ".claude.json").exists()


def test_codex_keeps_its_own_lines_and_the_persons_approvals(cli, home):
    path = write_codex(home, CODEX)
    cli("install", "codex")
    approved = '\n[mcp_servers.correctionloop.tools.show_issue]\napproval_mode = "approve"\n'
    later = "\n# trusted\n[projects.a]\nx = [\n  1,\n]\n"
    path.write_text(path.read_text().replace("hook.py", "moved.py") + approved + later)

    cli("install", "codex")
    assert "moved.py" not in path.read_text()
    assert "tools" in servers(home, "codex")["correctionloop"]
    cli("install", "codex", "--remove")
    assert path.read_text() == CODEX + later


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("model = ", "not valid TOML"),
        ('mcp_servers = { docs = { command = "docs" } }\n', "cannot edit"),
        ('[mcp_servers.correctionloop]\ncommand = "correctionloop"\nargs = ["mcp"]\n', "your own"),
    ],
)
def test_a_list_of_servers_that_cannot_be_edited_is_named_and_the_rest_is_installed(cli, home, text, cause):
    path = write_codex(home, text)
    assert cause in cli("install", "codex").out
    assert path.read_text() == text
    assert (home / ".codex/hooks.json").exists()
