"""Drafts with no model."""

import pytest

from tests.apply.helpers import closed, filed, fresh, git, live_skill, saved
from tests.factories import make_correction, make_issue, make_skill, write_skill
from tracker import apply, issues
from tracker.apply import advice, revising
from tracker.lib.errors import BadInput, Refusal
from tracker.models import Proposal, SkillCopy
from tracker.projects import project_for
from tracker.skillfiles.parse import read_skill
from tracker.skills import memory_skill, plan_skill, register_file

ROW = "| Adding a dependency | Use pnpm, not npm |"


def test_the_command_goes_from_draft_to_closed_and_back(cli, issue, path):
    before = path.read_bytes()
    draft = cli("apply", "--json").json
    assert (draft["issues"], f"+{ROW}" in draft["diff"], path.read_bytes()) == ([issue.pk], True, before)
    assert cli("apply", "--confirm", issue.pk).code == 1

    done = cli("apply", "--go", draft["proposal"], "--json").json
    assert (done["saved"], done["closed"], done["proofs"], fresh(issue).status) == (True, [], [], "open")
    assert done["changes"][0]["added"][-1] == ROW
    assert cli("apply", "--confirm", issue.pk).code == 0
    assert fresh(issue).closing_proof.level == "stated"

    assert cli("apply", "--undo", draft["proposal"], "--json").json["reopened"] == [issue.pk]
    assert (path.read_bytes(), fresh(issue).status, fresh(issue.skill).open_issues) == (before, "open", 1)
    assert cli("apply", "--confirm", issue.pk).code == 1


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["nosuch"], 1, "no skill named nosuch"),
        (["--go", "x"], 2, "is a number"),
        (["--go", "9" * 30], 1, "no proposal"),
        (["deps", "--go", "1"], 2, "does not go with --go"),
        (["--commit"], 2, "does not go with drafting"),
        (["--watch", " "], 2, "cannot be empty"),
        (["--replay", "{issue}"], 1, "needs a language model"),
    ],
)
def test_a_wrong_argument_is_named(cli, issue, arguments, code, message):
    result = cli("apply", *(argument.format(issue=issue.pk) for argument in arguments))
    assert (result.code, message in result.err) == (code, True)


def test_the_default_skill_has_most_open_issues(cli, issue, home):
    busier = live_skill(write_skill(home / ".claude" / "skills", "release"), "release")
    wanted = [filed(busier, title).pk for title in ("Tag it", "Sign it")]
    assert cli("apply", "--json").json["issues"] == wanted


def test_an_issue_that_waits_for_proof_is_not_drafted_again(cli, issue):
    saved(issue)
    assert f"--confirm {issue.pk}" in cli("apply", "deps").err


def test_a_rule_is_drafted_in_the_persons_own_words(skill):
    words = "for Dana's Q3-final.xlsx put totals first"
    assert words in apply.draft(skill, [filed(skill, words, f"no, {words}")], actor="ada").diff


def test_fifty_issues_show_the_size_change_and_a_warning(cli, skill, path):
    path.write_text("Some advice.\n" * 60)
    for number in range(50):
        make_issue(skill, f"Keep package number {number} at its pinned version")
    draft = cli("apply", "--json").json
    assert (draft["size"]["lines_before"], draft["size"]["lines_after"]) == (60, 115)
    assert "characters at once" in draft["warnings"][0]
    path.write_text("Some advice.\n" * 460)
    assert "past the budget of 500" in cli("apply").err


def test_a_reality_correction_keeps_its_postmortem_out_of_the_skill(skill, path):
    issue = make_issue(skill, "Pass --frozen in CI", kind="reality", cause="The lockfile drifts")
    make_correction(issue, context={"recovery": {"failed": "pnpm i", "error": "ERR_OUTDATED", "worked": "pnpm i -f"}})
    proposal = saved(issue)
    [postmortem] = (path.parent / "references").iterdir()
    assert f"| Adding a dependency | Pass --frozen in CI | [why](references/{postmortem.name}) |" in path.read_text()
    assert "drifts" not in path.read_text()
    assert "drifts" in postmortem.read_text()
    assert "+ERR_OUTDATED" in proposal.diff

    apply.undo(proposal, actor="ada")
    assert list(path.parent.iterdir()) == [path]


def test_a_memory_rule_is_one_marked_line_under_the_chosen_section(cli, home):
    memory = home / ".claude" / "CLAUDE.md"
    memory.parent.mkdir()
    memory.write_text("## Build\n\n- Lint first.\n\n## Style\n")
    issue = filed(memory_skill(None))
    cli("apply", "--go", cli("apply", "CLAUDE.md#Build", "--json").json["proposal"])
    [rule] = apply.saved_rules()
    assert rule.text == f"- Adding a dependency: Use pnpm, not npm. {rule.marker}"
    assert (rule.issue, rule.path) == (issue, memory)
    assert memory.read_text() == f"## Build\n\n- Lint first.\n{rule.text}\n\n## Style\n"


def test_a_memory_file_that_did_not_exist_is_made_and_unmade(db, home):
    proposal = saved(filed(memory_skill(None)))
    assert (home / ".claude" / "CLAUDE.md").read_text().startswith("## Learnings\n\n- Adding")
    apply.undo(proposal, actor="ada")
    assert not (home / ".claude").exists()


def test_a_planned_skill_gets_a_skeleton_where_the_person_says(cli, home):
    skill = plan_skill("helm", "Use when: editing charts")
    filed(skill, "Pin chart versions")
    assert "--to" in cli("apply", "helm").err
    cli("apply", "--go", cli("apply", "helm", "--to", home / ".claude/skills", "--json").json["proposal"])
    written = read_skill(home / ".claude/skills/helm/SKILL.md")
    assert (written.name, written.description, written.problems) == ("helm", "Use when: editing charts", ())
    assert "Pin chart versions" in written.body
    assert fresh(skill).stage == "live"


@pytest.mark.parametrize(
    ("body", "edited"),
    [("Follow the instructions in ./workflow.md.\n", "workflow.md"), ("Run npm. See workflow.md too.\n", "SKILL.md")],
)
def test_a_skill_that_only_delegates_has_the_other_file_edited(db, home, body, edited):
    path = write_skill(home / ".claude" / "skills", body=body)
    (path.parent / "workflow.md").write_text("1. Install.\n")
    closed(filed(live_skill(path)))
    assert [file.name for file in path.parent.iterdir() if ROW in file.read_text()] == [edited]


@pytest.fixture
def plugin_file(db, home):
    path = write_skill(home / ".claude/plugins/cache/acme/kit/1.0.0/skills")
    (path.parent / "notes.md").write_text("More.")
    filed(live_skill(path))
    SkillCopy.objects.update(in_plugin_cache=True)
    return path


def test_a_plugin_cache_copy_is_warned_of_with_the_file_to_edit_instead(cli, plugin_file):
    [warning] = cli("apply", "--json").json["warnings"]
    assert "overwrites" in warning
    assert "~/.claude/skills/deps/SKILL.md" in warning


@pytest.mark.parametrize(("way", "file"), [("--to-memory", "CLAUDE.md"), ("--own-copy", "skills/deps/SKILL.md")])
def test_a_plugins_rule_can_go_to_a_file_of_the_users_own(cli, home, plugin_file, way, file):
    cli("apply", "--go", cli("apply", "deps", way, "--json").json["proposal"])
    assert "Use pnpm" in (home / ".claude" / file).read_text()
    assert "Use pnpm" not in plugin_file.read_text()


def test_a_file_outside_every_load_path_is_warned_of(cli, home):
    filed(live_skill(write_skill(home / "library")))
    assert "outside every load path" in cli("apply").err


@pytest.fixture
def checkout(db, home):
    root = home / "shop"
    path = write_skill(root / ".claude" / "skills")
    git(root, "init", "-b", "trunk")
    git(root, "config", "user.name", "Tester")
    git(root, "config", "user.email", "tester@example.com")
    git(root, "add", ".")
    git(root, "commit", "-m", "Start")
    git(root, "worktree", "add", "-b", "side", str(home / "side"))
    project_for(home / "side")
    skill = live_skill(home / "side" / path.relative_to(root))
    register_file(skill, path)
    filed(skill)
    return root


def test_the_main_checkout_is_preferred_and_the_commit_holds_only_the_skill(cli, checkout):
    (checkout / "staged.txt").write_text("other work")
    git(checkout, "add", "staged.txt")
    draft = cli("apply", "--json").json
    assert (draft["checkout"], draft["branch"]) == (str(checkout), "trunk")
    (checkout.parent / "p.patch").write_text(cli("apply", "--patch", draft["proposal"]).out)
    git(checkout, "apply", "--check", "../p.patch")

    cli("apply", "--go", draft["proposal"], "--commit")
    assert git(checkout, "show", "--name-only", "--format=") == ".claude/skills/deps/SKILL.md"
    assert git(checkout, "status", "--short") == "A  staged.txt"


def test_go_is_refused_on_another_branch_than_the_one_named(cli, checkout):
    draft = cli("apply", "--json").json
    git(checkout, "switch", "-c", "other")
    assert "other is checked out" in cli("apply", "--go", draft["proposal"]).err


def test_a_draft_can_be_reworded_and_an_edit_dropped(cli, issue, path):
    other = filed(issue.skill, "Commit the lockfile")
    number = cli("apply", "--json").json["proposal"]
    cli("apply", "--edit", number, "--issue", issue.pk, "--text", "Any install | Run !`pnpm add`")
    assert cli("apply", "--edit", number, "--issue", other.pk, "--drop", "--json").json["issues"] == [issue.pk]
    assert "last edit" in cli("apply", "--edit", number, "--issue", issue.pk, "--drop").err
    cli("apply", "--go", number)
    assert path.read_text().endswith("| --- | --- |\n| Any install | Run ! `pnpm add` |\n")
    assert fresh(other).saved_at is None


def test_a_rejected_wording_is_not_drafted_again(issue):
    first = apply.draft(issue.skill, actor="ada")
    with pytest.raises(BadInput):
        revising.reject(first, " ", actor="ada")
    revising.reject(first, "too vague", actor="ada")
    with pytest.raises(Refusal, match="rejected by ada: too vague"):
        apply.go(first, actor="ada")
    assert ROW not in apply.draft(issue.skill, actor="ada").diff


def test_a_rule_that_came_back_is_replaced_by_other_words_and_offered_a_hook(issue, path):
    closed(issue)
    issues.reopen(issue, actor="ada")
    with pytest.raises(Refusal, match="since it was reopened"):
        apply.confirm(issue, actor="ada")
    item = saved(issue).items.get()
    assert (ROW in path.read_text(), path.read_text().count("| Adding a dependency |")) == (False, 1)
    assert "grep -qwF -- 'npm install'" in advice.suggested_hook(item)


def test_a_rule_that_was_only_deleted_is_drafted_again_as_it_was(issue, path):
    closed(issue)
    path.write_text(path.read_text().replace(ROW + "\n", ""))
    issues.reopen(issue, actor="ada")
    assert f"+{ROW}" in apply.draft(issue.skill, actor="ada").diff


def test_every_issue_gets_a_watch_predicate_and_an_early_go_is_an_override(cli, issue):
    draft = cli("apply", "--json").json
    assert draft["not_ready"] == [issue.pk]
    cli("apply", "--go", draft["proposal"], "--reason", "it broke the build")
    assert (fresh(issue).watch, issue.watch_match) == ("`npm install` appears in the tool log.", "npm install")
    assert issue.events.get(action="override").note.endswith("it broke the build")


def test_a_go_on_a_surfaced_skill_or_a_verified_mechanical_fix_is_no_override(skill, issue):
    mechanical = filed(skill, "Pass --frozen", rule_class="mechanical", verification="CI is green")
    saved(mechanical)
    make_correction(issue)
    saved(issue)
    assert not skill.issues.filter(events__action="override").exists()


def test_one_replacement_serves_several_issues(skill, path):
    both = [filed(skill, "Name the right tool"), filed(skill)]
    apply.go(apply.propose_replacement(skill, old="with npm", new="with pnpm", issues=both, actor="ada"), actor="ada")
    assert [rule.text for rule in apply.saved_rules()] == ["Install packages with pnpm."] * 2


def test_a_secret_in_the_skill_stays_in_the_file_and_out_of_the_database(issue, path):
    secret = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"
    path.write_text(path.read_text() + f"Token: {secret}\n")
    closed(issue)
    assert secret in path.read_text()
    assert secret not in str([list(Proposal.objects.values()), list(issue.proofs.values())])


def test_a_row_with_no_file_anywhere_is_refused_with_the_remedy(cli):
    make_issue(make_skill("ghost"))
    result = cli("apply", "ghost")
    assert (result.code, "has no file yet" in result.err) == (1, True)


def test_a_place_never_takes_over_a_file_that_is_there(cli, home):
    filed(plan_skill("helm"))
    (home / "diary.md").write_text("Private.")
    result = cli("apply", "helm", "--to", home / "diary.md")
    assert (result.code, "exists already" in result.err, Proposal.objects.count()) == (1, True, 0)
    assert cli("apply", "helm", "--to", "~no-such-user/skills").code == 2


def test_a_skeleton_turns_a_scenario_into_a_description(db, home):
    issue = filed(plan_skill("helm", "When editing charts"))
    assert 'description: "Use when editing charts"' in apply.draft(issue.skill, actor="ada", place=home).after


def test_a_draft_reads_its_issues_rows_together(cli, skill, django_assert_max_num_queries):
    for number in range(60):
        filed(skill, f"Wrap handler {number} in a span")
    # An issue's conversations cost two: which skills they had loaded, and under which profile.
    with django_assert_max_num_queries(60 + 2 * 60):
        assert len(cli("apply", "--json").json["issues"]) == 60
