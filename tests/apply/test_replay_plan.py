import pytest

from tests.apply.helpers import closed, drafted, filed, fix, fresh, scripted, work
from tracker import apply, issues
from tracker.admin.base import page_url
from tracker.apply import replay_plan
from tracker.models import Proof


def closed_on_trust(skill, title):
    issue = filed(skill, title, "commit the lockfile")
    issues.record_proof(issue, level="stated", verdict="passed", actor="ada")
    return issue


@pytest.fixture
def twelve(skill):
    return [closed_on_trust(skill, f"Rule {letter}").pk for letter in "ABCDEFGHIJKL"]


def test_a_draft_gives_the_cost_and_go_says_what_it_left_out(cli, issue, twelve, monkeypatch):
    scripted(monkeypatch)
    shown = cli("apply", "--json").json
    assert shown["replay"].items() >= {"rechecks": twelve[:10], "not_rechecked": 2, "calls": 77}.items()
    assert "1 issue and 10 of 12 closed ones: 44 to 77 model calls, at most about 64,000 tokens" in cli("apply").out
    assert "Not replayed: 2 closed issues" in cli("apply", "--go", shown["proposal"]).out
    assert Proof.objects.filter(level="behavior").count() == 11
    assert len(cli("apply", "--prove", shown["proposal"], "--recheck-all", "--json").json["proofs"]) == 13


def test_with_no_model_there_is_no_cost(cli, issue):
    assert cli("apply", "--json").json["replay"] is None


def test_the_choice_holds_from_trial_to_go_and_moves_on_with_the_next_proposal(cli, issue, twelve, monkeypatch):
    scripted(monkeypatch)
    first = cli("apply", "--json").json["proposal"]
    cli("apply", "--prove", first)
    assert [proof["issue"] for proof in cli("apply", "--go", first, "--json").json["proofs"]][1:] == twelve[:10]
    later = apply.propose_replacement(issue.skill, old="Pin every", new="Fix every", issues=[], actor="ada")
    assert [each.pk for each in replay_plan.plan(later, []).rechecks[:2]] == twelve[10:]


def test_an_issue_on_the_same_subject_comes_first(issue, twelve):
    related = closed_on_trust(issue.skill, "Install packages offline")
    proposal = apply.propose_replacement(issue.skill, old="with npm", new="with pnpm", issues=[issue], actor="ada")
    assert replay_plan.plan(proposal, [issue]).rechecks[0] == related


def test_an_issue_whose_line_is_changed_is_replayed_whatever_the_limit(cli, skill, twelve, monkeypatch):
    earlier = filed(skill, "Commit the lockfile", "commit it", expected="Commit the lockfile")
    closed(earlier)
    filed(skill)
    monkeypatch.setattr(replay_plan, "MOST_RECHECKS", 0)
    scripted(monkeypatch, draft=drafted(fix("Commit the lockfile", "Use pnpm")))
    done = cli("apply", "--go", cli("apply", "--json").json["proposal"], "--json").json
    assert (done["reopened"], done["not_rechecked"], fresh(earlier).status) == ([earlier.pk], 12, "open")


@pytest.mark.django_db(transaction=True)
def test_the_page_gives_the_cost_and_can_replay_all(admin_client, issue, twelve, monkeypatch):
    scripted(monkeypatch)
    proposal = apply.draft(issue.skill, actor="ada")
    assert "10 of 12 closed ones: 44 to 77 model calls" in admin_client.get(page_url(issue)).text
    admin_client.post(f"/admin/proposals/{proposal.pk}/go/", {"seal": proposal.seal, "recheck_all": "on"})
    work()
    assert proposal.proofs.count() == 13
