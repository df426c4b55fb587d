"""Trying a guard, where it runs, and closing after a mend."""

from django.urls import reverse

from tests.audit.conftest import GUARD, fresh, reopenings
from tests.factories import make_issue
from tracker.admin.base import page_url
from tracker.models import Guard, Issue
from tracker.projects import project_for


def test_a_self_test_shows_that_a_guard_can_fail_and_is_no_relapse(shop):
    issue = shop.guarded()
    assert shop.cli("audit", "enforce", issue.pk, "--self-test").code == 1
    shop.break_guard()
    assert shop.ok("audit", "enforce", issue.pk, "--self-test")["seen_failing"] is True
    assert (fresh(issue).status, reopenings(issue), issue.violations.count()) == ("closed", 0, 0)


def test_a_self_test_runs_nothing_that_is_not_approved(admin_client, home):
    guard = make_issue().guards.create(command=f"touch {home}/ran", origin="import", folder=str(home))
    for route in ("guard_self_test", "guard_close"):
        assert "not approved" in admin_client.post(reverse(f"admin:{route}", args=[guard.pk]), follow=True).text
    assert not (home / "ran").exists()


def test_a_guard_runs_in_its_skills_project_wherever_the_issue_was_recorded(shop, home, monkeypatch):
    issue = shop.saved()
    (home / "elsewhere/.git").mkdir(parents=True)
    Issue.objects.update(project=project_for(home / "elsewhere"))
    monkeypatch.chdir(home / "elsewhere")
    shop.break_guard()
    result = shop.cli("audit", "enforce", issue.pk, "--cmd", GUARD, "--json").json
    assert (result["folder"], result["status"]) == (str(shop.root), "open")


def test_a_folder_that_is_no_checkout_is_asked_about(cli, home):
    result = cli("audit", "enforce", make_issue(project=project_for(home)).pk, "--cmd", GUARD)
    assert (result.code, "--dir" in result.err, Guard.objects.count()) == (2, True, 0)


def test_an_unknown_users_folder_is_refused_on_the_page(admin_client):
    url, form = reverse("admin:issue_enforce", args=[make_issue().pk]), {"command": GUARD, "folder": "~nobody9/x"}
    assert "no user nobody9" in admin_client.post(url, form, follow=True, HTTP_HOST="localhost").text


def test_the_checks_page_can_be_returned_to_and_closes_after_a_mend(shop, admin_client):
    issue = shop.guarded()
    shop.break_guard()
    page = admin_client.post(reverse("admin:guards_check")).url
    assert issue.title in admin_client.get(page).text and "Failing guard" in admin_client.get(page).text
    shop.mend_guard()
    assert "is clean again. To close it" in shop.cli("audit", "check").out
    close = reverse("admin:guard_close", args=[Guard.objects.get().pk])
    assert all(close in admin_client.get(url).text for url in (page, page_url(issue)))
    admin_client.post(close)
    assert fresh(issue).why_closed == "proven" and close not in admin_client.get(page).text


def test_a_runtime_fix_needs_its_notes_by_every_way_of_closing(shop):
    issue = shop.saved("Clear the cache before a build", "--type", "heal")
    for command in (["tracker", "close-issue", issue.pk], ["apply", "--confirm", issue.pk]):
        result = shop.cli(*command)
        assert (result.code, "verification" in result.err, fresh(issue).status) == (1, True, "open")
