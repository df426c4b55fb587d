import re
from html import unescape

import pytest
from django.contrib.auth.models import Group
from django.urls import reverse

from tests.factories import make_conversation, make_correction, make_issue
from tests.watches.conftest import ON_A_BRANCH
from tracker import issues, watches
from tracker.admin.base import page_url
from tracker.admin.watches import rows
from tracker.models import Issue, SkillUse, WatchedUse
from tracker.watches.trends import trends

ISSUES = "/admin/tracker/issue/"


def links(text, pattern):
    return [(unescape(url), int(count)) for url, count in re.findall(pattern, text)]


def test_every_mark_has_its_evidence_and_every_count_opens_its_rows(mended, admin_client):
    make_correction(mended.issue, "not on main!", conversation=mended.tell("KUB")[-1])
    text = admin_client.get(page_url(mended.issue)).text
    assert "Kept 1 of 2 chances, against 0 of 3 before the fix." in text
    anchors = re.findall(r'href="#((?:mark|quote|fix)-\d+)"', text)
    assert len(anchors) == 8
    assert all(f'id="{anchor}"' in text for anchor in anchors)
    counts = links(text, r'class="cl-count" href="([^"]+)">.*?</i>(\d+)')
    assert [count for _, count in counts] == [3, 1, 1, 1]
    assert all(admin_client.get(url).text.count("<article>") == count for url, count in counts)


def test_heard_counts_the_rows_of_what_was_said(story, admin_client):
    twice = make_conversation()
    for conversation in (twice, twice, None, None):
        make_correction(story.issue, conversation=conversation)
    text = admin_client.get(f"{page_url(story.issue)}?page=1").text
    assert ("heard in 3 conversations" in text, text.count(" cl-occasion")) == (True, 3)


def test_an_issue_from_ledger_entries_names_them(admin_client):
    issue = make_issue(base_count=6, count=6, base_source="ledger entries")
    assert issue.heard == "in 6 ledger entries"
    assert make_issue(base_count=6, count=6).heard == "6 times"


def test_a_search_on_the_open_tab_finds_a_closed_issue(admin_client):
    issues.wont_fix(make_issue(title="Pin Helm charts"), actor="ada")
    assert "Pin Helm charts" in admin_client.get(ISSUES, {"show": "open", "q": "helm"}).text


def test_a_failed_proof_shows_as_failed_until_one_passes(mended, admin_client):
    for verdict in ("failed", "inconclusive"):
        issues.record_proof(mended.issue, level="behavior", verdict=verdict, actor="ada")
    assert "Saved, proof failed" in admin_client.get(ISSUES, {"show": "failed"}).text
    assert not Issue.objects.awaiting_proof().exists()
    issues.record_proof(mended.issue, level="artifact", verdict="passed", actor="ada")
    assert mended.issue.events.last().note == "on an artifact proof"


@pytest.mark.parametrize(
    "predicate",
    [
        {
            "when": {"run": ["git commit"], "not": [{"skill": ["a", "b"]}, {"said": ["x"]}]},
            "broken_if": {"branch": ["m"]},
        },
        {"when": {"end": True}, "unless_earlier": [{"run": ["a"]}, {"run": ["b"]}], "since": {"write": ["src/**"]}},
        {"broken_if": {"write": ["*.md"], "lines_over": 300, "not": {"write": ["NEWS.md"]}}},
    ],
)
def test_the_forms_rows_hold_a_predicate_whole(predicate):
    assert rows.predicate_of(rows.rows_of(predicate)) == predicate


def test_a_predicate_that_rows_cannot_hold_is_edited_as_yaml(story, admin_client):
    story.accept({"when": [{"run": "git push"}, {"write": "*.md"}]})
    assert 'name="yaml"' in admin_client.get(reverse("admin:watch_edit", args=[story.issue.pk])).text


def test_the_form_previews_keeps_what_it_refuses_and_accepts(story, admin_client):
    story.tell("KB")
    typed = {"when-key": "run", "when-values": "git commit", "broken_if-key": "branch", "broken_if-values": "main\r\n"}
    preview, edit = (reverse(f"admin:watch_{name}", args=[story.issue.pk]) for name in ("preview", "edit"))
    assert "1 kept, 1 broken" in admin_client.get(preview, typed).text
    refused = admin_client.post(edit, typed | {"broken_if-key": "text", "broken_if-values": "(unclosed"}).text
    assert ("broken_if.text" in refused, ">(unclosed</textarea>" in refused, story.record) == (True, True, None)
    admin_client.post(edit, typed)
    assert (story.record.watch.predicate, story.record.watch.accepted_by) == (ON_A_BRANCH, "admin")


def test_what_is_typed_survives_a_change_of_look_even_if_it_is_wrong(story, admin_client):
    edit = reverse("admin:watch_edit", args=[story.issue.pk])
    assert "whn: {run: [ls]}</textarea>" in admin_client.get(edit, {"as": "rows", "yaml": "whn: {run: [ls]}"}).text
    typed = {"as": "yaml", "broken_if-key": "text", "broken_if-values": "(unclosed"}
    assert ">(unclosed</textarea>" in admin_client.get(edit, typed).text


def test_an_excuse_that_became_an_exception_can_be_taken_back(story, admin_client):
    story.tell("B")
    fine = story.talk("git commit --amend", branch="main")
    admin_client.post(reverse("admin:watch_excuse", args=[story.issue.pk, fine.pk]))
    page = admin_client.get(page_url(story.issue))
    assert [excuse.conversation for excuse in page.context["left_out"]] == [fine]
    assert reverse("admin:watch_unexcuse", args=[story.issue.pk, fine.pk]) in page.text


def test_only_the_draft_that_was_shown_is_accepted(story, admin_client):
    story.fix(None)
    seal = re.search(
        r'name="seal" value="(\w+)"><input type="hidden" name="next"', admin_client.get(page_url(story.issue)).text
    )
    for sent, accepted in (("stale", False), (seal[1], True)):
        admin_client.post(reverse("admin:watch_accept", args=[story.issue.pk]), {"seal": sent})
        assert (watches.watch_of(story.issue) is not None) == accepted


def test_a_triager_can_neither_excuse_a_hit_nor_say_that_it_held(mended, client, django_user_model):
    user = django_user_model.objects.create_user("tam", is_staff=True)
    user.groups.add(Group.objects.get(name="Triager"))
    client.force_login(user)
    text = client.get(page_url(mended.issue)).text
    assert not any(label in text for label in ("This one was fine", "It held", "Edit the predicate"))
    assert client.post(reverse("admin:issue_verify", args=[mended.issue.pk]), {"result": "held"}).status_code == 403


@pytest.mark.parametrize(
    ("after", "trend"),
    [("", "no_chance"), ("U", "no_chance"), ("K", "holding"), ("KB", "slipped"), ("BB", "came_back")],
)
def test_a_fixed_rule_has_one_trend_and_only_a_chance_makes_it_held(mended, cli, after, trend):
    issues.record_proof(mended.issue, level="stated", verdict="passed", actor="ada")
    told = make_conversation()
    SkillUse.objects.create(key="use", conversation=told, skill=mended.issue.skill)
    WatchedUse.objects.create(key="use", conversation=told, issue=mended.issue, used_at=mended.clock)
    mended.tell(after)
    assert [name for name, (_, rows) in trends().items() if Issue.objects.filter(rows).exists()] == [trend]
    assert cli("audit", "stats", "--json").json["funnel"]["held"] == (trend == "holding")


def test_the_dashboard_charts_repeats_and_its_figures_open_their_rows(mended, admin_client):
    for text in ("not on main", "again, not on main", "thanks", "next"):
        message = mended.say(told := mended.tell("K")[0], text)
        if "main" in text:
            make_correction(mended.issue, conversation=told, message=message, said_at=message.said_at)
    text = admin_client.get("/admin/").text
    assert "Repeated corrections per 100 messages" in text
    weeks = "".join(admin_client.get(url).text for url in set(re.findall(r'href="(/admin/weeks/[^"]+)"', text)))
    assert weeks.count("<blockquote") == 1
    assert "again, not on main" in weeks
    for url, count in links(text, r'class="cl-figure[^"]*" href="([^"]+)"><b>(\d+)'):
        assert admin_client.get(url).context["cl"].result_count == count
