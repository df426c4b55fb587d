from unittest.mock import Mock

import pytest

from tests.factories import ClaudeChat
from tests.github.mock import HUNK
from tracker.capture.reviews import reading
from tracker.corrections import triage
from tracker.models import Conversation, Correction, Issue, Message, Skill
from tracker.repeats import cards

PIN = "Always pin dependencies to an exact version, never use a caret range."
STATED = f"remember: {PIN}"


def said():
    return list(Message.objects.order_by("said_at").values_list("text", flat=True))


def chat(home, checkout, *words):
    talk = ClaudeChat(home / ".claude/projects/shop/one.jsonl", cwd=checkout).user("add lodash").agent("Added.")
    for text in words:
        talk.user(text)


def test_a_comment_is_a_message_with_its_hunk_and_link(cli, github):
    comment = github.comment(f"> is a range fine?\r\n\r\n{PIN}<!-- hidden -->")
    github.comment("The token ghp_" + "a1B2" * 9 + " does not belong here.")
    report = cli("capture", "--reviews", "--json").json
    first, second = Message.objects.order_by("said_at")
    assert (report["conversations"], report["messages"]) == (1, 2)
    assert (first.text, first.kind, first.context["prev_assistant"]) == (PIN, "review", HUNK)
    assert (first.context["review"]["url"], first.context["review"]["author"]) == (comment["html_url"], "reviewer")
    assert "ghp_" not in second.text


def test_only_other_people_with_write_access_count(cli, github):
    for login in ("helper[bot]", "stranger", "reader", "author", "maintainer"):
        github.comment(f"From {login}.", by=login)
    github.comment("From nobody.", user=None)
    cli("capture", "--reviews")
    assert said() == ["From maintainer."]


def test_nothing_from_a_review_is_filed_or_counted_unreviewed(cli, github):
    github.comment(STATED)
    cli("capture", "--reviews")
    assert not Issue.objects.exists() and Correction.objects.get().state != "filed"
    issue = triage.file_on([Correction.objects.get()], Skill.objects.get(pk="deps"), actor="tester")[0]
    github.comment(STATED, pull=2)
    cli("capture")
    assert Issue.objects.get(pk=issue.pk).count == 1


def test_comments_group_with_conversations_and_a_pull_request_counts_once(cli, github, home, checkout):
    chat(home, checkout, PIN)
    for pull in (1, 1, 1, 2):
        github.comment(PIN, pull=pull)
    cli("capture", "--reviews")
    assert [each["conversations"] for each in cli("repeats", "--json").json["repeats"]] == [3]


def test_reading_is_paged_and_goes_on_from_where_it_was(cli, github):
    github.page_size = 2
    last = [github.comment(f"Note {number}.") for number in range(5)][-1]
    cli("capture", "--reviews")
    github.calls.clear()
    github.comment("Note 5.")
    assert cli("capture", "--json").json["messages"] == 1
    assert said() == [f"Note {number}." for number in range(6)]
    assert github.calls[0][2]["since"] == last["updated_at"]


def test_it_is_off_until_switched_on_and_for_a_single_transcript(cli, github, home, checkout):
    chat(home, checkout)
    cli("capture")
    cli("capture", "--reviews", "--dry-run")
    github.calls.clear()
    cli("capture")
    assert cli("config", "reviews-on", "shop").code == 0
    cli("capture", home / ".claude/projects/shop/one.jsonl")
    assert github.calls == []
    cli("capture")
    assert len(github.calls) == 1
    cli("config", "reviews-off", "shop")
    cli("capture")
    assert len(github.calls) == 1


def test_an_edit_replaces_a_comment_and_a_deletion_removes_it(cli, github):
    edited, deleted = github.comment(STATED), github.comment("remember: never commit the lockfile")
    cli("capture", "--reviews")
    edited.update(body="remember: ranges are fine for tools", updated_at=github.now())
    github.comments.remove(deleted)
    cli("capture")
    assert said() == list(Correction.objects.values_list("quote", flat=True)) == [edited["body"]]


def test_many_deletions_refresh_the_cards_once(cli, github, monkeypatch):
    github.comment(STATED)
    github.comment("remember: never commit the lockfile", pull=2)
    cli("capture", "--reviews")
    github.comments.clear()
    monkeypatch.setattr(cards, "after_forgetting", refreshed := Mock())
    cli("capture")
    assert (said(), refreshed.call_count) == ([], 1)


def test_old_pull_requests_are_looked_at_in_turn(cli, github, monkeypatch):
    monkeypatch.setattr(reading, "NEWEST_RECHECKED", 1)
    monkeypatch.setattr(reading, "OLDER_RECHECKED", 1)
    for pull in (1, 2, 3):
        github.comment(f"On {pull}.", pull=pull)
    cli("capture", "--reviews")
    github.comments.clear()
    cli("capture")
    assert said() == ["On 2."]
    cli("capture")
    assert said() == []


def test_what_a_person_filed_outlives_its_comment(cli, github):
    github.comment(STATED)
    cli("capture", "--reviews")
    triage.file_on([Correction.objects.get()], Skill.objects.get(pk="deps"), actor="tester")
    github.comments.clear()
    cli("capture")
    assert Issue.objects.get().corrections.get().quote == STATED


def test_a_forgotten_comment_stays_out_even_when_edited(cli, github):
    comment = github.comment(PIN)
    cli("capture", "--reviews")
    assert cli("forget", "--quote", PIN).code == 0
    comment.update(body=f"{PIN} Thanks.", updated_at=github.now())
    cli("capture")
    assert said() == []


def test_it_stops_short_of_the_rate_limit_and_loses_nothing(cli, github):
    for pull in (1, 2, 3):
        github.comment(f"On {pull}.", pull=pull)
    github.calls_left = 53
    stopped = cli("capture", "--reviews")
    assert (stopped.code, said(), github.calls_left) == (0, ["On 1."], 50) and "rate limit" in stopped.err
    github.calls_left = 5000
    cli("capture")
    assert said() == ["On 1.", "On 2.", "On 3."]


@pytest.mark.parametrize("cause", ["not on PATH", "not signed in", "no access"])
def test_a_failure_names_its_cause_and_the_rest_goes_on(cli, github, home, checkout, monkeypatch, cause):
    chat(home, checkout)
    if cause == "not on PATH":
        monkeypatch.setenv("PATH", str(home))
    elif cause == "not signed in":
        (home / ".config/gh/hosts.yml").unlink()
    else:
        github.failures["GET", "comments"] = (404, "Not Found")
    result = cli("capture", "--reviews")
    assert result.code == 1 and cause in result.err
    assert Conversation.objects.get().agent != "github"
