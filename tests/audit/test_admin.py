import pytest
from django.contrib.auth.models import Permission
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from audit.models import DIMENSIONS, ScoredRun
from audit.scores.history import record_run
from tests.audit.conftest import fresh
from tests.audit.helpers import LOCAL, age, fixed, post
from tests.factories import make_issue, make_skill
from tracker import policy
from tracker.admin.base import page_url
from tracker.models import Guard, Skill

PAGES = ["health/", "health/lists/watch/", "health/lists/debt/", "doctor/", "tracker/guard/", "audit/scoredrun/"]


def add_history(count):
    for _ in range(count):
        issue = fixed("held", rule_class="mechanical")
        issue.guards.create(command="true", origin="model")
        record_run(issue.skill, [6] * 5, actor="tester", fix_applied=True)


@pytest.mark.parametrize("page", PAGES)
def test_a_page_takes_a_fixed_number_of_queries(admin_client, page):
    counts = []
    for count in (1, 0, 4):
        add_history(count)
        with CaptureQueriesContext(connection) as queries:
            assert admin_client.get(f"/admin/{page}").status_code == 200
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_the_owner_at_this_machine_can_approve_a_guard(admin_client, home):
    issue = fixed()
    post(admin_client, "issue_enforce", issue.pk, command="true", folder=home)
    assert fresh(issue).closing_proof.level == "artifact"


@pytest.mark.parametrize("extra", [{"REMOTE_ADDR": "192.0.2.7"}, {"HTTP_X_FORWARDED_FOR": "192.0.2.7"}])
def test_a_browser_elsewhere_cannot(admin_client, home, extra):
    post(admin_client, "issue_enforce", fixed().pk, extra=LOCAL | extra, command="touch ran", folder=home)
    assert not (home / "ran").exists()


def test_a_teammate_with_every_permission_cannot(client, django_user_model, home):
    user = django_user_model.objects.create_user("teammate", is_staff=True)
    user.user_permissions.set(Permission.objects.all())
    client.force_login(user)
    post(client, "issue_enforce", fixed().pk, command="touch ran", folder=home)
    assert not Guard.objects.exists()


def test_a_suggested_guard_is_shown_as_text_and_as_unapproved(admin_client):
    guard = make_issue().guards.create(command="</textarea><b>x</b>", origin="model")
    html = admin_client.get(page_url(guard), follow=True, **LOCAL).text
    assert "came from a model and is not approved" in html
    assert "<b>x</b>" not in html


def test_the_check_button_shows_what_failed(shop, admin_client):
    shop.guarded()
    shop.break_guard()
    assert "Failing guard" in post(admin_client, "guards_check").text


def test_verifying_from_the_issue_page(admin_client):
    issue = fixed()
    post(admin_client, "issue_verify", issue.pk, result="held", replayed="on")
    assert fresh(issue).closing_proof.level == "behavior"


def test_extracting_leads_to_the_proposal(shop, admin_client):
    assert "What the mistake looks like" in post(admin_client, "issue_extract", shop.closed().pk).text


def test_the_skill_page_records_and_charts_scores(admin_client):
    skill = make_skill()
    post(admin_client, "scores_record", skill="deps", fix_applied="on", **dict.fromkeys(DIMENSIONS, 7))
    post(admin_client, "scores_record", skill="deps", **dict.fromkeys(DIMENSIONS, 5))
    html = admin_client.get(page_url(skill)).text
    assert "REGRESSED -10 (was 35/50)" in html
    assert "<polyline" in html
    assert "25 out of 50" in admin_client.get(page_url(ScoredRun.objects.latest("pk"))).text


def test_tuning_archiving_and_mending_from_the_pages(admin_client):
    for _ in range(4):
        fixed("recurred")
    closed = fixed("held")
    age(31)
    Skill.objects.update(open_issues=0)
    for name in ("health_tune", "health_rollup", "doctor_counters"):
        post(admin_client, name)
    assert (policy.current()["min_recurrence"], Skill.objects.get().open_issues) == (4, 4)
    assert fresh(closed).archived_at


@pytest.mark.parametrize(("page", "text"), [("health", "held when tested"), ("doctor", "Problems")])
def test_a_large_trackers_page_is_worked_out_on_request(admin_client, monkeypatch, page, text):
    monkeypatch.setattr("audit.admin.snapshots.LARGE", 1)
    cache.clear()
    fixed("held")
    assert text not in admin_client.get(f"/admin/{page}/").text
    post(admin_client, f"{page}_refresh")
    html = admin_client.get(f"/admin/{page}/").text
    assert (text in html, "As of" in html) == (True, True)
