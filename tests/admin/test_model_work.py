"""A button that asks the model starts a job, and its own panel says how that goes."""

import pytest

from tests.apply.helpers import filed, live_skill, scripted
from tests.factories import write_skill
from tracker import apply
from tracker.admin.base import page_url
from tracker.apply import jobs
from tracker.llm import ModelError
from tracker.models import Job, Proposal, RulePredicate, Watch
from tracker.skills import plan_skill

pytestmark = pytest.mark.django_db
PREDICATE = {"note": "", "predicate": '{"broken_if": {"run": ["yarn add"]}}'}


@pytest.fixture
def issue(home):
    skill = live_skill(write_skill(home / ".claude" / "skills", body="# deps\n\n- Always keep the tree small.\n"))
    return filed(skill, "Mind the other installers", "not that one")


def work():
    jobs.run(Job.objects.latest("pk").pk)


def test_a_predicate_is_drafted_in_the_background(issue, post, admin_client, monkeypatch):
    model = scripted(monkeypatch, draft_predicate=PREDICATE, revise_predicate=PREDICATE)
    for _ in range(2):
        post(f"/admin/issues/{issue.pk}/watch/draft/")
    change, _, record = admin_client.get(page_url(issue)).text.partition('id="record"')
    assert (Job.objects.count(), model.asked("draft_predicate")) == (1, [])
    assert ("Waiting for a worker" in change, "Waiting for a worker" in record) == (False, True)
    work()
    assert Watch.objects.get().predicate == {"broken_if": {"run": ["yarn add"]}}

    post(f"/admin/issues/{issue.pk}/watch/accept/", seal=admin_client.get(page_url(issue)).context["seal"])
    post(f"/admin/issues/{issue.pk}/watch/draft/")
    work()
    assert "the same as the predicate that you have" in admin_client.get(page_url(issue)).text


def test_a_failed_draft_names_its_cause_and_can_be_tried_again(issue, post, admin_client, monkeypatch):
    scripted(monkeypatch, draft_predicate=ModelError("not signed in"))
    post(f"/admin/issues/{issue.pk}/watch/draft/")
    work()
    page = admin_client.get(page_url(issue)).text
    assert (page.count("not signed in"), "/watch/draft/" in page) == (1, True)


def test_a_report_cards_predicates_are_drafted_in_the_background(issue, post, admin_client, monkeypatch):
    scripted(monkeypatch, draft_predicates={"predicates": [{"rule": 1, "predicate": PREDICATE["predicate"]}]})
    post("/admin/report-cards/measure/", skill="deps")
    assert admin_client.get(page_url(issue.skill)).text.count("Waiting for a worker") == 1
    assert not RulePredicate.objects.exists()
    work()
    assert RulePredicate.objects.get().predicate == {"broken_if": {"run": ["yarn add"]}}


def test_a_models_redraft_keeps_a_planned_skills_place(home, post, monkeypatch):
    issue = filed(plan_skill("helm"))
    first = apply.draft(issue.skill, actor="ada", place=home / "library")
    scripted(monkeypatch)
    assert post("/admin/proposals/draft/", skill="helm", issue=issue.pk) == ""
    assert Proposal(**Job.objects.get().arguments["target"]).path == first.path
