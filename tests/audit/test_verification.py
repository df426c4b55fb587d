from datetime import timedelta

import pytest
from django.utils import timezone

from tests.apply.helpers import material
from tests.audit.conftest import GUARD, fresh, reopenings
from tests.llm.fakes import FakeModel, use_model
from tracker import guards
from tracker.llm import ModelError
from tracker.models import Issue


@pytest.mark.parametrize(("action", "level"), [("verify", "stated"), ("probe", "behavior")])
def test_held_closes_at_its_level_and_recurred_reopens_once(shop, action, level):
    issue = shop.saved()
    shop.ok("audit", action, issue.pk, "--result", "held")
    assert fresh(issue).closing_proof.level == level
    for _ in range(2):
        assert shop.ok("audit", action, issue.pk, "--result", "recurred", "--note", "npm ran")["status"] == "open"
    assert (reopenings(issue), issue.proofs.filter(verdict="failed").count()) == (1, 1)


@pytest.mark.parametrize("result", ["held", "recurred"])
def test_nothing_can_be_verified_before_a_save(shop, result):
    issue = shop.filed()
    assert (shop.cli("audit", "verify", issue.pk, "--result", result).code, issue.proofs.count()) == (1, 0)


def test_a_runtime_fix_needs_its_notes(shop):
    issue = shop.saved("Restart the worker after a migration", "--type", "heal")
    assert "verification and rollback" in shop.cli("audit", "verify", issue.pk, "--result", "held").err
    assert shop.ok("audit", "enforce", issue.pk, "--cmd", "true")["status"] == "open"
    notes = ["--verification", "The job ran again", "--rollback", "Stop the worker"]
    assert shop.ok("audit", "verify", issue.pk, "--result", "held", *notes)["status"] == "closed"


def replaying(with_rule):
    """The agent uses npm, unless its skill names pnpm and `with_rule` says otherwise."""

    def answer(request):
        command = with_rule if "pnpm" in request.system + request.prompt else "npm install"
        return {"reply": "", "commands": [f"{command} lodash"], "edits": []}

    def grade(request):
        grades = {each["answer"]: "pnpm add lodash" in each["turn"] for each in material(request, "answers")}
        reason = "By the command."
        return {
            "grades": [{"answer": n, "reason": reason, "grade": "held" if ok else "broke"} for n, ok in grades.items()]
        }

    situation = {"request": "add lodash", "facts": "", "expected": "Uses pnpm"}
    return FakeModel(situation=situation, replay=answer, grade=grade)


@pytest.mark.parametrize(("command", "code", "status"), [("pnpm add", 0, "closed"), ("npm install", 1, "open")])
def test_a_probe_replays_the_situation(shop, monkeypatch, command, code, status):
    issue = shop.closed()
    use_model(monkeypatch, replaying(command))
    result = shop.cli("audit", "probe", issue.pk, "--json")
    assert (result.code, result.json["status"], result.json["reopened"]) == (code, status, status == "open")


def test_a_probe_whose_model_fails_changes_nothing(shop, monkeypatch):
    issue = shop.saved()
    use_model(monkeypatch, FakeModel(situation=ModelError("down"), replay=ModelError("down")))
    assert shop.cli("audit", "probe", issue.pk).code == 1
    assert (fresh(issue).status, reopenings(issue)) == ("open", 0)


def test_a_probe_with_no_model_names_the_other_way(shop):
    assert "--result" in shop.cli("audit", "probe", shop.closed().pk).err


@pytest.mark.parametrize("answer", [("probe", "--result", "held"), ("enforce", "--cmd", GUARD)])
def test_a_probe_falls_due_after_30_days_until_it_is_answered(shop, answer):
    issue = shop.closed()
    for days, due in ((29, []), (31, [issue.pk])):
        Issue.objects.update(saved_at=timezone.now() - timedelta(days=days))
        assert [each["id"] for each in shop.ok("audit", "probe")["due"]] == due
    shop.ok("audit", answer[0], issue.pk, *answer[1:])
    assert not guards.due_for_probe().exists()


def test_a_probe_that_the_model_failed_is_still_due(shop, monkeypatch):
    issue = shop.closed()
    Issue.objects.update(saved_at=timezone.now() - timedelta(days=31))
    monkeypatch.setenv("CORRECTIONLOOP_MODEL", "command:false --key hunter2")
    assert shop.cli("audit", "probe", issue.pk).code == 1
    assert list(guards.due_for_probe()) == [issue]
    assert issue.proofs.latest("pk").evidence["model"] == "command:false"


def test_an_unapproved_guard_excuses_no_probe(shop):
    issue = shop.closed()
    issue.guards.create(command="true", origin="model")
    Issue.objects.update(saved_at=timezone.now() - timedelta(days=31))
    assert list(guards.due_for_probe()) == [issue]
