import json
import shlex
import stat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from correctionloop import __version__
from correctionloop.home import saved
from correctionloop.unattended import pinned
from correctionloop.unattended.launch import agent_command, hook_command
from tests.agents.helpers import files_under
from tracker.agents.install.clients import CLIENTS
from tracker.agents.install.hooks import entry_for
from tracker.agents.install.json_text import JsonObject
from tracker.agents.install.skills import PLUGIN

THEIR_HOOK = {"matcher": "startup", "hooks": [{"type": "command", "command": "echo héllo"}]}
THEIRS = {"model": "opus", "hooks": {"SessionStart": [THEIR_HOOK], "Stop": []}, "env": {"A": "1"}}
FILES = {"claude": ".claude/settings.json", "codex": ".codex/hooks.json", "gemini": ".gemini/settings.json"}


def write(home, content, client="claude"):
    path = home / FILES[client]
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.mark.parametrize("client", FILES)
def test_install_keeps_what_is_there_runs_twice_and_is_undone_byte_for_byte(cli, home, client):
    path = write(home, json.dumps(THEIRS, indent=4, ensure_ascii=False) + "\n", client)
    before = files_under(path.parent)

    assert "trust" in cli("install", client).out
    installed = files_under(home)
    assert "Nothing to change" in cli("install", client).out
    assert files_under(home) == installed

    merged = json.loads(path.read_text())
    assert (merged["model"], merged["env"], merged["hooks"]["SessionStart"][0]) == ("opus", {"A": "1"}, THEIR_HOOK)
    assert shlex.split(merged["hooks"]["SessionEnd"][0]["hooks"][0]["command"])[:6] == hook_command("end")
    assert agent_command() in (path.parent / "skills/correction-log/SKILL.md").read_text()

    assert cli("install", client, "--remove").code == 0
    assert files_under(path.parent) == before
    assert not pinned.pinned_path().exists()


def test_each_client_gets_its_own_events_and_units(cli, home):
    hooks = {}
    for client, file in FILES.items():
        cli("install", client)
        hooks[client] = json.loads((home / file).read_text())["hooks"]
    assert list(hooks["claude"]) == ["SessionStart", "SessionEnd", "PostToolUseFailure"]
    assert list(hooks["codex"]) == ["SessionStart", "SessionEnd"]
    assert hooks["gemini"]["AfterTool"][0]["matcher"] == "run_shell_command"
    assert [hooks[client]["SessionEnd"][0]["hooks"][0]["timeout"] for client in FILES] == [3, 3, 3000]


def test_a_dry_run_shows_the_change_without_secrets_and_writes_nothing(cli, home):
    key = "sk-ant-api03-" + "aB3dE5" * 8
    write(home, f'{{\n  "env": {{"ANTHROPIC_API_KEY": "{key}"}}\n}}\n')
    before = files_under(home)
    shown = cli("install", "claude", "--dry-run", "--include-headless", "--consult").out
    assert '+    "SessionEnd": [' in shown
    assert key not in shown
    assert files_under(home) == before


@pytest.mark.parametrize("flags", [(), ("--remove",)])
@pytest.mark.parametrize(
    "content",
    ['{"model": ', "[]", '{"hooks": []}', '{"a": 1,}', '{/* no */ "a": 1}', "[" * 99_999, b"\xff\xfe{\x00\x00\xd8}"],
    ids=range(7),
)
def test_settings_that_do_not_parse_are_refused_untouched(cli, home, content, flags):
    path = write(home, content)
    before = files_under(home)
    result = cli("install", "claude", *flags)
    assert result.code == 1
    assert str(path) in result.err
    assert files_under(home) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encoding_and_line_ends_are_kept(cli, home, encoding):
    original = '{\r\n\t"name": "Zoë",\r\n\t"ratio": 1.10\r\n}'.encode(encoding)
    path = write(home, original)
    cli("install", "claude")
    text = path.read_bytes().decode(encoding)
    assert "hooks" in json.loads(text)
    assert "\n" not in text.replace("\r\n", "")
    cli("install", "claude", "--remove")
    assert path.read_bytes() == original


def test_geminis_comments_are_kept(cli, home):
    original = '// mine\n{\n  // dark\n  "theme": "http://x//y" /* , } */\n}\n'
    path = write(home, original, "gemini")
    assert cli("install", "gemini").code == 0
    assert set(JsonObject(path.read_text(), comments=True).value) == {"hooks", "mcpServers", "theme"}
    cli("install", "gemini", "--remove")
    assert path.read_text() == original


VALUES = st.recursive(st.none() | st.integers() | st.text('a"\\/*,{}\n'), lambda inner: st.lists(inner, max_size=2))


@settings(max_examples=60)
@given(st.dictionaries(st.sampled_from(["a", "hooks", "//", "}"]), VALUES), st.sampled_from([None, 0, 2, "\t"]))
def test_one_member_changes_and_no_other(document, indent):
    parsed = JsonObject(json.dumps(document, indent=indent), comments=True)
    assert json.loads(parsed.with_member("hooks", {"x": [1]})) == document | {"hooks": {"x": [1]}}
    assert json.loads(parsed.without_member("hooks")) == {k: v for k, v in document.items() if k != "hooks"}


def test_a_linked_private_settings_file_stays_linked_and_private(cli, home):
    real = home / "dotfiles.json"
    real.write_text("{}")
    real.chmod(0o600)
    (home / ".claude").mkdir()
    (home / FILES["claude"]).symlink_to(real)
    cli("install", "claude")
    assert "SessionEnd" in real.read_text()
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


def test_a_moved_installation_replaces_its_old_hook_in_place(cli, home):
    old = {"type": "command", "command": "/old/python -I -S /old/correctionloop/hook.py /old/data start"}
    path = write(home, json.dumps({"hooks": {"SessionStart": [{"hooks": [old]}, THEIR_HOOK]}}), "codex")
    cli("install", "codex")
    ours, theirs = json.loads(path.read_text())["hooks"]["SessionStart"]
    assert (shlex.split(ours["hooks"][0]["command"]), theirs) == (hook_command("start"), THEIR_HOOK)


def test_a_moved_client_folder_is_followed(cli, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    cli("install", "claude")
    assert (home / "work/settings.json").exists()
    assert not (home / ".claude").exists()


def test_hooks_that_are_switched_off_are_said(cli, home):
    write(home, '{"disableAllHooks": true}')
    assert "No hook will run" in cli("install", "claude").out


def test_an_edited_skill_is_neither_replaced_nor_removed(cli, home):
    cli("install", "claude")
    skill = home / ".claude/skills/correction-log/SKILL.md"
    skill.write_text(skill.read_text().replace("## 4. Report", "## 4. Report briefly"))
    assert "your edits" in cli("install", "claude").out
    cli("install", "claude", "--remove")
    assert "Report briefly" in skill.read_text()
    assert not (home / ".claude/skills/correction-apply").exists()


def test_the_consult_line_is_offered_and_written_only_on_a_yes(cli, home):
    memory = write(home, "{}", "codex").with_name("AGENTS.md")
    memory.write_text("# Mine\n")
    assert "--consult" in cli("install", "codex").out
    assert memory.read_text() == "# Mine\n"
    cli("install", "codex", "--consult")
    cli("install", "codex", "--consult")
    assert memory.read_text().count("suggest --error") == 1
    cli("install", "codex", "--remove")
    assert memory.read_text() == "# Mine\n"


def test_the_database_in_use_is_kept_where_only_the_user_can_read_it(cli, home, monkeypatch):
    url = "postgres://me:hunter2@db.example.com/loop"
    monkeypatch.setenv("SUPABASE_DB_URL", url)
    monkeypatch.setenv("OPENAI_API_KEY", "not-the-chosen-provider")
    said = cli("install", "claude", "--dry-run").out + cli("install", "claude").out
    monkeypatch.delenv("SUPABASE_DB_URL")

    assert "hunter2" not in said
    assert [path for path, content in files_under(home).items() if b"hunter2" in content] == [pinned.pinned_path()]
    assert stat.S_IMODE(pinned.pinned_path().stat().st_mode) == 0o600
    assert pinned.environment()["DATABASE_URL"] == url
    assert "OPENAI_API_KEY" not in pinned.read_pinned().variables


def test_relative_settings_become_absolute_and_a_later_choice_of_model_wins(cli, home, monkeypatch):
    (home / "judge.py").touch()
    monkeypatch.setenv("DATABASE_URL", "sqlite:///loop.db")
    monkeypatch.setenv("CORRECTIONLOOP_MODEL", "command:python judge.py")
    cli("install", "claude", "--include-headless")
    variables = pinned.read_pinned().variables
    assert variables["DATABASE_URL"] == f"sqlite:///{home}/loop.db"
    assert "CORRECTIONLOOP_MODEL" not in variables
    assert (saved("model"), saved("include_headless")) == (f"command:python {home}/judge.py", True)


def test_what_an_env_file_gives_is_left_to_it(cli, home, monkeypatch):
    (home / "secrets.env").write_text("DATABASE_URL=postgres://me:hunter2@db/loop\n")
    monkeypatch.setenv("CORRECTIONLOOP_ENV_FILES", str(home / "secrets.env"))
    monkeypatch.setenv("DATABASE_URL", "postgres://me:hunter2@db/loop")
    cli("install", "claude")
    assert "DATABASE_URL" not in pinned.read_pinned().variables


def test_the_kept_variables_stay_while_anything_is_installed(cli):
    cli("install", "claude")
    cli("install", "codex")
    cli("install", "claude", "--remove")
    assert list(pinned.read_pinned().installed) == ["codex"]


def test_the_plugin_has_the_products_version():
    assert json.loads((PLUGIN / ".claude-plugin/plugin.json").read_text())["version"] == __version__


def test_geminis_hooks_on_windows_are_written_for_powershell(monkeypatch):
    monkeypatch.setenv("CORRECTIONLOOP_HOME", "/Users/Ann Lee/$data")
    monkeypatch.setattr("sys.platform", "win32")
    line = entry_for(CLIENTS["gemini"], CLIENTS["gemini"].hooks[0])["command"]
    python, _, _, script, *_ = hook_command()
    assert line == f'& "{python}" -I -S "{script}" "/Users/Ann Lee/`$data" start; if ($LASTEXITCODE) {{ exit 1 }}'
