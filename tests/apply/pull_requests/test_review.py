"""GO to a branch or a pull request, with the real git and gh."""

import re

import pytest
from django.urls import reverse

from tests.github.mock import git
from tracker.corrections import triage
from tracker.issues.standing import standing_of
from tracker.models import Correction, Issue, Proposal, Skill

RULE = "Use pnpm to add packages, never npm"
SKILL = ".claude/skills/deps/SKILL.md"


@pytest.fixture
def proposal(cli, checkout):
    cli("record", RULE, "--skill", "deps")
    return cli("apply", "deps", "--json").json["proposal"]


@pytest.fixture
def sent(cli, github, proposal):
    return cli("apply", "--go", proposal, "--pr", "--branch", "rules/pnpm", "--json").json


def standing():
    return standing_of(Issue.objects.get()).key


def state_of(checkout):
    asked = (["status", "--porcelain=v2", "--branch"], ["diff"], ["diff", "--cached"])
    return [git(checkout, *arguments) for arguments in asked]


def review_edits(home, branch, edit):
    """A reviewer's commit on the branch, made in a clone of their own."""
    git(home, "clone", "-q", "-b", branch, "shop.git", "reviewer")
    (path := home / "reviewer" / SKILL).write_text(edit(path.read_text()))
    git(home / "reviewer", "commit", "-qam", "Review")
    git(home / "reviewer", "push", "-q")


def test_a_branch_holds_exactly_the_diff_and_the_checkout_is_untouched(cli, checkout):
    git(checkout, "switch", "-qc", "feature")
    (checkout / "feature.txt").write_text("committed here\n")
    git(checkout, "add", "-A")
    git(checkout, "commit", "-qm", "Feature")
    (checkout / "staged.txt").write_text("staged\n")
    git(checkout, "add", "-A")
    (checkout / SKILL).write_text((checkout / SKILL).read_text().replace("name: deps", "name: deps\nlicense: mine"))
    cli("record", RULE, "--skill", "deps")
    draft, before = cli("apply", "deps", "--json").json, state_of(checkout)

    result = cli("apply", "--go", draft["proposal"], "--branch", "rules/pnpm", "--json")

    assert (result.code, result.json["saved"], result.json["branch"]) == (0, False, "rules/pnpm")
    assert state_of(checkout) == before
    assert git(checkout, "rev-parse", "rules/pnpm^") == git(checkout, "rev-parse", "main")
    changed = [
        re.findall(r"(?m)^[+-](?![+-]{2} ).*", diff) for diff in (git(checkout, "show", "rules/pnpm"), draft["diff"])
    ]
    assert changed[0] == changed[1]
    assert standing() == "in_review"
    assert cli("apply", "deps").code == cli("apply", "--confirm", Issue.objects.get().pk).code == 1


def test_a_branch_counts_as_saved_once_merged_and_not_while_tried_out(cli, checkout, proposal):
    cli("apply", "--go", proposal, "--branch", "pnpm")
    git(checkout, "switch", "-q", "pnpm")
    cli("capture")
    assert standing() == "in_review"
    git(checkout, "switch", "-q", "main")
    git(checkout, "merge", "-q", "pnpm")
    cli("capture")
    assert standing() == "saved"
    assert "Revert" in cli("apply", "--undo", proposal).err


def test_a_deleted_branch_opens_the_issue_again(cli, checkout, proposal):
    cli("apply", "--go", proposal, "--branch", "pnpm")
    git(checkout, "branch", "-qD", "pnpm")
    assert "deleted" in cli("capture").err and standing() == "open"


@pytest.mark.parametrize(
    ("name", "code"), [("main", 1), ("main/sub", 1), ("a b", 2), ("@{-1}", 2), ("HEAD", 2), ("", 2)]
)
def test_a_taken_or_bad_name_changes_nothing(cli, checkout, proposal, name, code):
    assert cli("apply", "--go", proposal, f"--branch={name}").code == code
    assert (Proposal.objects.get().state, git(checkout, "branch", "--list")) == ("draft", "* main")


def test_committing_on_the_default_branch_warns(cli, proposal):
    assert "default branch" in cli("apply", "--go", proposal, "--commit").err


def test_from_a_review_comment_to_a_merged_pull_request_and_a_saved_issue(cli, github, checkout):
    github.comment(f"remember: {RULE}")
    cli("capture", "--reviews")
    triage.file_on([Correction.objects.get()], Skill.objects.get(pk="deps"), actor="tester")
    (checkout / "private.txt").write_text("not pushed yet\n")
    git(checkout, "add", "-A")
    git(checkout, "commit", "-qm", "Private")
    proposal = cli("apply", "deps", "--json").json["proposal"]

    sent = cli("apply", "--go", proposal, "--pr", "--json").json

    pull = github.pulls[sent["pull_request"]["number"]]
    assert (pull["base"]["ref"], pull["head"]["ref"]) == ("main", sent["branch"])
    assert RULE in pull["body"] and "Said once" in pull["body"] and "Record:" in pull["body"]
    assert git(github.bare, "diff", "--name-only", "main", sent["branch"]) == SKILL
    github.merge(pull["number"])
    assert "once you pull" in cli("capture").err and standing() == "in_review"
    git(checkout, "pull", "-q", "--rebase")
    cli("capture")
    assert standing() == "saved"
    assert cli("apply", "--confirm", Issue.objects.get().pk).code == 0


def test_a_quote_goes_in_only_if_chosen_and_the_text_is_shown_first(cli, github, proposal):
    Correction.objects.update(quote="ugh @ops, see ![x](http://example.com/x) <!-- and `@types/node`")
    quote = Correction.objects.get().pk
    assert "ugh" not in cli("apply", "--show", proposal, "--pr", "--json").json["pull_request"]["body"]
    shown = cli("apply", "--show", proposal, "--pr", "--quote", quote, "--json").json["pull_request"]["body"]
    assert "> ugh \\@\u200bops, see ![x]\\(http://example.com/x) \\<!-- and `@types/node`" in shown
    assert github.calls == []
    cli("apply", "--go", proposal, "--pr", "--quote", quote)
    assert [pull["body"] for pull in github.pulls.values()] == [shown]


def test_a_reviewers_rewording_is_noticed_and_becomes_the_rule(cli, github, checkout, home, sent):
    review_edits(home, "rules/pnpm", lambda text: text.replace(RULE, "Add every package with pnpm"))
    github.merge(sent["pull_request"]["number"])
    git(checkout, "pull", "-q")
    cli("capture")
    cli("capture")
    assert standing() == "saved"
    assert "Add every package with pnpm" in Issue.objects.get().events.get(action="reworded").note
    assert cli("audit", "check").code == 0


def test_a_merge_without_the_rule_saves_nothing(cli, github, checkout, home, sent):
    review_edits(home, "rules/pnpm", lambda _: (checkout / SKILL).read_text())
    github.merge(sent["pull_request"]["number"])
    git(checkout, "pull", "-q")
    cli("capture")
    assert standing() == "open"


def test_a_closed_pull_request_opens_the_issue_again(cli, github, sent):
    cli("capture")
    assert standing() == "in_review"
    github.pulls[sent["pull_request"]["number"]]["state"] = "closed"
    assert "closed without being merged" in cli("capture").err
    assert standing() == "open"


@pytest.mark.parametrize("failure", ["no access", "push", "refused", "answer lost", "none"])
def test_a_rerun_makes_no_second_branch_or_pull_request(cli, github, checkout, proposal, failure):
    hook = github.bare / "hooks" / "pre-receive"
    github.lose_answer = failure == "answer lost"
    if failure == "push":
        hook.write_text("#!/bin/sh\nexit 1\n")
        hook.chmod(0o755)
    elif failure in ("no access", "refused"):
        github.failures["GET" if failure == "no access" else "POST", "pulls"] = (403, "Forbidden")
    assert cli("apply", "--go", proposal, "--pr").code == (failure != "none")
    hook.unlink(missing_ok=True)

    assert cli("apply", "--go", proposal, "--pr").code == 0

    assert len(github.pulls) == 1
    assert [len(git(folder, "branch", "--list").splitlines()) for folder in (checkout, github.bare)] == [2, 2]


def test_the_page_sends_the_text_that_it_showed(admin_client, github, proposal):
    draft, quote = Proposal.objects.get(), Correction.objects.get().pk
    beside_go = admin_client.post(reverse("admin:proposal_go", args=[proposal]), {"seal": draft.seal, "review": ""})
    assert Proposal.objects.get().state == "draft"
    page = admin_client.get(beside_go.url, {"quote": quote}).context
    form = {"seal": draft.seal, "name": page["name"], "to": "pr", "body_seal": page["body_seal"]}
    address = reverse("admin:proposal_branch_go", args=[proposal])

    admin_client.post(address, form)
    assert github.pulls == {}
    after = admin_client.post(address, form | {"quote": quote}, follow=True)

    (pull,) = github.pulls.values()
    assert pull["body"] == page["body"] and pull["html_url"] in after.text
    admin_client.post(reverse("admin:proposal_branch_give_up", args=[proposal]))
    assert standing() == "open"
