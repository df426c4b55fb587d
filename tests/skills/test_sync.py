import hashlib
import json
import os
import shutil
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.factories import make_issue, make_skill, write_skill
from tests.skillfiles.files import put
from tracker.models import Skill, SkillCopy, SkillVersion
from tracker.skillfiles.parse import MAX_BYTES
from tracker.skills import Catalogue, copies, find_skill, plan_skill, version_at, writable_copy

STEPS = "Build the image, push it to the registry, run the migrations, then watch the dashboard for ten minutes.\n"


def keys():
    return sorted(Skill.objects.values_list("pk", flat=True))


def dated(path, year):
    moment = datetime(year, 1, 1, tzinfo=UTC).timestamp()
    os.utime(path, (moment, moment))


def test_every_kind_of_place_becomes_a_live_row(sync, home, checkout, install):
    root, _ = checkout()
    write_skill(home / ".claude/skills", "deps")
    write_skill(install() / "skills", "release")
    for relative in (
        ".claude/commands/git/tidy.md",
        ".claude/agents/reviewer.md",
        ".cursor/rules/css.mdc",
        "CLAUDE.md",
    ):
        put(root / relative)
    sync()
    assert dict(Skill.objects.filter(stage="live").values_list("pk", "kind")) == {
        "deps": "skill",
        "kit:release": "skill",
        "git:tidy": "command",
        "reviewer": "subagent",
        "css": "rule",
        "CLAUDE.md@shop": "memory",
    }


def test_a_second_sync_opens_no_file_and_writes_nothing(sync, home, monkeypatch):
    write_skill(home / ".claude/skills", "deps")
    put(home / ".claude/commands/add.md", "Use the deps skill.")
    sync()
    monkeypatch.setattr(copies, "read_bytes", lambda path: pytest.fail(f"{path} was read"))
    with CaptureQueriesContext(connection) as queries:
        report = sync()
    assert (report.added, report.warnings) == ([], [])
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_version_holds_redacted_text_and_the_hash_of_the_real_bytes(sync, home):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    path = write_skill(home / ".claude/skills", description=f"Signs in with {token}.", body=f"Use {token}.\n")
    sync()
    version = SkillVersion.objects.get()
    assert token not in version.text + Skill.objects.get().what_it_does
    assert version.digest == hashlib.sha256(path.read_bytes()).hexdigest()


def test_each_edit_is_a_version_even_back_to_an_earlier_text(sync, home):
    for year, body in ((2020, "one"), (2021, "two"), (2022, "one")):
        dated(write_skill(home / ".claude/skills", body=body), year)
        sync()
    in_force = [version_at(find_skill("deps"), datetime(year, 6, 1, tzinfo=UTC)) for year in range(2019, 2023)]
    assert [version and version.text[-3:] for version in in_force] == [None, "one", "two", "one"]


def test_a_file_that_is_only_touched_gains_no_version(sync, home):
    path = write_skill(home / ".claude/skills")
    sync()
    dated(path, 2020)
    sync()
    assert SkillVersion.objects.count() == 1


def test_two_folders_with_one_frontmatter_name_are_two_skills_and_a_clash(sync, tmp_path):
    original = write_skill(tmp_path / "library", "frontend-design")
    put(tmp_path / "library/design-two/SKILL.md", original.read_text() + "More.")
    report = sync(tmp_path / "library")
    assert keys() == ["frontend-design", "frontend-design@library"]
    assert writable_copy(find_skill("frontend-design")).path == str(original)
    assert [clash.name for clash in report.clashes] == ["frontend-design"]
    assert "design-two" in report.warnings[0]
    assert sync(tmp_path / "library").warnings == report.warnings


def test_a_third_namesake_gets_a_number_whatever_its_case(sync, tmp_path):
    for folder, name in (("a", "lint"), ("b", "Lint"), ("c", "lint")):
        put(tmp_path / f"library/{folder}/SKILL.md", f"---\nname: {name}\n---\n{folder}")
    sync(tmp_path / "library")
    assert set(keys()) == {"lint", "Lint@library", "lint@library-2"}


def test_namesakes_in_two_projects_do_not_clash(sync, checkout):
    for name in ("shop", "blog"):
        write_skill(checkout(name)[0] / ".claude/skills", "deploy", body=name)
    assert sync().clashes == []
    assert keys() == ["deploy", "deploy@blog"]


def test_a_vanished_file_is_reported_once_and_may_come_back(sync, home):
    path = write_skill(home / ".claude/skills")
    sync()
    path.unlink()
    report = sync()
    assert report.vanished == ["deps"] and str(path) in report.warnings[0]
    assert sync().vanished == [] and Catalogue(None).cards == ()
    write_skill(home / ".claude/skills")
    assert sync().added == []
    assert writable_copy(find_skill("deps")).missing_since is None


def test_a_renamed_folder_keeps_its_key_and_gains_an_alias(sync, home):
    skills = home / ".claude/skills"
    write_skill(skills, "deploy", body=STEPS)
    sync()
    shutil.rmtree(skills / "deploy")
    path = write_skill(skills, "ship", body=STEPS + "Tell the team.")
    report = sync()
    assert (report.renamed, report.vanished, keys()) == ([("deploy", "ship")], [], ["deploy"])
    assert writable_copy(find_skill("ship")).path == str(path)


def test_an_unrelated_new_skill_is_no_rename(sync, home):
    skills = home / ".claude/skills"
    write_skill(skills, "deploy", "Ship to production.", STEPS)
    sync()
    shutil.rmtree(skills / "deploy")
    write_skill(skills, "changelog", "Write release notes.")
    report = sync()
    assert (report.added, report.vanished, report.renamed) == (["changelog"], ["deploy"], [])


def test_a_new_skill_at_a_renamed_ones_old_path_is_another_skill(sync, home):
    skills = home / ".claude/skills"
    write_skill(skills, "deploy", body=STEPS)
    sync()
    (skills / "deploy").rename(skills / "ship")
    sync()
    write_skill(skills, "deploy", "Publish the docs site.")
    assert sync().added == ["deploy@tester"]
    assert Catalogue(None).resolve("deploy").pk == "deploy@tester"


def test_a_checkout_that_is_behind_a_rename_has_the_same_skill(sync, checkout, become):
    root, _ = checkout()
    write_skill(root / ".claude/skills", "deploy", body=STEPS)
    sync()
    (root / ".claude/skills/deploy").rename(root / ".claude/skills/ship")
    sync()
    write_skill(checkout(at=become("other") / "shop")[0] / ".claude/skills", "deploy", body=STEPS)
    sync()
    assert keys() == ["deploy"]


def test_a_project_skill_made_personal_is_followed(sync, home, checkout):
    path = write_skill(checkout()[0] / ".claude/skills", "deploy", body=STEPS)
    sync()
    shutil.move(path.parent, home / ".claude/skills/deploy")
    assert sync().warnings == []
    assert [(skill.pk, skill.scope_kind, skill.project) for skill in Skill.objects.all()] == [("deploy", "user", None)]


def test_one_file_behind_several_links_is_one_skill_seen_from_each(sync, checkout, tmp_path):
    shared = write_skill(tmp_path / "shared", "deploy").parent
    projects = []
    for name in ("shop", "blog"):
        root, project = checkout(name)
        (root / ".claude/skills").mkdir(parents=True)
        (root / ".claude/skills/deploy").symlink_to(shared)
        projects.append(project)
    assert sync().clashes == []
    assert [Catalogue(project).resolve("deploy").pk for project in projects] == ["deploy", "deploy"]
    assert Catalogue(checkout("docs")[1]).cards == ()


def test_worktree_copies_are_copies_and_the_main_checkout_speaks_for_them(sync, checkout, worktree):
    root, project = checkout()
    tree = worktree(root)
    main = write_skill(root / ".claude/skills", "deploy", "On main.")
    write_skill(tree / ".claude/skills", "deploy", "On a branch.")
    sync()
    skill = Skill.objects.get()
    assert (skill.copies.count(), writable_copy(skill).path) == (2, str(main))
    assert "On main" in version_at(skill, timezone.now()).text
    assert Catalogue(project).cards[0].description == "On main."
    shutil.rmtree(tree)
    assert sync().warnings == []


def test_a_plugin_update_is_a_new_version_of_the_same_skill(sync, install):
    write_skill(install("1.0.0") / "skills", "release", body="old")
    sync()
    updated = write_skill(install("1.1.0") / "skills", "release", body="new")
    dated(updated, 1985)
    assert sync().warnings == []
    skill = Skill.objects.get()
    assert (skill.pk, skill.versions.count(), writable_copy(skill).path) == ("kit:release", 2, str(updated))
    assert version_at(skill, timezone.now()).text.endswith("new")


def test_a_local_marketplace_is_edited_at_its_source(sync, home, install, tmp_path):
    market = tmp_path / "market"
    write_skill(install() / "skills", "release")
    source = write_skill(market / "plugins/kit/skills", "release")
    put(market / ".claude-plugin/marketplace.json", '{"plugins": [{"name": "kit", "source": "./plugins/kit"}]}')
    known = {"acme": {"source": {"source": "directory", "path": str(market)}}}
    put(home / ".claude/plugins/known_marketplaces.json", json.dumps(known))
    sync()
    copy = writable_copy(Skill.objects.get())
    assert (copy.path, copy.in_plugin_cache, SkillCopy.objects.count()) == (str(source), False, 2)


def test_a_command_that_only_calls_a_skill_is_an_alias_until_it_says_more(sync, home):
    write_skill(home / ".claude/skills", "deploy")
    command = put(home / ".claude/commands/ship.md", "Invoke the `deploy` skill with $ARGUMENTS")
    sync()
    assert keys() == ["deploy"] and Catalogue(None).resolve("ship").pk == "deploy"
    command.write_text("Invoke the `deploy` skill. " + STEPS)
    sync()
    assert Catalogue(None).resolve("ship").kind == "command"


def test_a_command_cut_down_to_a_call_hands_its_issues_to_the_skill(sync, home):
    command = put(home / ".claude/commands/ship.md", STEPS)
    sync()
    make_issue(find_skill("ship"))
    write_skill(home / ".claude/skills", "deploy", body=STEPS)
    command.write_text("/deploy $ARGUMENTS")
    assert sync().warnings == []
    assert (find_skill("ship").pk, find_skill("deploy").open_issues) == ("deploy", 1)


@pytest.mark.parametrize("make_row", [plan_skill, make_skill])
def test_a_row_with_no_file_is_adopted_when_its_file_appears(sync, home, make_row):
    make_row("deps")
    write_skill(home / ".claude/skills", "deps", "Manage packages.")
    sync()
    assert list(Skill.objects.values_list("pk", "stage", "what_it_does")) == [("deps", "live", "Manage packages.")]


def test_a_skill_planned_for_one_project_is_not_adopted_by_another(sync, checkout):
    plan_skill("deploy", project=checkout("shop")[1])
    write_skill(checkout("blog")[0] / ".claude/skills", "deploy")
    assert sync().added == ["deploy@blog"]


def test_a_library_is_the_same_on_a_teammates_machine(sync, tmp_path, become):
    write_skill(tmp_path / "here/team-skills")
    sync(tmp_path / "here/team-skills")
    theirs = become("other") / "src/team-skills"
    write_skill(theirs, body="A newer text.")
    sync(theirs)
    assert (keys(), SkillCopy.objects.count()) == (["deps"], 2)


def test_a_cloned_library_is_known_by_its_remote_whatever_the_folder(sync, tmp_path, checkout, become):
    write_skill(checkout("toolbox")[0] / "skills")
    sync(tmp_path / "code/toolbox/skills")
    theirs, _ = checkout("toolbox", at=become("other") / "my-clone")
    write_skill(theirs / "skills")
    sync(theirs)
    assert keys() == ["deps"]


def test_two_libraries_with_one_folder_name_stay_apart(sync, tmp_path):
    for owner in ("work", "hobby"):
        write_skill(tmp_path / owner / "skills", body=owner)
    sync(tmp_path / "work/skills", tmp_path / "hobby/skills")
    assert keys() == ["deps", "deps@hobby-skills"]


def test_an_unreadable_file_is_named_and_costs_no_other(sync, home):
    write_skill(home / ".claude/skills", "deps")
    huge = write_skill(home / ".claude/skills", "huge", body="x" * MAX_BYTES)
    assert sync().warnings == [f"{huge} is over the limit of 2 MB for a skill file."]
    assert keys() == ["deps"]


def test_a_hostile_name_still_makes_a_key(sync, tmp_path):
    put(tmp_path / "library/a/SKILL.md", '---\nname: "\\0\\e[2J' + "n" * 900 + '"\n---\nBody')
    sync(tmp_path / "library")
    assert len(keys()[0]) <= 128 and keys()[0].isprintable()
