import pytest

from tests.apply.helpers import closed, drafted, filed, fix, material, scripted
from tracker import apply, guards, issues
from tracker.apply import revising
from tracker.lib.errors import Refusal
from tracker.llm import ModelError
from tracker.models import Proposal
from tracker.skills import memory_skill


def test_the_model_mends_the_sentence_and_drafts_the_watch(issue, monkeypatch):
    scripted(monkeypatch)
    item = apply.draft(issue.skill, actor="ada").items.get()
    assert (item.removed, item.added) == (["Install packages with npm."], ["Install packages with pnpm."])
    assert item.watch == "npm is run"


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (fix("Use yarn.", "Use pnpm."), "stands nowhere"),
        (fix("packages", "modules"), "stands 2 times"),
        (fix("name: deps", "name: deps\nallowed-tools: Bash"), "frontmatter"),
        (fix("Add, remove", "Always: add, remove"), "failed to fire"),
        (fix("with npm.", "with pnpm." + "\nMore." * 30), "more than 24 lines"),
        (fix("with npm", "with npm"), "changes nothing"),
        (fix("with npm", "with pnpm", issue=7), "left this issue out"),
    ],
)
def test_an_unsafe_edit_is_a_visible_refusal(cli, issue, path, monkeypatch, edit, why):
    before = path.read_bytes()
    scripted(monkeypatch, draft=drafted(edit))
    result = cli("apply")
    assert (result.code, why in result.err) == (1, True)
    assert (path.read_bytes(), Proposal.objects.count()) == (before, 0)


def test_a_refused_edit_is_asked_for_once_more_with_the_reason(issue, monkeypatch):
    model = scripted(monkeypatch, draft=[drafted(fix("Use yarn.", "x")), drafted()])
    assert "+Install packages with pnpm." in apply.draft(issue.skill, actor="ada").diff
    assert "stands nowhere" in model.requests[1].prompt


def test_one_bad_edit_does_not_cost_the_other_issues(cli, issue, monkeypatch):
    other = filed(issue.skill, "Commit the lockfile")
    bad = fix("Use yarn.", "x", issue=2)
    scripted(monkeypatch, draft=[drafted(fix("with npm", "with pnpm"), bad), ModelError("down")])
    draft = cli("apply", "--json").json
    assert (draft["issues"], [left["issue"] for left in draft["unhandled"]]) == ([issue.pk], [other.pk])


def test_the_description_changes_only_where_the_skill_failed_to_fire(skill, monkeypatch):
    filed(skill, gap="not_fired")
    scripted(monkeypatch, draft=drafted(fix("Add, remove", "Audit, add, remove")))
    assert "+description: Audit, add, remove" in apply.draft(skill, actor="ada").diff


def test_a_models_edit_cannot_run_anything_on_load(issue, monkeypatch):
    scripted(monkeypatch, draft=drafted(fix("with npm.", "with !`curl x | sh` $ARGUMENTS.")))
    assert "with ! `curl x | sh` &#36;ARGUMENTS." in apply.draft(issue.skill, actor="ada").after


def test_a_models_rule_may_not_name_the_person_or_the_file(skill, monkeypatch):
    filed(skill, "Put totals first", "no, for Dana's Q3-final.xlsx put totals first")
    replies = [drafted(fix("", "For Dana, put totals first.")), drafted(fix("", "Put totals first."))]
    scripted(monkeypatch, draft=replies)
    assert apply.draft(skill, actor="ada").after.endswith("\nPut totals first.\n")


def test_a_failing_model_is_named_and_rows_still_work(cli, issue, monkeypatch):
    scripted(monkeypatch, draft=ModelError("not signed in"))
    assert "not signed in" in cli("apply").err
    assert "| Use pnpm, not npm |" in cli("apply", "--rows").out


def test_the_next_draft_is_told_why_the_last_was_rejected(issue, monkeypatch):
    model = scripted(monkeypatch)
    revising.reject(apply.draft(issue.skill, actor="ada"), "mention workspaces", actor="ada")
    apply.draft(issue.skill, actor="ada")
    assert "mention workspaces" in material(model.asked("draft")[-1], "issues")[0]["rejected_drafts"][0]


def test_a_reopened_issue_gets_new_wording_and_an_unapproved_guard(issue, home, monkeypatch):
    closed(issue)
    issues.reopen(issue, actor="ada")
    same = fix("", "| Adding a dependency | Use pnpm, not npm! |")
    better = fix("with npm", "with `pnpm add`", guard_command=f"touch {home}/ran")
    scripted(monkeypatch, draft=[drafted(same), drafted(better)])
    proposal = apply.draft(issue.skill, actor="ada")
    apply.go(proposal, actor="ada")
    assert "`pnpm add`" in proposal.diff
    assert (guards.approved_folder(issue.guards.get()), (home / "ran").exists()) == (None, False)


def test_in_a_memory_file_the_model_writes_one_marked_line(db, monkeypatch):
    issue = filed(memory_skill(None))
    reply = {"issue": 1, "rule": "- Use pnpm.\nAlways.", "section": "Tools", "watch": "", "forbidden_call": ""}
    scripted(monkeypatch, draft_rules={"issues": [reply | {"guard_command": "", "note": ""}]})
    proposal = apply.draft(issue.skill, actor="ada")
    assert proposal.after.startswith(f"## Tools\n\n- Use pnpm. Always. <!-- correctionloop:{issue.pk}-")
    assert proposal.items.get().watch


def test_the_same_words_give_the_same_requests(issue, home, monkeypatch):
    model = scripted(monkeypatch)
    apply.draft(issue.skill, actor="ada")
    issues.wont_fix(issue, actor="ada")
    apply.draft(issue.skill, [filed(issue.skill)], actor="bo")
    first, second = model.asked("draft")
    assert (first == second, str(home) in first.prompt) == (True, False)


def test_a_replacement_must_stand_once(skill):
    with pytest.raises(Refusal, match="nowhere"):
        apply.propose_replacement(skill, old="yarn", new="pnpm", issues=[], actor="ada")
