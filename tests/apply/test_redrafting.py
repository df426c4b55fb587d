"""What a person did to a draft outlives changes to its files and its issues."""

import pytest

from tests.apply.helpers import filed, fresh, scripted
from tracker import apply, issues
from tracker.apply import drafts, report, revising, upkeep
from tracker.skills import plan_skill

MINE = "| Any install | Run `pnpm add` |"


@pytest.fixture
def other(issue):
    return filed(issue.skill, "Commit the lockfile", "commit it too")


@pytest.fixture
def outdated(issue, other, path):
    """One edit is reworded and one dropped, and then the file changes."""
    proposal = apply.draft(issue.skill, actor="ada")
    revising.reword(proposal, issue, 0, MINE, actor="ada")
    revising.drop(proposal, other, actor="ada")
    path.write_text(path.read_text().replace("# Dependencies", "# Packages"))
    return proposal


@pytest.mark.parametrize("how", [["deps"], ["--redraft", "{number}"]])
@pytest.mark.parametrize("with_model", [False, True])
def test_a_rewording_and_a_drop_survive_a_redraft(cli, issue, outdated, path, monkeypatch, how, with_model):
    if with_model:
        scripted(monkeypatch)
    again = cli("apply", *(word.format(number=outdated.pk) for word in how), "--json").json
    assert (again["issues"], fresh(outdated).get_state_display()) == ([issue.pk], "Out of date")
    cli("apply", "--go", again["proposal"], "--no-replay")
    assert (MINE in path.read_text(), "lockfile" in path.read_text(), "# Packages" in path.read_text()) == (
        True,
        False,
        True,
    )


def test_a_dropped_issue_is_drafted_when_it_is_asked_for_alone(other, outdated):
    assert "Commit the lockfile" in apply.draft(other.skill, [other], actor="ada").diff


def test_a_rewording_that_no_longer_fits_is_quoted_and_not_lost(issue, other, path):
    first = apply.propose_replacement(issue.skill, old="with npm", new="with pnpm", issues=[issue], actor="ada")
    revising.reword(first, issue, 0, "with `pnpm add`", actor="ada")
    path.write_text("# Dependencies\n")
    again = apply.draft(issue.skill, actor="ada")
    assert "ada wrote: with `pnpm add`" in report.proposal_json(again)["warnings"][0]


def test_a_capture_marks_a_draft_out_of_date(outdated):
    upkeep.after_capture()
    assert fresh(outdated).state == "superseded"
    assert MINE in drafts.carry_over(outdated, actor="ada").diff


def test_a_draft_leaves_out_an_issue_that_was_closed(cli, issue, other, path):
    number = cli("apply", "--json").json["proposal"]
    issues.wont_fix(issue, actor="bo")
    done = cli("apply", "--go", number, "--json")
    assert (done.json["open"], f"Issue {issue.pk} was closed" in done.err) == ([other.pk], True)
    assert ("pnpm" in path.read_text(), "lockfile" in path.read_text()) == (False, True)


def test_a_redraft_remembers_a_planned_skills_place(db, home):
    issue = filed(plan_skill("helm"))
    first = apply.draft(issue.skill, actor="ada", place=home / "library")
    revising.reject(first, "too vague", actor="ada")
    assert apply.draft(issue.skill, actor="ada").path == first.path
