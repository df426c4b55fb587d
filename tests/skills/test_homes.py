"""A rule is saved in a file that the corrected client reads, and that nothing overwrites."""

import json

import pytest

from correctionloop import home as settings
from tests.factories import ClaudeChat, make_conversation, make_issue, make_project, write_skill
from tests.loading.helpers import git, write
from tests.rules.helpers import Shop
from tracker import projects, skills
from tracker.apply import targets
from tracker.apply.rehoming import own_copy
from tracker.lib.errors import Refusal
from tracker.models import Issue, Profile, Skill
from tracker.skills import Catalogue

pytestmark = pytest.mark.django_db

RULE = "Give every endpoint a rate limit"
OWN = "# Shop\n\n- Prices are in cents.\n"


def draft(cli, issue):
    result = cli("apply", issue.skill_id, "--json")
    assert result.code == 0, result.err
    return result.json


def save(cli, issue, *flags):
    drafted = draft(cli, issue)
    result = cli("apply", "--go", drafted["proposal"], *flags)
    assert result.code == 0, result.err
    return drafted


def holders(root):
    files = (path for path in root.rglob("*.md") if not path.is_symlink())
    return sorted(path.relative_to(root).as_posix() for path in files if RULE in path.read_text())


@pytest.mark.parametrize(
    ("agent", "files", "expected"),
    [
        ("codex", {"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": OWN}, "AGENTS.md"),
        ("claude-code", {"CLAUDE.md": "# Shop\n\nSee @AGENTS.md\n", "AGENTS.md": OWN}, "AGENTS.md"),
        ("claude-code", {"CLAUDE.md": f"@AGENTS.md\n{OWN}", "AGENTS.md": OWN}, "CLAUDE.md"),
        ("codex", {"CLAUDE.md": OWN}, "AGENTS.md"),
        ("claude-code", {"AGENTS.md": OWN}, "AGENTS.md"),
        ("gemini-cli", {"AGENTS.md": OWN, "CLAUDE.md": OWN}, "GEMINI.md"),
        (
            "gemini-cli",
            {"AGENTS.md": OWN, ".gemini/settings.json": '{"context": {"fileName": "AGENTS.md"}}'},
            "AGENTS.md",
        ),
        ("copilot", {".github/copilot-instructions.md": OWN}, ".github/copilot-instructions.md"),
        ("codex", {"AGENTS.md": OWN, "AGENTS.override.md": OWN}, "AGENTS.override.md"),
        ("cursor", {"AGENTS.md": OWN, "AGENTS.override.md": OWN}, "AGENTS.md"),
    ],
)
def test_the_rule_is_saved_where_the_corrected_client_reads_it(agent, files, expected, home, cli):
    shop = Shop(home, files)
    save(cli, shop.issue(RULE, agent))
    assert holders(shop.root) == [expected]


def test_a_rule_from_two_clients_goes_to_the_file_that_both_read(home):
    shop = Shop(home, {"CLAUDE.md": f"@AGENTS.md\n{OWN}", "AGENTS.md": OWN})
    found = skills.home_of([shop.correction(RULE), shop.correction(RULE), shop.correction(RULE, "codex")], shop.project)
    assert (found.name, found.why) == ("AGENTS.md@shop", "Claude Code and Codex read it in every conversation.")


def test_an_issue_on_a_hidden_agents_md_is_drafted_into_the_override(home, cli):
    shop = Shop(home, {"AGENTS.md": OWN, "AGENTS.override.md": "# Mine\n"})
    save(cli, shop.issue(RULE, "codex", Skill.objects.get(pk="AGENTS.md@shop")))
    assert holders(shop.root) == ["AGENTS.override.md"]


def test_a_personal_rule_and_the_consult_line_go_to_the_override_that_codex_sends(home, cli):
    write(home / ".codex/AGENTS.md", OWN)
    override = write(home / ".codex/AGENTS.override.md", OWN)
    assert skills.home_for(None, conversations=[make_conversation(agent="codex")]).path == override

    assert cli("install", "codex", "--consult").code == 0
    assert "suggest --error" in override.read_text()
    assert (home / ".codex/AGENTS.md").read_text() == OWN


@pytest.mark.parametrize(
    ("agent", "said", "touched", "expected"),
    [
        ("claude-code", RULE, "apps/api/routes.py", "CLAUDE.md@shop-apps-api"),
        ("claude-code", "In apps/api/ validate every request body", "", "CLAUDE.md@shop-apps-api"),
        ("claude-code", RULE, "apps/web/page.tsx", "CLAUDE.md@shop"),
        ("claude-code", "Never commit on main", "apps/api/routes.py", "CLAUDE.md@shop"),
        # Codex reads nothing below the folder that it was started in.
        ("codex", RULE, "apps/api/routes.py", "AGENTS.md@shop"),
    ],
)
def test_a_nested_file_is_the_home_of_a_rule_about_its_folder(agent, said, touched, expected, home):
    shop = Shop(home, {f"{folder}{name}.md": OWN for folder in ("", "apps/api/") for name in ("CLAUDE", "AGENTS")})
    assert Skill.objects.filter(relative_path="apps/api/CLAUDE.md").exists()
    correction = shop.correction(said, agent, context={"prev_tools": [f"Edit: {shop.root / touched}"]})
    assert skills.home_of([correction], shop.project).name == expected


def test_a_judge_is_shown_only_the_memory_files_that_the_client_read(home):
    shop = Shop(home, {"CLAUDE.md": OWN, "AGENTS.md": OWN, "docs/AGENTS.md": OWN})
    seen = {
        agent: [card.name for card in Catalogue(shop.project).seen_by(shop.conversation(agent)).cards]
        for agent in ("claude-code", "codex")
    }
    assert seen == {"claude-code": ["CLAUDE.md@shop"], "codex": ["AGENTS.md@shop"]}


def test_the_source_of_a_generated_file_is_edited(home, cli):
    made = f"<!-- Generated by Ruler -->\n\n<!-- Source: .ruler/AGENTS.md -->\n\n{OWN}"
    shop = Shop(home, {"AGENTS.md": made, ".ruler/AGENTS.md": OWN})
    assert save(cli, shop.issue(RULE, "codex"))["file"] == str(shop.root / ".ruler/AGENTS.md")
    assert holders(shop.root) == [".ruler/AGENTS.md"]


def test_a_generator_with_no_source_in_sight_is_named(home, cli):
    shop = Shop(home, {"CLAUDE.md": f"<!-- This file is generated by rulesync. Do not edit. -->\n{OWN}"})
    assert "generated by rulesync" in " ".join(draft(cli, shop.issue(RULE))["warnings"])


def test_a_skill_that_an_installer_keeps_is_treated_like_a_plugins(home, cli):
    path = write_skill(home / ".agents/skills")
    write(home / ".agents/.skill-lock.json", json.dumps({"version": 3, "skills": {"deps": {"source": "acme/kit"}}}))
    skills.sync_skills(folders=[], projects=[])
    issue = make_issue(Skill.objects.get(pk="deps"), RULE)
    assert "overwrites" in " ".join(draft(cli, issue)["warnings"])

    copy = own_copy(issue.skill)
    assert save(cli, issue)["file"] == str(copy)
    assert RULE not in path.read_text()


def test_a_link_that_git_checked_out_as_a_file_is_untouched(home, cli, monkeypatch):
    shop = Shop(home, {"AGENTS.md": OWN})
    (shop.root / "CLAUDE.md").symlink_to("AGENTS.md")
    git(shop.root, "add", "-A")
    git(shop.root, "commit", "-m", "Link")
    for name, value in {"core.symlinks": "false", "user.name": "dev", "user.email": "dev@example.com"}.items():
        git(shop.root, "config", name, value)
    (shop.root / "CLAUDE.md").unlink()
    git(shop.root, "checkout", "CLAUDE.md")
    shop.sync()

    save(cli, shop.issue(RULE, skill=Skill.objects.get(pk="CLAUDE.md@shop")), "--commit")

    assert git(shop.root, "show", "HEAD:CLAUDE.md") == (shop.root / "CLAUDE.md").read_text() == "AGENTS.md"
    assert RULE in git(shop.root, "show", "HEAD:AGENTS.md")


@pytest.mark.parametrize("by_variable", [True, False])
def test_a_correction_is_drafted_into_the_profile_that_its_conversation_loaded(by_variable, home, cli, monkeypatch):
    personal, work = (write_skill(home / name / "skills") for name in (".claude", ".claude-work"))
    cli("capture")
    chat = ClaudeChat(home / ".claude-work/projects/shop/a.jsonl", cwd=home / "shop")
    chat.user("add lodash").agent("Done.").user("remember: always add npm packages and dependencies with pnpm")
    if by_variable:
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / ".claude-work"))
    captured = cli("capture", *([] if by_variable else [chat.path]))
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)

    issue = Issue.objects.get()
    assert draft(cli, issue)["file"] == str(work) != str(personal)
    offered = skills.home_of(issue.corrections.all(), None)
    assert offered.path == home / ".claude-work/CLAUDE.md"
    assert skills.skill_named(offered.name).copies.get().path == str(offered.path)
    assert "clash" not in captured.err


def test_skills_found_before_profiles_were_known_keep_their_keys(home, monkeypatch):
    personal = write_skill(home / "personal/skills")
    write_skill(home / "work/skills")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "personal"))
    skills.sync_skills(folders=[], projects=[])
    Profile.objects.all().delete()
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    assert skills.sync_skills(folders=[], projects=[]).added == ["deps@work"]
    assert [copy.path for copy in Skill.objects.get(pk="deps").copies.all()] == [str(personal)]


def test_on_a_server_a_persons_memory_file_is_not_the_server_accounts(home):
    with pytest.raises(skills.WhoseFile):
        skills.memory_skill(None, person="dana")
    make_conversation(owner="dana", agent="codex")
    skill = skills.memory_skill(None, person="dana")
    assert (skill.pk, skill.relative_path, skill.copies.count()) == ("AGENTS.md@dana", ".codex/AGENTS.md", 0)
    with pytest.raises(Refusal, match="on their machine"):
        targets.blank_proposal(skill)


def test_on_a_server_a_bare_file_name_is_the_named_persons_or_a_question(home, settings):
    settings.PUBLIC_URL = "https://loop.example.com"
    make_conversation(owner="dana")
    with pytest.raises(skills.WhoseFile):
        skills.skill_named("CLAUDE.md")
    assert skills.skill_named("CLAUDE.md", person="dana").pk == "CLAUDE.md@dana"


def test_on_their_own_machine_that_file_is_theirs_to_create(home, monkeypatch):
    skill = skills.skill_named(skills.home_for(None, conversations=[make_conversation(owner="dana")]).name)
    monkeypatch.setenv("CORRECTIONLOOP_USER", "dana")
    assert targets.blank_proposal(skill).path == str(home / ".claude/CLAUDE.md")


@pytest.mark.parametrize("typed", ["CLAUDE.md", "claude.md", " Claude.MD", "CLAUDE.md@shop"])
def test_a_memory_files_name_in_any_case_plans_no_skill(typed, home):
    shop = Shop(home, {})
    assert skills.skill_named(typed, shop.project).pk == "CLAUDE.md@shop"
    with pytest.raises(Refusal):
        skills.plan_skill(typed)


def test_a_planned_skill_can_be_removed_unless_it_holds_issues(admin_client):
    make_issue(skills.plan_skill("releases"))
    skills.plan_skill("relaeses")
    assert b"Remove</button>" in admin_client.get("/admin/tracker/skill/relaeses/change/").content
    for name in ("releases", "relaeses"):
        admin_client.post("/admin/planned-skills/remove/", {"skill": name})
    assert list(Skill.objects.values_list("pk", flat=True)) == ["releases"]


def test_a_planned_skills_place_is_never_our_own_checkout(monkeypatch):
    monkeypatch.chdir(settings.CHECKOUT)
    planned = skills.plan_skill("releases", project=projects.project_for(settings.CHECKOUT))
    for skill in (planned, skills.memory_skill(make_project("elsewhere"))):
        assert not any(place.is_relative_to(settings.CHECKOUT) for place in targets.suggested_places(skill))


def test_merged_projects_keep_one_memory_file(home):
    shop, gone = Shop(home, {"CLAUDE.md": OWN}), make_project("shop-old")
    issue = make_issue(skills.memory_skill(gone))
    projects.merge_projects(shop.project, gone)
    issue.refresh_from_db()
    assert issue.skill_id == skills.memory_name(gone) == "CLAUDE.md@shop"
