from pathlib import Path

import pytest
from django.utils import timezone

from audit.models import CONTRACT_FIELDS, Contract
from tests.factories import make_issue, write_skill
from tests.llm.fakes import FakeModel, use_model
from tracker.apply import propose_replacement
from tracker.models import Issue

TERMS = [part for name in CONTRACT_FIELDS for part in (f"--{name.replace('_', '-')}", f"The {name}")]


@pytest.fixture
def pattern(cli, recurring):
    return cli("patterns", "--json").json["patterns"][0]["id"]


def test_accepting_files_one_issue_and_writes_the_dated_contract(cli, pattern, tmp_path):
    accepted = cli("patterns", "accept", pattern, "--rollback", "Delete it", "--write", tmp_path / "c", "--json").json
    path = Path(accepted["file"])
    assert path.name.startswith(f"{timezone.localdate()}_use-pnpm") and "Delete it" in path.read_text()
    assert all(f"## {label}" in path.read_text() for label in CONTRACT_FIELDS.values())
    assert cli("patterns", "accept", pattern).code == 1
    assert (Issue.objects.get().pk, Issue.objects.get().count) == (accepted["issue"], 2)


def test_a_result_is_added_to_the_contract_and_its_file(cli, pattern):
    accepted = cli("patterns", "accept", pattern, "--write", "--json").json
    cli("patterns", "result", accepted["contract"], "kept", "--sample", "15 sessions", "--observed", "none | since")
    assert Path(accepted["file"]).read_text().endswith("| 15 sessions | none \\| since | kept |\n")
    assert Contract.objects.get().results.get().verdict == "kept"


def test_a_contract_needs_all_six_fields(cli):
    result = cli("patterns", "contract", make_issue().pk, *TERMS[:-2])
    assert result.code == 2 and "rollback" in result.err and not Contract.objects.exists()


def test_a_contract_is_superseded_not_edited(cli):
    issue = make_issue()
    cli("patterns", "contract", issue.pk, *TERMS)
    cli("patterns", "contract", issue.pk, "--rollback", "Revert")
    first, second = Contract.objects.order_by("pk")
    assert (first.rollback, first.superseded_by, second.component) == ("The rollback", second, "The component")


def test_a_description_that_garden_found_gets_no_go_without_a_contract(cli, tmp_path):
    skill = write_skill(tmp_path / "shop/.claude/skills", description="Adds. " * 200, body="Use pnpm.\n")
    before = skill.read_text()
    cli("garden", tmp_path / "shop", "--file-issue", "all")
    issue = Issue.objects.get()
    proposal = propose_replacement(issue.skill, old="Use pnpm.", new="Use pnpm only.", issues=[issue], actor="tester")
    refused = cli("apply", "--go", proposal.pk)
    assert (refused.code, skill.read_text()) == (1, before) and f"patterns contract {issue.pk}" in refused.err
    cli("patterns", "contract", issue.pk, *TERMS)
    assert cli("apply", "--go", proposal.pk).code == 0 and skill.read_text() != before


def test_garden_shows_the_model_the_contracts_that_stand(cli, tmp_path, monkeypatch):
    write_skill(tmp_path / "shop/.claude/skills")
    for title in ("Drop yarn", "Drop bower"):
        written = cli("patterns", "contract", make_issue(title=title).pk, *TERMS, "--json").json
    cli("patterns", "result", written["contract"], "reverted")
    model = use_model(monkeypatch, FakeModel(garden={"claims": []}))
    cli("garden", tmp_path / "shop")
    assert "Drop yarn" in model.requests[0].prompt and "Drop bower" not in model.requests[0].prompt
