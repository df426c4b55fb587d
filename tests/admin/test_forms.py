"""What every form gets from the admin's base."""

import html
import json
import re

import pytest
from django.contrib.auth.models import Group, User

from audit.models import DIMENSIONS, ScoredRun
from tests.admin.cards import make_card
from tests.factories import make_issue, make_project, make_skill
from tracker import issues
from tracker.admin.base import page_url
from tracker.admin.replies import readable
from tracker.admin.submissions import cause_of
from tracker.models import Event, Issue

pytestmark = pytest.mark.django_db
TOKEN = {"csrfmiddlewaretoken": "one page"}


def test_a_form_sent_twice_acts_once_and_shows_no_error(admin_client):
    url, form = f"/admin/issues/snooze/?id={make_issue().pk}", {"until": "2030-01-01", "next": "/admin/jobs/", **TOKEN}
    first, second = admin_client.post(url, form), admin_client.post(url, form)
    assert (second.url, Event.objects.filter(action="snoozed").count()) == (first.url, 1)
    assert 'role="alert"' not in admin_client.get(second.url).text
    admin_client.post(url, form | {"csrfmiddlewaretoken": "a later page"})
    assert Event.objects.filter(action="snoozed").count() == 2


def test_scores_sent_twice_are_one_run(post):
    for _ in range(2):
        post("/admin/scores/record/", skill=make_skill().pk, **dict.fromkeys(DIMENSIONS, 7), **TOKEN)
    assert ScoredRun.objects.count() == 1


def test_a_refused_guard_keeps_its_command(admin_client):
    form = {"command": "test -f typed.txt", "folder": "nowhere", "next": page_url(issue := make_issue())}
    page = admin_client.post(f"/admin/issues/{issue.pk}/enforce/", form, follow=True, HTTP_HOST="localhost").text
    assert ("Give the full path" in page, "test -f typed.txt" in page) == (True, True)


def test_a_refused_form_can_be_sent_again_at_once(admin_client):
    issue = make_issue()
    url, form = f"/admin/issues/reroute/?id={issue.pk}", {"skill": "deploy", **TOKEN}
    refused = admin_client.post(url, form).text
    assert ('value="deploy"' in refused, "no skill named deploy" in refused) == (True, True)
    make_skill("deploy")
    admin_client.post(url, form)
    assert Issue.objects.get().skill_id == "deploy"


def test_a_refusal_carries_what_was_sent_to_the_next_page(admin_client):
    card = make_card("always use pnpm")
    form = {"quotes": card.quotes.get().pk, "title": "x" * 5000, "skill": '"><b>', "next": "/admin/inbox/"}
    page = admin_client.post(f"/admin/inbox/{card.pk}/file/", form | TOKEN, follow=True).text
    sent = json.loads(html.unescape(re.search(r'data-sent="([^"]*)"', page)[1]))
    assert sent["fields"] == {name: [str(value)] for name, value in form.items()}


@pytest.mark.parametrize(
    ("refusal", "shown"),
    [
        ("It failed. Try again, or draft rows (--rows).", "It failed. Try again, or draft rows."),
        ("It has no file. Give your own scores with --scores.", "It has no file."),
        ("It is elsewhere. Run there: correctionloop apply --go 3", None),
        ("“never push --force” is filed already.", None),
    ],
)
def test_a_page_gives_no_advice_on_flags(refusal, shown):
    assert cause_of(refusal) == (shown or refusal)


def test_a_reply_is_readable_and_inert():
    reply = "## Done\n\n- **one** `x`\n- [two](javascript:alert(1)) ![i](http://a.test/i.png) [b](http://a.test)\n\n<script>"
    shown = readable(reply)
    assert re.findall(r"<(\w+)", shown) == ["div", "p", "strong", "ul", "li", "strong", "code", "li", "p"]
    assert "##" not in shown


def test_a_reply_cut_inside_a_fence_stays_code():
    assert "<code>*last*" in readable("Run:\n```\n" + "line\n" * 50 + "*last*\n```", 13)


def test_a_reply_cut_inside_a_table_leaves_its_rows_out():
    assert "|" not in readable("| a | b |\n|---|---|\n" + "| 1 | 2 |\n" * 50 + "\nShall I go on?", 50)


def test_a_reply_that_ends_in_a_ruled_line_shows_its_last_words():
    assert "Shall I go on?" in readable("word " * 100 + "Shall I go on?\n" + "─" * 40, 45)


def test_snoozed_issues_wake_in_bulk(post, admin_client):
    numbers = [make_issue().pk, make_issue().pk]
    admin_client.post(f"/admin/issues/snooze/?id={numbers[0]}&id={numbers[1]}", {"until": "2030-01-01"})
    assert "Woke 2 issues" in post("/admin/tracker/issue/", action="wake_all", _selected_action=numbers)
    assert not Issue.objects.exclude(snoozed_until=None).exists()


@pytest.mark.parametrize("name", ["CLAUDE.md", "claude.md"])
def test_reroute_takes_the_name_of_a_memory_file(post, name):
    issue = make_issue(project=make_project())
    post(f"/admin/issues/reroute/?id={issue.pk}", skill=name)
    skill = Issue.objects.get().skill
    assert (skill.kind, skill.project) == ("memory", issue.project)


def test_a_reopening_by_hand_keeps_the_save(post):
    issue = make_issue()
    issues.record_proof(issue, level="stated", verdict="passed", actor="tester")
    post(f"/admin/issues/reopen/?id={issue.pk}")
    assert Issue.objects.awaiting_proof().get() == issue


def test_a_new_account_can_sign_in_and_its_role_is_listed(admin_client):
    passwords = dict.fromkeys(("password1", "password2"), "right-horse-9")
    admin_client.post(
        "/admin/auth/user/add/", {"username": "ada", "groups": Group.objects.get(name="Triager").pk} | passwords
    )
    assert User.objects.get(username="ada").is_staff
    assert re.search(r"field-roles[^>]*>\s*Triager", admin_client.get("/admin/auth/user/").text)
