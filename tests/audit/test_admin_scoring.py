"""Scoring a captured use, and adding a lesson, from the admin."""

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from audit.models import DIMENSIONS, Lesson, ScoredRun
from tests.audit.helpers import chat, post, reply
from tests.factories import make_project
from tests.llm.fakes import FakeModel, use_model
from tracker.models import Forgotten, Message, Project, SkillUse, SourceFile

SEVENS = dict.fromkeys(DIMENSIONS, 7)


@pytest.fixture
def talk(shop):
    """Two uses of deps, both captured."""
    talk = chat(shop).user("now drop <b>moment</b>").skill("deps").bash("pnpm remove moment")
    shop.ok("capture", talk.path)
    return talk


def first_use():
    return SkillUse.objects.earliest("used_at").pk


def log_page(client, use):
    return client.get(reverse("admin:scores_use", args=[use])).text


def test_the_page_shows_one_uses_log_and_stores_nothing(talk, admin_client):
    with CaptureQueriesContext(connection) as queries:
        first, last = (log_page(admin_client, use.pk) for use in SkillUse.objects.order_by("used_at"))
    assert ("2 (1 repeated)" in first, "pnpm remove" in first, "Ask the model" in first) == (True, False, False)
    assert "now drop &lt;b&gt;moment" in last
    assert not [query for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]


def test_the_page_and_the_command_score_the_same_run(shop, talk, admin_client):
    assert "Recorded 35/50" in post(admin_client, "scores_score", first_use(), **SEVENS).text
    assert shop.ok("audit", "run", talk.path, "--use", 1, "--scores", "5,5,5,5,5")["new"] is False
    listed = admin_client.get(reverse("admin:scores_uses"), {"skill": "deps"}).context["uses"]
    assert [use.total for use in listed] == [None, 25]


@pytest.mark.parametrize(("answer", "totals"), [(reply(), [35]), (reply(trigger={"score": None}), []), ("Fine!", [])])
def test_the_models_scores_are_recorded_only_with_ground(talk, admin_client, monkeypatch, answer, totals):
    use_model(monkeypatch, FakeModel(answer))
    post(admin_client, "scores_score", first_use(), by_model=1)
    assert [run.total for run in ScoredRun.objects.all()] == totals


def test_a_second_load_for_one_request_is_the_same_run(shop, talk, admin_client):
    shop.ok("capture", talk.skill("deps").path)
    _, first, second = SkillUse.objects.order_by("used_at")
    post(admin_client, "scores_score", first.pk, **SEVENS)
    assert "New scores replace those" in log_page(admin_client, second.pk)


def test_a_deleted_transcript_is_said_to_be_gone(talk, admin_client):
    talk.path.unlink()
    assert "transcript of this use is gone" in log_page(admin_client, first_use())
    post(admin_client, "scores_score", first_use(), **SEVENS)
    assert not ScoredRun.objects.exists()


def test_another_machines_path_is_never_opened(talk, admin_client):
    SourceFile.objects.update(machine="elsewhere")
    assert admin_client.get(reverse("admin:scores_use", args=[first_use()])).status_code == 404


def test_what_was_forgotten_is_not_read_back_from_the_file(talk, admin_client):
    Forgotten.objects.create(key=Message.objects.get(text="thanks").key)
    assert "npm install" not in log_page(admin_client, first_use())


def add_lesson(client, project=None, **form):
    project = project or Project.objects.get(name="shop")
    return post(client, "lesson_add", project=project.address, text="Read the lock file first", **form).text


def test_a_lesson_is_added_once_with_its_measurement(shop, talk, admin_client):
    post(admin_client, "scores_score", first_use(), **SEVENS)
    add_lesson(admin_client, skill="deps", tags="npm")
    assert "has this lesson already" in add_lesson(admin_client)
    [listed] = shop.ok("audit", "lesson", "--tag", "npm")["lessons"]
    assert (listed["lesson"], listed["from audit"]) == ("Read the lock file first", "deps (35/50)")


def test_a_runs_review_fills_in_the_lesson(talk, admin_client, monkeypatch):
    use_model(monkeypatch, FakeModel(reply() | {"change": "Name pnpm in step 1."}))
    post(admin_client, "scores_score", first_use(), by_model=1)
    initial = admin_client.get(reverse("admin:lesson_add"), {"run": ScoredRun.objects.get().pk}).context["form"].initial
    assert (initial["text"], initial["skill"], initial["score"]) == ("Name pnpm in step 1.", "deps", 35)


def test_a_lesson_is_written_only_inside_a_checkout_here(shop, talk, admin_client):
    assert "no checkout on this machine" in add_lesson(admin_client, make_project("blog"))
    (shop.root / "LESSONS.md").symlink_to(shop.root.parent / "profile")
    assert "leaves the project" in add_lesson(admin_client)
    assert not Lesson.objects.exists()


@pytest.mark.parametrize(("role", "status"), [("Triager", 403), ("Approver", 200)])
def test_a_lesson_takes_the_right_to_give_a_go(client, django_user_model, role, status):
    user = django_user_model.objects.create_user("teammate", is_staff=True)
    user.groups.add(Group.objects.get(name=role))
    client.force_login(user)
    assert client.get(reverse("admin:lesson_add")).status_code == status


def test_rescoring_shows_and_keeps_the_earlier_scores(talk, admin_client):
    post(admin_client, "scores_score", first_use(), **SEVENS)
    assert "(7, 7, 7, 7, 7)" in log_page(admin_client, first_use())
    assert "35/50 (7, 7, 7, 7, 7)" in post(admin_client, "scores_score", first_use(), **dict.fromkeys(SEVENS, 5)).text


def test_no_lesson_is_offered_where_there_is_no_checkout(admin_client):
    assert "Add a lesson" not in admin_client.get(reverse("admin:audit_lesson_changelist")).text
