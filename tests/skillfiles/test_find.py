import json

import pytest

from tests.factories import write_skill
from tests.skillfiles.files import put
from tracker.skillfiles import find


def found(listing):
    return sorted((file.kind, f"{file.plugin}:{file.name}".lstrip(":")) for file in listing.files)


@pytest.mark.parametrize(
    "agent", [".claude", ".agents", ".codex", ".gemini", ".cursor", ".copilot", ".config/opencode"]
)
def test_each_agents_user_skills_are_found(home, agent):
    write_skill(home / agent / "skills")
    assert [file.relative for file in find.in_home().files] == [f"{agent}/skills/deps/SKILL.md"]


def test_a_moved_agent_folder_keeps_its_relative_paths(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "codex"))
    put(tmp_path / "codex/AGENTS.md")
    write_skill(tmp_path / "codex/skills/.system", "built-in")
    assert {file.relative: file.cached for file in find.in_home().files} == {
        ".codex/AGENTS.md": False,
        ".codex/skills/.system/built-in/SKILL.md": True,
    }


@pytest.mark.parametrize(
    ("relative", "kind", "name"),
    [
        (".claude/skills/deps/skill.md", "skill", "deps"),
        (".agents/skills/group/deps/SKILL.MD", "skill", "deps"),
        (".github/skills/deps/SKILL.md", "skill", "deps"),
        (".opencode/skill/deps/SKILL.md", "skill", "deps"),
        (".claude/commands/git/tidy.md", "command", "git:tidy"),
        (".github/prompts/tidy.prompt.md", "command", "tidy"),
        (".claude/agents/reviewer.md", "subagent", "reviewer"),
        (".claude/rules/web/css.md", "rule", "css"),
        (".cursor/rules/css.mdc", "rule", "css"),
        (".github/instructions/css.instructions.md", "rule", "css"),
        (".cursorrules", "rule", "cursorrules"),
        (".clinerules/css.md", "rule", "css"),
        (".claude/CLAUDE.md", "memory", "CLAUDE.md"),
        ("GEMINI.md", "memory", "GEMINI.md"),
    ],
)
def test_a_projects_places_are_found(tmp_path, relative, kind, name):
    put(tmp_path / relative)
    put(tmp_path / ".claude/commands/README.md")
    assert found(find.in_project(tmp_path)) == [(kind, name)]


def test_links_are_followed_and_loops_are_not(tmp_path):
    skills = write_skill(tmp_path / "library").parent.parent
    (skills / "deps/again").symlink_to(skills)
    (skills / "up").symlink_to(tmp_path)
    (skills / "self").symlink_to(skills / "self")
    (skills / "lint").symlink_to(write_skill(tmp_path / "elsewhere", "lint").parent)
    assert [file.real_path for file in find.in_folder(skills).files] == [
        str(skills / "deps/SKILL.md"),
        str(tmp_path / "elsewhere/lint/SKILL.md"),
    ]


def test_a_broken_link_is_named(tmp_path):
    (tmp_path / "CLAUDE.md").symlink_to(tmp_path / "AGENTS.md")
    assert "which does not exist" in find.in_project(tmp_path).problems[0]


def test_samples_and_dependencies_are_not_skills(tmp_path):
    for folder in ("", "deps/assets", "node_modules/x", ".claude/worktrees/a/.claude/skills"):
        write_skill(tmp_path / "library" / folder)
    assert [file.relative for file in find.in_folder(tmp_path / "library").files] == ["deps/SKILL.md"]


def test_a_folder_may_be_one_skill_or_its_file(tmp_path):
    path = write_skill(tmp_path / "library")
    assert found(find.in_folder(path.parent)) == found(find.in_folder(path)) == [("skill", "deps")]


def test_a_folder_may_be_a_marketplace_of_plugins(tmp_path):
    plugin = tmp_path / "market/plugins/folder"
    put(plugin / ".claude-plugin/plugin.json", '{"name": "kit", "commands": ["./more/tidy.md", "../../outside"]}')
    for relative in ("skills/release/SKILL.md", "more/tidy.md", "agents/reviewer.md", "../../outside/no.md"):
        put(plugin / relative)
    assert found(find.in_folder(tmp_path / "market")) == [
        ("command", "kit:tidy"),
        ("skill", "kit:release"),
        ("subagent", "kit:reviewer"),
    ]


def test_a_folder_may_be_a_project(tmp_path):
    for relative in (".claude/skills/deps/SKILL.md", ".claude/commands/tidy.md", "AGENTS.md"):
        put(tmp_path / "shop" / relative)
    assert found(find.in_folder(tmp_path / "shop")) == [("command", "tidy"), ("memory", "AGENTS.md"), ("skill", "deps")]


def test_a_missing_or_empty_folder_is_said(tmp_path):
    assert "does not exist" in find.in_folder(tmp_path / "nowhere").problems[0]
    assert "No skills were found" in find.in_folder(tmp_path).problems[0]


@pytest.mark.parametrize("record", ["{not json", json.dumps({"plugins": {"kit@acme": {"installPath": "/moved/away"}}})])
def test_without_a_usable_record_the_current_cached_version_is_read(home, record):
    plugins = home / ".claude/plugins"
    current = write_skill(plugins / "cache/acme/kit/2.0.0/skills")
    write_skill(plugins / "cache/acme/kit/1.0.0/skills")
    put(plugins / "cache/acme/kit/1.0.0/.orphaned_at")
    put(plugins / "installed_plugins.json", record)
    assert [(file.path, file.plugin, file.cached) for file in find.in_plugins().files] == [(str(current), "kit", True)]
