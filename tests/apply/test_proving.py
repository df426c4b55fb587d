import pytest
from django.db import connection

from tests.apply.helpers import closed, drafted, filed, fix, fresh, graded, material, saved, scripted
from tests.factories import make_issue, make_skill
from tracker import apply, guards, issues
from tracker.apply import proving
from tracker.lib.errors import Refusal
from tracker.llm import ModelError
from tracker.llm.client import Client
from tracker.llm.types import TimedOut


def draft_and_go(cli):
    return cli("apply", "--go", cli("apply", "--json").json["proposal"], "--json").json


def answering(old, new):
    """An agent whose answers, run by run, name the grades that they should get."""

    def answer(request):
        words = new if "pnpm" in str(material(request, "skill")) else old
        run = material(request, "run")
        return {"reply": f"Run {run}: {words.split()[run - 1]}", "commands": [], "edits": []}

    return {"replay": answer, "grade": graded(lambda turn: turn.split()[-1])}


def test_a_change_that_turns_failing_into_holding_closes_its_issue(cli, issue, monkeypatch):
    scripted(monkeypatch)
    done = draft_and_go(cli)
    assert done["closed"] == [issue.pk]
    assert done["proofs"][0].items() >= {"issue": issue.pk, "level": "behavior", "verdict": "passed"}.items()
    evidence = fresh(issue).closing_proof.evidence
    assert [[trial["grade"] for trial in evidence[side]] for side in ("old", "new")] == [["broke"] * 2, ["held"] * 2]


def test_the_agent_never_sees_the_correction_and_the_grader_never_sees_the_skill(cli, issue, monkeypatch):
    leaky = {"request": "", "facts": "They said: no, we always use pnpm here.", "expected": "pnpm"}
    model = scripted(monkeypatch, situation=leaky)
    draft_and_go(cli)
    replays = [request.prompt for request in model.asked("replay")]
    assert len(set(replays)) == 4
    assert all("add lodash" in prompt and "always use pnpm" not in prompt for prompt in replays)
    assert not any("Install packages" in request.prompt for request in model.asked("grade"))


@pytest.mark.parametrize(
    ("old", "new", "verdict", "calls"),
    [
        ("broke broke", "held held", "passed", 7),
        ("broke held", "held held", "inconclusive", 7),
        ("broke broke", "held unclear", "inconclusive", 7),
        ("broke broke", "held broke", "failed", 7),
        ("held", "held", "inconclusive", 4),
        ("unclear", "held", "inconclusive", 4),
        ("broke", "broke", "failed", 4),
    ],
)
def test_the_old_must_fail_twice_and_the_new_hold_twice(cli, issue, monkeypatch, old, new, verdict, calls):
    model = scripted(monkeypatch, **answering(old, new))
    assert draft_and_go(cli)["proofs"][0]["verdict"] == verdict
    assert sum(len(model.asked(task)) for task in ("situation", "replay", "grade")) == calls
    assert fresh(issue).is_open == (verdict != "passed")


@pytest.mark.parametrize(
    ("replies", "why"),
    [
        ({"grade": graded(lambda turn: "held")}, "Both hold"),
        ({"grade": ModelError("overloaded")}, "overloaded"),
        ({"grade": "Looks great to me!"}, "prose"),
        ({"grade": {"grades": [{"answer": 1, "reason": "Fine.", "grade": "held"}]}}, "does not answer"),
        ({"replay": TimedOut("no reply in time")}, "no reply in time"),
        ({"replay": {"reply": "", "commands": [], "edits": []}}, "empty"),
        ({"situation": ModelError("down")}, "down"),
    ],
)
def test_a_model_that_errs_stalls_or_praises_everything_closes_nothing(cli, issue, monkeypatch, replies, why):
    scripted(monkeypatch, **replies)
    done = draft_and_go(cli)
    assert (done["saved"], done["closed"], done["proofs"][0]["verdict"]) == (True, [], "inconclusive")
    assert why in done["proofs"][0]["reason"]


def test_a_useless_edit_fails_and_the_issue_is_drafted_again(cli, issue, monkeypatch):
    model = scripted(monkeypatch, draft=[drafted(fix("", "Be careful.")), drafted()])
    assert draft_and_go(cli)["proofs"][0]["verdict"] == "failed"
    assert draft_and_go(cli)["closed"] == [issue.pk]
    assert material(model.asked("draft")[1], "issues")[0]["wording_that_did_not_hold"] == ["Be careful."]


@pytest.fixture
def breaking_rewrite(issue, monkeypatch):
    """A draft that fixes two issues and takes away what a closed one needs. Gives the closed one."""
    earlier = filed(issue.skill, "Pin every version", "pin them")
    issues.record_proof(earlier, level="stated", verdict="passed", actor="ada")
    filed(issue.skill, "Commit the lockfile", "commit it too")
    fixes = fix("with npm", "with pnpm"), fix("Pin every version.", "Commit the lockfile.", issue=2)
    scripted(monkeypatch, draft=drafted(*fixes))
    return earlier


def test_a_rewrite_that_breaks_a_closed_issue_reopens_it(cli, breaking_rewrite):
    done = draft_and_go(cli)
    assert [proof["verdict"] for proof in done["proofs"]] == ["passed", "passed", "failed"]
    assert (len(done["closed"]), done["reopened"]) == (2, [breaking_rewrite.pk])
    assert fresh(breaking_rewrite).is_open


def test_a_trial_before_go_shows_the_results_and_changes_nothing(cli, issue, path, breaking_rewrite):
    before = path.read_bytes()
    trial = cli("apply", "--prove", cli("apply", "--json").json["proposal"], "--json")
    assert [proof["verdict"] for proof in trial.json["proofs"]] == ["passed", "passed", "failed"]
    assert (fresh(issue).status, fresh(breaking_rewrite).status, path.read_bytes()) == ("open", "closed", before)


def test_a_closed_issue_that_did_not_hold_before_either_stays_closed(cli, issue, monkeypatch):
    earlier = filed(issue.skill, "Commit the lockfile", "commit it too")
    issues.record_proof(earlier, level="stated", verdict="passed", actor="ada")
    scripted(monkeypatch)
    assert (draft_and_go(cli)["reopened"], fresh(earlier).status) == ([], "closed")


def test_approved_guards_prove_a_save_and_catch_what_it_breaks(issue, path):
    earlier = filed(issue.skill, "Pin every version")
    issues.record_proof(earlier, level="stated", verdict="passed", actor="ada")
    guards.enforce(earlier, "grep -q 'Pin every' SKILL.md", path.parent, actor="ada")
    guards.enforce(issue, "grep -q pnpm SKILL.md", path.parent, actor="ada")
    proposal = apply.propose_replacement(issue.skill, old="Pin every version", new="pnpm", issues=[issue], actor="ada")
    outcome = apply.go(proposal, actor="ada")
    assert [(proof.level, proof.verdict) for proof in outcome.proofs] == [
        ("artifact", "passed"),
        ("artifact", "failed"),
    ]
    assert (outcome.closed, outcome.reopened) == ([issue.pk], [earlier.pk])


def test_a_change_undone_during_its_replay_closes_nothing(issue, monkeypatch):
    proposal = saved(issue)
    model = scripted(monkeypatch)
    [proof] = proving.replay_proposal(proposal, model, actor="ada", progress=lambda *_: _undo(proposal))
    assert (proof.verdict, fresh(issue).status) == ("inconclusive", "open")


def _undo(proposal):
    apply.undo(type(proposal).objects.get(pk=proposal.pk), actor="bo")


@pytest.mark.django_db(transaction=True)
def test_no_transaction_is_open_while_the_model_is_asked(cli, issue, monkeypatch):
    scripted(monkeypatch)
    in_transaction, ask_all = set(), Client.ask_all
    monkeypatch.setattr(
        Client, "ask_all", lambda *args: in_transaction.add(connection.in_atomic_block) or ask_all(*args)
    )
    draft_and_go(cli)
    assert in_transaction == {False}


def test_a_description_edit_is_proven_on_the_description_alone(cli, skill, monkeypatch):
    filed(skill, gap="not_fired")
    model = scripted(monkeypatch, draft=drafted(fix("Add, remove", "Audit, add, remove")))
    draft_and_go(cli)
    assert not any("Install packages" in request.prompt for request in model.asked("replay"))
    assert "loads the skill deps" in material(model.asked("grade")[0], "expected")


def test_an_edit_made_by_hand_can_be_confirmed(issue, path):
    assert apply.changes_since_filing(issue) == ""
    path.write_text(path.read_text().replace("with npm", "with pnpm") + "Unrelated words.\n")
    assert apply.changes_since_filing(issue) == "-Install packages with npm.\n+Install packages with pnpm."
    assert apply.confirm(issue, actor="ada").evidence["added"] == ["Install packages with pnpm."]


def test_an_edit_made_by_hand_can_be_replayed(issue, path, monkeypatch):
    scripted(monkeypatch)
    with pytest.raises(Refusal, match="Nothing was saved"):
        apply.replay_issue(issue, actor="ada")
    path.write_text(path.read_text().replace("with npm", "with pnpm"))
    assert (apply.replay_issue(issue, actor="ada").verdict, fresh(issue).status) == ("passed", "closed")


def test_an_unrelated_edit_proves_nothing_unless_the_person_insists(cli, issue, path):
    path.write_text(path.read_text() + "Unrelated words.\n")
    assert "--by-hand" in cli("apply", "--confirm", issue.pk).err
    assert cli("apply", "--confirm", issue.pk, "--by-hand").code == 0


def test_what_was_saved_for_one_issue_does_not_confirm_another(cli, issue):
    similar = filed(issue.skill, "Use pnpm workspaces")
    saved(issue)
    assert (cli("apply", "--confirm", similar.pk).code, apply.changes_since_filing(similar)) == (1, "")


def test_a_save_that_was_since_deleted_cannot_be_confirmed(issue, path):
    before = path.read_bytes()
    saved(issue)
    path.write_bytes(before)
    with pytest.raises(Refusal, match="no longer stands"):
        apply.confirm(issue, actor="ada")


def test_a_skill_with_no_file_has_unknown_changes(db):
    assert apply.changes_since_filing(make_issue(make_skill("ghost"))) is None


def test_a_probe_strengthens_a_stated_proof_and_reopens_a_rule_that_is_gone(issue, path, monkeypatch):
    before = path.read_bytes()
    closed(issue)
    scripted(monkeypatch)
    apply.replay_issue(issue, actor="ada")
    assert fresh(issue).closing_proof.level == "behavior"
    path.write_bytes(before)
    assert (apply.replay_issue(issue, actor="ada").verdict, fresh(issue).status) == ("failed", "open")


def test_a_failed_proof_points_to_a_new_draft_and_not_to_a_confirmation(cli, issue, monkeypatch):
    scripted(monkeypatch, draft=drafted(fix("", "Be careful.")))
    said = cli("apply", "--go", cli("apply", "--json").json["proposal"]).out
    assert f"apply --issue {issue.pk}" in said
    assert "--confirm" not in said


def test_a_commands_arguments_are_not_stored_with_drafts_or_proofs(cli, issue, monkeypatch):
    scripted(monkeypatch)
    monkeypatch.setenv("CORRECTIONLOOP_MODEL", "command:ask --key hunter2")
    draft_and_go(cli)
    proof = fresh(issue).closing_proof
    assert (proof.evidence["model"], proof.proposal.origin) == ("command:ask", "command:ask")


def test_the_grader_cannot_tell_the_texts_apart_by_the_order_of_the_answers(issue, monkeypatch):
    proposal, shown = saved(issue), []
    for old, new in (("broke held", "held held"), ("held", "broke")):
        model = scripted(monkeypatch, **answering(old, new))
        proving.replay_proposal(proposal, model, actor="ada")
        shown.append(model.asked("grade")[0])
    assert shown[0] == shown[1]


def test_no_replay_saves_with_no_model_call(cli, issue, monkeypatch):
    number = cli("apply", "--json").json["proposal"]
    model = scripted(monkeypatch)
    done = cli("apply", "--go", number, "--no-replay", "--json").json
    assert (done["saved"], done["proofs"], model.requests) == (True, [], [])


def test_a_go_says_that_it_reused_the_trial_and_a_later_replay_asks_afresh(cli, issue, monkeypatch):
    model = scripted(monkeypatch)
    number = cli("apply", "--json").json["proposal"]
    assert "earlier replay" not in cli("apply", "--prove", number).out
    assert ("earlier replay" in cli("apply", "--go", number).out, len(model.asked("replay"))) == (True, 4)
    assert ("earlier replay" in cli("apply", "--prove", number).out, len(model.asked("replay"))) == (False, 8)


@pytest.mark.parametrize(("new", "status"), [("broke broke broke", "open"), ("broke held held", "closed")])
def test_a_confirmation_does_not_outlast_a_replay_that_then_fails(issue, monkeypatch, new, status):
    proposal, model = saved(issue), scripted(monkeypatch, **answering("broke", new))
    proving.replay_proposal(proposal, model, actor="ada", progress=lambda *_: apply.confirm(issue, actor="bo"))
    assert fresh(issue).status == status


def test_a_wording_that_failed_its_proof_is_not_offered_again_after_undo(issue, monkeypatch):
    first = saved(issue)
    proving.replay_proposal(first, scripted(monkeypatch, **answering("broke", "broke")), actor="ada")
    apply.undo(first, actor="ada")
    assert apply.draft(issue.skill, actor="ada", rows=True).diff != first.diff


def test_a_guard_that_fails_during_go_stores_one_proof(issue, path):
    earlier = filed(issue.skill, "Pin every version")
    issues.record_proof(earlier, level="stated", verdict="passed", actor="ada")
    guards.enforce(earlier, "grep -q 'Pin every' SKILL.md", path.parent, actor="ada")
    apply.go(apply.propose_replacement(issue.skill, old="Pin every", new="Any", issues=[], actor="ada"), actor="ada")
    assert earlier.proofs.filter(verdict="failed").count() == 1
