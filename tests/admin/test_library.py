import shutil

import pytest

from tests.factories import ClaudeChat, make_conversation, make_issue, make_project, make_skill, write_skill
from tracker.admin.base import page_url
from tracker.models import Conversation, Issue, Project, Skill
from tracker.projects import project_for
from tracker.skills import sync_skills

pytestmark = pytest.mark.django_db


def test_a_skill_added_here_is_planned_and_its_name_cannot_be_taken_again(admin_client, post):
    post("/admin/tracker/skill/add/", skill_name="release-notes", what_it_does="Write release notes.")
    assert Skill.objects.get().stage == "planned"
    assert "is taken" in admin_client.post("/admin/tracker/skill/add/", {"skill_name": "release-notes"}).text


@pytest.mark.parametrize("name", ["kit:plan_work", "CLAUDE.md@shop", "a/b c?#%", "add"])
def test_a_skill_with_any_name_has_a_page(admin_client, name):
    skill = make_skill(name)
    assert admin_client.get(page_url(skill)).context["skill"] == skill


def test_a_skill_page_reports_a_clash(admin_client, tmp_path):
    for folder in ("one", "two"):
        write_skill(tmp_path / folder)
    sync_skills(folders=[tmp_path / "one", tmp_path / "two"], projects=[])
    assert "Name clash" in admin_client.get(page_url(Skill.objects.get(pk="deps"))).text


def test_a_vanished_file_is_listed_as_missing(admin_client, tmp_path):
    path = write_skill(tmp_path / "library")
    sync_skills(folders=[tmp_path / "library"], projects=[])
    shutil.rmtree(path.parent)
    sync_skills(folders=[tmp_path / "library"], projects=[])
    [skill] = admin_client.get("/admin/tracker/skill/?show=missing").context["cl"].result_list
    assert "Missing since" in admin_client.get(page_url(skill)).text


def test_merging_skills_moves_their_issues(post):
    make_issue(make_skill("old_deps")), make_skill("deps")
    post("/admin/skills/merge/?id=old_deps", keep="deps")
    assert Issue.objects.get().skill_id == "deps"


def test_projects_can_be_excluded_and_merged(post):
    shop, copy = make_project(), make_project("shop-copy")
    make_conversation(project=copy)
    post(page_url(shop), product="Store", excluded="on")
    post(f"/admin/projects/merge/?id={copy.pk}&id={shop.pk}", keep="shop")
    assert Conversation.objects.get().project == Project.objects.get(product="Store", excluded=True)


def test_suggestions_are_few_and_match_what_was_typed(admin_client):
    for number in range(20):
        make_skill(f"deploy-{number}")
    make_skill("deps")
    assert len(admin_client.get("/admin/lookup/skills/?q=dep").json()["options"]) == 12
    assert [each["value"] for each in admin_client.get("/admin/lookup/skills/?q=deps").json()["options"]] == ["deps"]


def test_an_excluded_repository_stays_out_of_capture_after_a_merge(admin_client, cli, home):
    ClaudeChat(home / ".claude/projects/p/a.jsonl", cwd="/srv/clients").user("hello")
    drop = project_for("/srv/clients", "https://example.com/acme/clients.git")
    Project.objects.filter(pk=drop.pk).update(excluded=True)
    admin_client.post(f"/admin/projects/merge/?id={drop.pk}", {"keep": make_project().address})
    assert cli("capture", "--no-judge", "--json").json["messages"] == 0
