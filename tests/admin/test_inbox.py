"""Cards, the decisions on them, and Undo."""

import pytest
from django.utils import timezone

from tests.admin.cards import card_of, make_card, send, state_of_everything
from tests.factories import ClaudeChat, make_correction, make_issue, make_project, make_skill
from tracker import issues, policy
from tracker.corrections.written import WrittenLine
from tracker.models import Correction, Decision, Issue, Proposal, Quote, Repeat, Skill
from tracker.repeats import cards

pytestmark = pytest.mark.django_db
INBOX = "/admin/inbox/"


def undo(post):
    return post(f"{INBOX}decisions/{Decision.objects.latest('pk').pk}/undo/")


def shown(client, url=INBOX):
    return [card.row for card in client.get(url).context["cards"]]


def test_one_key_makes_one_issue_with_the_wording_and_the_ticks_shown(post):
    card = make_card("always use pnpm", "pnpm please, not npm", "pin the charts", suggested_name="packages")
    other = card.quotes.get(text="pin the charts")
    send(post, card, "file", untick=[other], title="Install with pnpm", skill="packages")
    issue = Issue.objects.get()
    assert (issue.title, issue.expected, issue.skill_id, issue.count) == ("Install with pnpm",) * 2 + ("packages", 2)
    assert [each.quotes.get().text for each in cards.waiting()] == ["pin the charts"]


def test_filing_many_quotes_adds_two_lines_to_the_history(post):
    send(post, make_card(*["always use pnpm"] * 5), "file", skill=make_skill().pk)
    assert list(Issue.objects.get().events.values_list("action", "note")) == [
        ("filed", ""),
        ("repeat", "heard 5 times"),
    ]


def test_an_unticked_quote_in_the_same_words_stays_off_the_issue(post):
    card = make_card("always use pnpm", "always use pnpm")
    send(post, card, "file", untick=[card.quotes.last()], skill=make_skill().pk)
    assert Issue.objects.get().count == 1


def test_a_rule_spread_over_issues_takes_the_new_title_and_loses_the_unticked_quote(admin_client, post):
    deps, deploy = make_issue(make_skill("deps"), "Old title"), make_issue(make_skill("deploy"))
    said = [make_correction(deps), make_correction(deps, "pin the charts"), make_correction(deploy)]
    card = card_of(*said)
    assert "one issue" in admin_client.get(f"/admin/rules/{card.key}/").text
    send(post, card, "file", untick=said[1].quotes.all(), title="Install with pnpm", skill="CLAUDE.md", gather=1)
    kept = Issue.objects.open().get()
    assert (kept.title, kept.skill.kind) == ("Install with pnpm", "memory")
    assert set(kept.corrections.all()) == {said[0], said[2]}


def test_new_quotes_join_the_cards_issue_which_can_be_moved_and_reworded_on_the_way(admin_client, post):
    issue = make_issue()
    card = card_of(make_correction(issue), waiting := make_correction(quote="pnpm, please"))
    assert f"Add to #{issue.pk}" in admin_client.get(INBOX).text
    number = waiting.quotes.get().pk
    post(f"{INBOX}{card.pk}/file/", shown=number, quotes=number, title="Install with pnpm", skill="packages")
    assert list(Issue.objects.values_list("pk", "title", "skill", "count")) == [
        (issue.pk, "Install with pnpm", "packages", 2)
    ]
    undo(post)
    assert list(Issue.objects.values_list("title", "skill", "count")) == [(issue.title, "deps", 1)]
    assert not Skill.objects.filter(pk="packages").exists()


def closed_by_proof():
    issue = make_issue()
    issues.record_proof(issue, level="stated", verdict="passed", actor="tester")
    return issue


DECISIONS = {
    "a mistyped new skill": lambda card: ("file", {"skill": "pakages", "title": "Reworded"}),
    "a skill that exists": lambda card: ("file", {"skill": make_skill().pk}),
    "a cleared skill": lambda card: ("file", {"skill": "", "title": "Reworded"}),
    "an unticked quote": lambda card: ("file", {"skill": make_skill().pk, "untick": [card.quotes.last()]}),
    "a rejection": lambda card: ("reject", {}),
    "a repeat": lambda card: ("same", {"issue": make_issue().pk}),
    "a repeat that reopens": lambda card: ("same", {"issue": closed_by_proof().pk}),
    "a command": lambda card: ("draft", {"name": "/ship"}),
}


@pytest.mark.parametrize("decide", DECISIONS.values(), ids=DECISIONS)
def test_one_undo_takes_a_decision_back_whole(post, decide):
    card = make_card("always use pnpm", "always use pnpm", "pnpm, not npm", skill=make_skill("routed"))
    verb, fields = decide(card)
    Correction.objects.update(said_at=timezone.now())
    before = state_of_everything()
    send(post, card, verb, **fields)
    assert state_of_everything() != before
    assert "is back as it was" in undo(post)
    assert state_of_everything() == before


def test_undo_parts_the_issues_that_were_gathered(post):
    card = card_of(*(make_correction(make_issue(make_skill(name))) for name in ("deps", "deploy")), make_correction())
    make_skill("packages")
    before = state_of_everything()
    send(post, card, "file", title="Install with pnpm", skill="packages", gather=1)
    assert Issue.objects.open().get().count == 3
    undo(post)
    assert state_of_everything() == before


def test_undo_leads_to_the_restored_card_wherever_it_ranks(admin_client, post, short_inbox):
    last = make_card("pin the charts")
    for n in range(policy.current()["inbox_size"]):
        make_card(*[f"always pin chart {n}"] * 2)
    send(post, last, "reject")
    url = f"{INBOX}decisions/{Decision.objects.get().pk}/undo/"
    address = admin_client.post(url, {"next": INBOX}).url
    assert address.endswith(f"#card-{last.pk}")
    assert (last in shown(admin_client), last in shown(admin_client, address.partition("#")[0])) == (False, True)


def test_undo_refuses_to_drop_an_issue_whose_change_is_saved(post):
    send(post, make_card("always use pnpm"), "file", skill=make_skill().pk)
    issues.mark_saved(Issue.objects.get(), actor="tester")
    assert "acted on since" in undo(post)
    assert (Issue.objects.get().count, Decision.objects.count()) == (1, 1)


def test_undo_refuses_to_drop_an_issue_whose_change_is_out_for_review(post):
    send(post, make_card("always use pnpm"), "file", skill=make_skill().pk)
    Proposal.objects.create(skill_id="deps", state="in_review").items.create(issue=Issue.objects.get())
    assert "acted on since" in undo(post)


def test_undo_keeps_the_history_of_an_issue_that_was_worked_on(post):
    send(post, make_card("always use pnpm"), "file", skill=make_skill().pk)
    issues.edit(Issue.objects.get(), actor="tester", cause="The lock file")
    undo(post)
    assert (Issue.objects.get().why_closed, cards.waiting().count()) == ("withdrawn", 1)


def test_forget_leaves_no_words_for_undo_to_bring_back(post, cli):
    send(post, make_card("never tell Zanzibar", title="Never tell Zanzibar"), "file", title="Other", skill="secrets")
    assert "Zanzibar" in str(Decision.objects.get().trail)
    assert cli("forget", "--quote", "never tell Zanzibar").code == 0
    assert not Decision.objects.exists()


@pytest.mark.parametrize("close", [issues.wont_fix, issues.withdraw])
def test_a_closed_issue_is_named_as_closed_with_a_choice(post, close):
    issue, card = make_issue(), make_card("always use pnpm")
    close(issue, actor="tester", why="")
    assert "is closed" in send(post, card, "same", issue=issue.pk)
    assert cards.waiting().get() == card
    send(post, card, "same", issue=issue.pk, if_closed="reopen")
    assert Issue.objects.open().filter(corrections__isnull=False).get() == issue


@pytest.mark.parametrize("close", [issues.wont_fix, issues.withdraw])
def test_a_merge_onto_a_closed_issue_asks_too(admin_client, close):
    closed, other = make_issue(), make_issue(title="Pin charts")
    close(closed, actor="tester", why="")
    url = f"/admin/issues/merge/?id={other.pk}"
    assert "is closed" in admin_client.post(url, {"keep": closed.pk}).text
    admin_client.post(url, {"keep": closed.pk, "if_closed": "reopen"})
    assert Issue.objects.open().get() == closed


def test_accepting_words_that_were_given_up_on_opens_an_issue(post):
    given_up = make_issue()
    make_correction(given_up, rule_key="always use pnpm")
    issues.wont_fix(given_up, actor="tester")
    send(post, make_card("always use pnpm"), "file", skill="deps")
    assert Issue.objects.open().count() == 1


def test_a_request_is_drafted_from_the_persons_wordings_and_writes_nothing(post, home):
    card = make_card("merge it and delete the branch", "squash the PR once CI is green", kind="request")
    assert "give GO" in send(post, card, "draft", name="/land")
    assert all(words in Proposal.objects.get().after.lower() for words in ("delete the branch", "squash the pr"))
    assert (Repeat.objects.get(pk=card.pk).state, list(home.rglob("land*"))) == ("drafted", [])


def test_quotes_that_share_only_a_suggested_name_share_no_card(admin_client):
    said = ("always install with pnpm", "pin the Helm charts")
    fields = {"state": "needs_skill", "suggested_name": "packages"}
    cards.refresh_for([make_correction(quote=text, title=text, rule_key=text, **fields) for text in said])
    assert [card.conversations for card in shown(admin_client)] == [1, 1]


def test_a_refused_decision_leaves_nothing_behind(post):
    card = make_card("always use pnpm", "pin the charts")
    before = state_of_everything()
    assert "cannot name a skill" in send(post, card, "file", untick=[card.quotes.last()], skill="two words")
    assert "Tick at least one" in send(post, card, "file", untick=card.quotes.all(), skill="deps")
    assert (state_of_everything(), Decision.objects.count()) == (before, 0)


def test_a_rejected_card_can_be_brought_back_long_after(admin_client, post):
    card = make_card("always use pnpm", "pnpm, not npm")
    send(post, card, "reject")
    Decision.objects.all().delete()
    assert f"{INBOX}{card.pk}/bring-back/" in admin_client.get(f"{INBOX}decided/").text
    post(f"{INBOX}{card.pk}/bring-back/")
    assert (cards.waiting().get(), {each.state for each in Correction.objects.all()}) == (card, {"review"})


def test_a_captured_repeat_is_filed_undone_filed_again_and_then_counts_by_itself(post, cli, home):
    def say(*days):
        for day in days:
            chat = ClaudeChat(home / ".claude" / "projects" / "shop" / f"{day}.jsonl")
            chat.user(f"ticket {day}").agent("Done.").user("did you add a changeset for this?")
        cli("capture")

    say(1, 2, 3)
    card = cards.waiting().get(title__contains="changeset")
    before = state_of_everything()
    send(post, card, "file", title="Add a changeset", skill="releases")
    undo(post)
    assert state_of_everything() == before
    send(post, card, "file", title="Add a changeset", skill="releases")
    say(4)
    assert list(Issue.objects.values_list("title", "count")) == [("Add a changeset", 4)]
    undo(post)
    assert (Issue.objects.count(), cards.waiting().get(pk=card.pk).conversations) == (0, 4)


def test_a_card_that_a_teammate_decided_says_so(post):
    card = make_card("always use pnpm")
    send(post, card, "reject")
    assert "already dismissed by admin" in send(post, card, "file", skill="packages")
    assert not Skill.objects.exists()


def test_a_quote_that_came_after_the_page_goes_on_waiting(post):
    card = make_card("always use pnpm", "pnpm, not npm")
    seen = card.quotes.first().pk
    post(f"{INBOX}{card.pk}/file/", shown=seen, quotes=seen, title="Use pnpm", skill=make_skill().pk)
    assert (Issue.objects.get().count, cards.open_quotes(card).count()) == (1, 1)
    assert Quote.objects.filter(left_out_of=card).count() == 0


@pytest.mark.parametrize(("url", "links"), [("https://git.test/pull/1#c2", 1), ("javascript:alert(1)", 0)])
def test_a_review_comment_shows_its_author_its_hunk_and_its_address(admin_client, url, links):
    review = {"url": url, "author": "dana", "path": "cart.py"}
    make_card("no magic numbers", context={"prev_assistant": "- a\n+ *b*", "review": review})
    text = admin_client.get(INBOX).text
    assert ("dana, in a" in text, "- a\n+ *b*</pre>" in text, text.count(f'href="{url}"')) == (True, True, links)


def test_a_card_names_the_line_that_already_says_it_even_in_a_page_that_is_no_skill(admin_client, monkeypatch):
    line = WrittenLine(skill="", file="docs/DEVELOPMENT.md", line=7, text="Always use pnpm.")
    monkeypatch.setattr("tracker.admin.inbox.shown.already_written", lambda *_: [line])
    make_card("always use pnpm")
    assert "docs/DEVELOPMENT.md:7" in admin_client.get(INBOX).text


def test_the_tab_and_the_older_addresses_show_the_same_cards(admin_client):
    routed = make_card("always use pnpm", skill=make_skill())
    unrouted = make_card("pin the charts", state="needs_skill", suggested_name="helm")
    assert set(shown(admin_client)) == set(shown(admin_client, "/admin/review/")) == {routed, unrouted}
    assert shown(admin_client, f"{INBOX}?show=needs_skill") == shown(admin_client, "/admin/needs-skill/") == [unrouted]
    assert shown(admin_client, f"{INBOX}?q=charts") == [unrouted]


def test_the_project_filter_holds_from_page_to_page(admin_client, post):
    shop, blog = make_project("shop"), make_project("blog")
    card, _ = make_card("always use pnpm", project=shop), make_card("pin the charts", project=blog)
    here, there = make_issue(project=shop), make_issue(title="Pin charts", project=blog)
    post("/admin/project/", project=shop.pk)
    assert shown(admin_client) == [card]
    assert list(admin_client.get("/admin/tracker/issue/").context["cl"].result_list) == [here]
    assert "Pin charts" not in admin_client.get("/admin/").text
    assert admin_client.get(f"/admin/tracker/issue/{there.pk}/change/").status_code == 200
    post("/admin/project/", project="")
    assert len(shown(admin_client)) == 2
