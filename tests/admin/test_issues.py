from datetime import timedelta
from unittest.mock import patch

import pytest
from django.forms import model_to_dict
from django.utils import timezone

from tests.apply.helpers import closed, filed, live_skill
from tests.factories import make_correction, make_issue, make_skill, write_skill
from tracker import issues
from tracker.admin.base import page_url
from tracker.models import Issue
from tracker.rules import diagnosis
from tracker.watches import drafting

pytestmark = pytest.mark.django_db
LIST = "/admin/tracker/issue/"


def listed(client, **query):
    return list(client.get(LIST, query).context["cl"].result_list)


def action(name, *rows):
    return f"/admin/issues/{name}/?" + "&".join(f"id={row.pk}" for row in rows)


def test_the_list_shows_open_issues_and_search_finds_archived_ones(admin_client):
    current, old = make_issue(), make_issue(title="Pin Helm charts", status="closed", archived_at=timezone.now())
    assert listed(admin_client) == [current]
    assert listed(admin_client, show="closed") == []
    assert listed(admin_client, q="helm") == [old]


def test_search_finds_a_quote_and_a_number(admin_client):
    issue, other = make_issue(), make_issue(title="Pin versions")
    make_correction(issue, quote="the lockfile again")
    assert listed(admin_client, q="lockfile") == [issue]
    assert listed(admin_client, q=f"#{other.pk}") == [other]


def test_the_list_filters_by_strength_of_proof_and_by_skill(admin_client):
    stated, guarded = make_issue(), make_issue(make_skill("deploy"))
    issues.record_proof(stated, level="stated", verdict="passed", actor="tester")
    issues.record_proof(guarded, level="artifact", verdict="passed", actor="tester")
    assert listed(admin_client, status_closed="artifact") == [guarded]
    assert listed(admin_client, show="all", skill__exact="deps") == [stated]


def test_the_page_shows_each_quote_with_its_context_owner_and_history(admin_client):
    issue = make_issue(written_rule="Always pnpm.")
    make_correction(issue, owner="kim")
    make_correction(issue, quote="pnpm please")
    text = admin_client.get(page_url(issue)).text
    for expected in ("we always use pnpm", "pnpm please", "I ran npm install.", "kim", "Always pnpm.", "tester"):
        assert expected in text


def test_editing_records_what_changed_and_ignores_status(admin_client, post):
    issue = make_issue(what_to_change="One.\nTwo.")
    sent = model_to_dict(issue, issues.EDITABLE) | {
        "title": "New",
        "what_to_change": "One.\r\nTwo.",
        "status": "closed",
    }
    post(f"/admin/issues/{issue.pk}/edit/", **sent)
    assert admin_client.post(page_url(issue), sent).status_code == 403
    issue.refresh_from_db()
    assert (issue.title, issue.status, issue.events.last().note) == ("New", "open", "title")


def test_a_bulk_action_leads_to_its_form_and_reroutes_all(admin_client, post):
    rows, deploy = [make_issue(), make_issue(title="Pin versions")], make_skill("deploy")
    form = admin_client.post(LIST, {"action": "reroute", "_selected_action": [row.pk for row in rows]}).url
    assert "Moved 2 issues to deploy." in post(form, skill="deploy")
    deploy.refresh_from_db()
    assert deploy.open_issues == 2


def test_rerouting_to_an_unknown_skill_names_it(admin_client):
    assert "There is no skill named nope." in admin_client.post(action("reroute", make_issue()), {"skill": "nope"}).text


def test_merge_keeps_the_oldest_and_unmerge_gives_the_evidence_back(post):
    first, second = make_issue(), make_issue(title="Prefer pnpm")
    make_correction(second)
    post(action("merge", second, first))
    assert first.corrections.count() == 1
    post(action("unmerge", second))
    assert (first.corrections.count(), second.corrections.count()) == (0, 1)


def test_snooze_takes_only_a_later_day_and_wake_ends_it(admin_client, post):
    issue, today = make_issue(), timezone.localdate()
    assert "after today" in admin_client.post(action("snooze", issue), {"until": today}).text
    post(action("snooze", issue), until=today + timedelta(days=3))
    assert Issue.objects.get().is_snoozed
    post(f"/admin/issues/{issue.pk}/wake/")
    assert not Issue.objects.get().is_snoozed


def test_one_refusal_does_not_stop_the_others(post):
    closed, still_open = make_issue(status="closed"), make_issue()
    said = post(action("wont_fix", closed, still_open), why="By design")
    assert f"Issue {closed.pk} is already closed." in said
    assert "Closed 1 issue as won't fix." in said
    post(action("reopen", closed, still_open))
    assert Issue.objects.filter(status="open").count() == 2


def test_an_action_never_redirects_to_another_site(admin_client):
    response = admin_client.post(action("wont_fix", make_issue()), {"next": "https://example.com/"})
    assert response.url == "/admin/"


def test_the_page_diagnoses_and_drafts_its_predicate_once(admin_client, home):
    issue = filed(live_skill(write_skill(home / ".claude" / "skills")))
    with (
        patch.object(diagnosis, "Scene", wraps=diagnosis.Scene) as diagnosed,
        patch.object(drafting, "from_words", wraps=drafting.from_words) as drafted,
    ):
        for _ in range(2):
            admin_client.get(page_url(issue))
    assert (diagnosed.call_count, drafted.call_count) == (2, 2)


def test_a_passed_proof_no_longer_applies_after_a_relapse(admin_client, home):
    closed(issue := filed(live_skill(write_skill(home / ".claude" / "skills"))))
    issues.reopen(issue, actor="tester", why="It was said again.")
    assert "No longer applies" in admin_client.get(page_url(issue)).text
