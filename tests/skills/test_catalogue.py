import shutil

import pytest

from tests.factories import make_issue, make_project, make_skill, write_skill
from tests.skillfiles.files import put
from tracker.lib.errors import BadInput, Refusal
from tracker.models import Skill
from tracker.skills import (
    Catalogue,
    find_skill,
    memory_name,
    memory_skill,
    merge_skills,
    plan_skill,
    refresh_copy,
    register_file,
    writable_copy,
)


def offered(project):
    return [card.name for card in Catalogue(project).cards]


def test_a_project_sees_its_own_and_the_shared_but_not_anothers(sync, home, checkout, tmp_path):
    (shop_root, shop), (blog_root, _) = checkout("shop"), checkout("blog")
    write_skill(shop_root / ".claude/skills", "own")
    write_skill(blog_root / ".claude/skills", "foreign")
    write_skill(home / ".codex/skills", "personal")
    write_skill(tmp_path / "library", "shared")
    plan_skill("planned")
    make_skill("by-sql")
    sync(tmp_path / "library")
    assert offered(shop) == ["by-sql", "own", "personal", "planned", "shared"]
    assert Catalogue(shop).resolve("foreign") is None


def test_a_teammate_sees_the_projects_skills_but_not_personal_ones(sync, home, checkout, become, install):
    root, project = checkout()
    write_skill(root / ".claude/skills", "own", body="The steps.")
    write_skill(home / ".claude/skills", "personal")
    write_skill(install() / "skills", "release")
    sync()
    become("other")
    assert [(card.name, card.body) for card in Catalogue(project).cards] == [("own", "The steps.")]
    assert writable_copy(find_skill("own")) is None


def test_a_projects_folder_given_as_a_library_is_seen_everywhere(sync, checkout):
    root, _ = checkout()
    write_skill(root / ".claude/skills")
    sync()
    sync(root)
    assert offered(make_project("blog")) == ["deps"]


def test_a_plugin_installed_for_one_project_is_seen_only_there(sync, checkout, install):
    root, project = checkout()
    write_skill(install(projectPath=str(root)) / "skills", "release")
    sync()
    assert (offered(project), offered(None)) == (["kit:release"], [])


def test_the_skills_of_a_deleted_checkout_are_still_offered(sync, checkout):
    root, project = checkout()
    write_skill(root / ".claude/skills")
    sync()
    shutil.rmtree(root)
    sync()
    assert offered(project) == ["deps"]


def test_a_card_holds_the_file_that_its_skill_delegates_to_but_none_from_outside(sync, checkout):
    root, project = checkout()
    write_skill(root / ".claude/skills", body="Follow docs/deps.md and ../../../../private.md.")
    put(root / "docs/deps.md", "Pin every version.")
    put(root.parent / "private.md", "My diary.")
    sync()
    body = Catalogue(project).cards[0].body
    assert "Pin every version." in body and "diary" not in body


def test_a_skill_answers_to_its_folder_and_to_its_frontmatter_name(sync, home):
    put(home / ".claude/skills/pw/SKILL.md", "---\nname: browser-tests\n---\nBody")
    sync()
    assert {Catalogue(None).resolve(name).pk for name in ("pw", "/pw", "browser-tests")} == {"browser-tests"}


def test_who_wins_a_clash_depends_on_the_agent_unless_a_path_settles_it(sync, home, checkout):
    root, project = checkout()
    personal, own = write_skill(home / ".agents/skills"), write_skill(root / ".agents/skills")
    sync()
    resolve = Catalogue(project).resolve
    assert (resolve("deps").pk, resolve("deps", agent="gemini").pk) == ("deps", "deps@shop")
    for path in (own, own.parent, ".agents/skills/deps/SKILL.md", "C:\\gone\\tree\\.agents\\skills\\deps"):
        assert resolve("deps", str(path)).pk == "deps@shop"
    for path in (personal, "/Users/someone/.agents/skills/deps"):
        assert resolve("deps", str(path), agent="gemini").pk == "deps"


def test_a_plugins_name_falls_back_to_a_library_but_not_to_a_personal_skill(sync, home, tmp_path):
    write_skill(tmp_path / "library", "release")
    write_skill(home / ".claude/skills", "deps")
    sync(tmp_path / "library")
    assert Catalogue(None).resolve("kit:release").pk == "release"
    assert Catalogue(None).resolve("kit:deps") is None


def test_an_alias_that_two_skills_share_finds_neither(sync, tmp_path):
    for plugin in ("kit", "box"):
        put(tmp_path / plugin / ".claude-plugin/plugin.json", "{}")
        write_skill(tmp_path / plugin / "skills", "release")
    sync(tmp_path / "kit")
    assert find_skill("release").pk == "kit:release"
    sync(tmp_path / "box")
    assert find_skill("release") is None


@pytest.mark.parametrize("name", ["", "../escape", "a/b", "two words", "x" * 65, "a@b", "deps", "DEPS"])
def test_a_bad_or_taken_name_cannot_be_planned(name):
    make_skill("deps")
    with pytest.raises(Refusal):
        plan_skill(name)


def test_a_planned_skill_given_a_file_goes_live_and_is_not_found_twice(sync, checkout):
    root, project = checkout()
    skill = plan_skill("helm", project=project)
    copy = register_file(skill, write_skill(root / ".claude/skills", "charts"))
    assert (copy.skill.stage, copy.skill.scope_kind, copy.on_load_path) == ("live", "project", True)
    assert sync().added == []


def test_a_file_outside_every_load_path_is_marked_and_still_watched(sync, tmp_path):
    copy = register_file(plan_skill("helm"), write_skill(tmp_path / "notes", "helm"))
    write_skill(tmp_path / "notes", "helm", body="Edited.")
    sync()
    assert not copy.on_load_path and copy.skill.versions.count() == 2


def test_refreshing_a_copy_reads_the_file_now(sync, home):
    path = write_skill(home / ".claude/skills")
    sync()
    copy = writable_copy(find_skill("deps"))
    write_skill(home / ".claude/skills", body="Edited.")
    assert refresh_copy(copy).text.endswith("Edited.")
    path.unlink()
    assert refresh_copy(copy) is None and copy.missing_since


def test_a_memory_file_is_a_place_before_it_exists(sync, checkout):
    root, project = checkout()
    assert memory_name(project) == "CLAUDE.md@shop" and not Skill.objects.exists()
    skill = memory_skill(project)
    assert (skill.pk, skill.stage, writable_copy(skill).path) == ("CLAUDE.md@shop", "planned", str(root / "CLAUDE.md"))
    assert sync().warnings == []
    put(root / "CLAUDE.md")
    sync()
    assert list(Skill.objects.values_list("pk", "stage")) == [("CLAUDE.md@shop", "live")]


def test_the_memory_file_that_exists_is_the_default(checkout, home):
    root, project = checkout()
    put(root / "AGENTS.md")
    assert (memory_skill(project).pk, memory_skill(project, "GEMINI.md").pk) == ("AGENTS.md@shop", "GEMINI.md@shop")
    assert writable_copy(memory_skill(None)).path == str(home / ".claude/CLAUDE.md")


def test_a_memory_file_linked_to_another_is_that_one(sync, checkout):
    root, project = checkout()
    (root / "CLAUDE.md").symlink_to(put(root / "AGENTS.md"))
    sync()
    assert memory_skill(project, "CLAUDE.md") == Skill.objects.get(pk="AGENTS.md@shop") == Skill.objects.get()


def test_a_project_that_is_not_on_this_machine_has_a_memory_row_and_no_copy():
    project = make_project()
    assert memory_skill(project) == memory_skill(project)
    assert writable_copy(memory_skill(project)) is None


def test_a_memory_file_is_never_an_arbitrary_path(checkout):
    with pytest.raises(BadInput, match="not a memory file"):
        memory_skill(checkout()[1], "../.bashrc")


def test_a_merge_moves_issues_and_names_and_outlasts_a_sync(sync, home, checkout):
    root, project = checkout()
    write_skill(home / ".claude/skills", "deps")
    write_skill(root / ".claude/skills", "packages")
    sync()
    keep, drop = find_skill("deps"), find_skill("packages")
    make_issue(drop)
    merge_skills(keep, drop, actor="tester")
    write_skill(root / ".claude/skills", "packages", body="Edited.")
    sync()
    assert dict(Skill.objects.values_list("pk", "open_issues")) == {"deps": 1, "packages": 0}
    assert find_skill("packages") == Catalogue(project).resolve("packages") == keep
    assert offered(project) == ["deps"]
    with pytest.raises(Refusal, match="itself"):
        merge_skills(drop, keep, actor="tester")


def test_a_skill_with_no_file_takes_the_file_of_the_one_merged_into_it(sync, home):
    path = write_skill(home / ".claude/skills", "packages")
    sync()
    merge_skills(plan_skill("deps"), find_skill("packages"), actor="tester")
    assert writable_copy(find_skill("deps")).path == str(path)
    assert sync().added == []
