import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from tests.apply.helpers import closed, filed, fresh, saved, scripted
from tests.factories import make_correction
from tracker import apply, issues, watches
from tracker.admin.base import page_url
from tracker.apply import history, jobs
from tracker.llm import ModelError
from tracker.models import Job, Proposal
from tracker.skills import plan_skill

ON_PROPOSAL = ["go", "undo", "prove", "edit", "reject"]
ON_ISSUE = ["go", "confirm", "replay"]


def seal_on(response):
    return re.search(r'name="seal" value="(\w+)"', response.text)[1]


def url(name, row):
    return reverse(f"admin:{name}", args=[row.pk])


def said(response):
    return " ".join(str(message) for message in response.context["messages"])


@pytest.fixture
def proposal(issue):
    return apply.draft(issue.skill, actor="ada")


def test_the_issue_page_shows_the_row_without_storing_anything_and_one_go_saves_it(admin_client, issue, path):
    with CaptureQueriesContext(connection) as queries:
        page = admin_client.get(page_url(issue))
    assert "| Adding a dependency | Use pnpm, not npm |" in page.text
    assert all(query["sql"].startswith("SELECT") for query in queries)

    form = {"seal": seal_on(page), "next": page_url(issue)}
    for _ in range(2):
        response = admin_client.post(url("issue_go", issue), form, follow=True)
    assert "already saved" in said(response)
    assert (path.read_text().count("Use pnpm"), fresh(issue).status) == (1, "open")
    admin_client.post(url("issue_confirm", issue), {"seal": seal_on(response)})
    assert fresh(issue).status == "closed"


def test_go_from_a_page_that_is_out_of_date_writes_nothing(admin_client, issue, path):
    page = admin_client.get(page_url(issue))
    path.write_text("Rewritten.\n")
    response = admin_client.post(url("issue_go", issue), {"seal": seal_on(page)}, follow=True)
    assert ("has changed" in said(response), path.read_text()) == (True, "Rewritten.\n")


def test_go_with_no_seal_writes_nothing(admin_client, proposal):
    admin_client.post(url("proposal_go", proposal))
    assert fresh(proposal).state == "draft"


def test_every_change_needs_a_post_with_csrf(admin_user, issue, proposal):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin_user)
    routes = [url(f"proposal_{name}", proposal) for name in ON_PROPOSAL] + [url(f"issue_{n}", issue) for n in ON_ISSUE]
    for route in [*routes, reverse("admin:proposal_draft")]:
        assert (client.get(route).status_code, client.post(route).status_code) == (405, 403)


@pytest.mark.parametrize(("role", "may_go"), [("Viewer", False), ("Triager", False), ("Approver", True)])
def test_go_is_a_permission_of_its_own(client, django_user_model, issue, proposal, role, may_go):
    user = django_user_model.objects.create(username="bo", is_staff=True)
    user.groups.add(Group.objects.get(name=role))
    client.force_login(user)
    assert (">GO<" in client.get(page_url(issue)).text) == may_go
    routes = [url("proposal_go", proposal), url("issue_go", issue), url("issue_confirm", issue)]
    for route in [*routes, url("proposal_undo", proposal)]:
        assert client.post(route, {"seal": proposal.seal}).status_code == (302 if may_go else 403)
    assert fresh(proposal).state == ("undone" if may_go else "draft")


def test_the_skill_page_drafts_all_its_issues_and_the_draft_can_be_edited(admin_client, issue):
    other = filed(issue.skill, "Commit the <b>lockfile</b>")
    assert "Draft one change for 2 issues" in admin_client.get(page_url(issue.skill)).text
    page = admin_client.post(reverse("admin:proposal_draft"), {"skill": "deps"}, follow=True)
    assert ("&lt;b&gt;lockfile" in page.text, "<b>lockfile" in page.text) == (True, False)
    proposal = Proposal.objects.get()
    edit = {"issue": issue.pk, "number": 0, "seal": proposal.seal, "cell": ["Any a|b", "Use pnpm"]}
    admin_client.post(url("proposal_edit", proposal), edit)
    drop = {"issue": other.pk, "number": 0, "drop": ""}
    assert "Somebody edited" in said(admin_client.post(url("proposal_edit", proposal), edit | drop, follow=True))
    admin_client.post(url("proposal_edit", proposal), drop | {"seal": fresh(proposal).seal})
    assert admin_client.get(url("proposal_patch", proposal)).text.endswith("--- |\n+| Any a\\|b | Use pnpm |\n")


def test_a_planned_skills_issue_asks_for_a_place_and_then_shows_the_new_file(admin_client, home):
    issue, place = filed(plan_skill("helm")), {"place": home / "skills"}
    assert "has no file yet" in admin_client.get(page_url(issue)).text
    page = admin_client.get(page_url(issue), place)
    assert not (home / "skills").exists()
    admin_client.post(url("issue_go", issue), {"seal": seal_on(page), **place})
    assert "Use pnpm" in (home / "skills/helm/SKILL.md").read_text()


def test_a_server_without_the_file_offers_the_patch_and_the_command(admin_client, proposal, home, monkeypatch):
    monkeypatch.setenv("CORRECTIONLOOP_HOME", str(home / "server"))
    admin_client.post(url("proposal_go", proposal), {"seal": proposal.seal})
    page = admin_client.get(page_url(proposal)).text
    assert f"correctionloop apply --go {proposal.pk}" in page
    assert url("proposal_patch", proposal) in page


def test_an_unreadable_file_is_said_on_the_issue_page(admin_client, issue, path):
    path.write_bytes(b"x" * 2_000_001)
    assert "over the limit" in admin_client.get(page_url(issue)).text


def test_with_a_model_its_draft_is_the_main_button(admin_client, issue, monkeypatch):
    main = re.compile(r"cl-primary[^>]*>([^<]+)</button>")
    assert main.findall(admin_client.get(page_url(issue)).text) == ["GO"]
    scripted(monkeypatch)
    assert main.findall(admin_client.get(page_url(issue)).text) == ["Have the model draft it"]
    apply.draft(issue.skill, actor="ada")
    assert main.findall(admin_client.get(page_url(issue)).text) == ["GO"]


def test_undo_on_an_issues_page_says_that_it_takes_back_others_too(admin_client, issue):
    filed(issue.skill, "Commit the lockfile", expected="Commit the lockfile")
    apply.go(apply.draft(issue.skill, actor="ada"), actor="ada")
    assert "Undo the save of all 2 issues" in admin_client.get(page_url(issue)).text


def test_a_refused_undo_names_the_later_save(admin_client, issue):
    first, later = saved(issue), saved(filed(issue.skill, "Commit the lockfile", expected="Commit the lockfile"))
    assert f"First undo proposal {later.pk}." in said(admin_client.post(url("proposal_undo", first), follow=True))


def test_the_quote_nearest_the_title_is_the_one_replayed(issue):
    for days in (-1, 1):
        make_correction(issue, "never delete build", said_at=timezone.now() + timedelta(days=days))
    assert history.case_of(issue).quote == "no, we always use pnpm here"


def test_a_row_and_its_watch_text_are_changed_together(admin_client, issue, proposal):
    form = {"issue": issue.pk, "number": 0, "seal": proposal.seal, "cell": ["Always", "Use pnpm"], "watch": "yarn.lock"}
    admin_client.post(url("proposal_edit", proposal), form)
    assert proposal.items.get().watch == "yarn.lock"
    assert "+| Always | Use pnpm |" in fresh(proposal).diff


def test_an_out_of_date_draft_says_so_and_one_click_brings_it_up_to_date(admin_client, proposal, path):
    path.write_text(path.read_text() + "More.\n")
    for address in (page_url(proposal), page_url(proposal.skill), reverse("admin:tracker_proposal_changelist")):
        assert "Out of date" in admin_client.get(address).text
    page = admin_client.post(url("proposal_redraft", proposal), follow=True)
    admin_client.post(url("proposal_go", Proposal.objects.latest("pk")), {"seal": seal_on(page)})
    assert "More.\n\n## Corrections" in path.read_text()


def test_a_draft_is_shown_and_saved_without_an_issue_that_was_closed(admin_client, issue, path):
    other = filed(issue.skill, "Commit the lockfile")
    proposal = apply.draft(issue.skill, actor="ada")
    issues.wont_fix(other, actor="bo")
    page = admin_client.get(page_url(issue))
    admin_client.post(url("proposal_go", proposal), {"seal": seal_on(page)})
    assert ("its edit is left out" in page.text, "pnpm" in path.read_text(), "lockfile" in path.read_text()) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize("is_measured", [False, True])
def test_the_replay_is_a_choice_that_is_off_where_a_predicate_will_measure(
    admin_client, proposal, monkeypatch, is_measured
):
    scripted(monkeypatch)
    monkeypatch.setattr(watches, "will_measure", lambda *_: is_measured)
    page = admin_client.get(page_url(proposal)).text
    assert ('name="replay" checked' in page, "4 to 7 model calls" in page) == (not is_measured, True)
    admin_client.post(
        url("proposal_go", proposal), {"seal": proposal.seal, "replay": [""] if is_measured else ["", "on"]}
    )
    assert proposal.jobs.exists() != is_measured


def test_a_failed_proof_shows_on_the_skills_page_and_counts_as_to_draft(admin_client, issue):
    issues.record_proof(issue, level="behavior", verdict="failed", actor="ada", proposal=saved(issue))
    page = admin_client.get(page_url(issue.skill)).text
    assert ("failed its proof" in page, "Draft one change for 1 issue" in page) == (True, True)


def test_confirm_and_undo_stay_after_a_reopening_by_hand(admin_client, issue):
    closed(issue)
    issues.reopen_by_hand(issue, actor="bo")
    page = admin_client.get(page_url(issue)).text
    assert ("Confirm and close" in page, "Undo the save" in page, "It came back" in page) == (True, True, False)


def test_a_proof_of_an_undone_change_is_folded_and_marked(admin_client, issue):
    apply.undo(closed(issue), actor="ada")
    assert "No longer applies" in admin_client.get(page_url(issue)).text


def test_no_page_gives_a_terminal_flag(admin_client, issue, monkeypatch):
    scripted(monkeypatch, draft=ModelError("not signed in"))
    admin_client.post(reverse("admin:proposal_draft"), {"skill": "deps"})
    jobs.run(Job.objects.get().pk)
    page = admin_client.get(page_url(issue)).text
    assert ("not signed in" in page, "--rows" in page) == (True, False)
