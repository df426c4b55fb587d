"""Drafts that treat the cause which the diagnosis found."""

import pytest

from audit.checks.database import lost_rules
from tests.apply.helpers import (
    closed,
    drafted,
    filed,
    files_in,
    fix,
    fresh,
    git,
    live_skill,
    material,
    project_with,
    scripted,
)
from tests.factories import make_correction, write_skill
from tracker import apply, issues, watches
from tracker.admin.base import page_url
from tracker.apply import phrasing, revising
from tracker.lib.errors import Refusal

RULE = "- Never commit directly to `main`. Work on a feature branch.\n"
RELEASE = "# Release\n\n1. Bump the version.\n2. Commit directly to master, and push the tag.\n"
BUILDER = f"---\nname: builder\ndescription: Builds.\n---\n\n{RULE}\nRun `git pull origin main` first.\n"
WATCH = {"watch": "", "forbidden_call": "", "guard_command": "", "note": ""}


@pytest.fixture
def root(db, home):
    return home / "shop"


def branch_issue(memory):
    return filed(memory, "Never commit directly to master", "don't commit to master, use a feature branch", scenario="")


@pytest.fixture
def wrong_branch(root):
    files = {
        "CLAUDE.md": f"# Shop\n\n{RULE}",
        ".claude/agents/builder.md": BUILDER,
        ".claude/commands/release.md": RELEASE,
    }
    return branch_issue(project_with(root, files))


def test_one_go_mends_a_wrong_fact_in_every_file_and_adds_no_sentence(cli, root, wrong_branch):
    before, draft = files_in(root), cli("apply", "--json").json
    cli("apply", "--go", draft["proposal"])
    assert files_in(root) == {name: text.replace(b"main", b"master") for name, text in before.items()}
    assert (len(draft["files"]), "`main`" in draft["changes"][0]["evidence"]) == (2, True)
    assert cli("apply", "--confirm", wrong_branch.pk).code == cli("audit", "check").code == 0
    cli("apply", "--undo", draft["proposal"])
    assert files_in(root) == before


def test_a_removed_rule_comes_back_in_its_own_words_with_the_exception(root):
    memory = project_with(root, {"CLAUDE.md": f"# Shop\n\n{RULE}", ".claude/commands/release.md": RELEASE})
    (root / "CLAUDE.md").write_text("# Shop\n")
    git(root, "commit", "-am", "Slim down")
    proposal = apply.draft(memory, [branch_issue(memory)], actor="ada")
    assert (
        "- Never commit directly to `master`. Work on a feature branch. The exception is `/release`." in proposal.after
    )
    assert proposal.other_files == []


def test_a_rule_that_is_not_loaded_is_moved(root):
    rule = "- Always run the migrations check before you push.\n"
    memory = project_with(root, {"CLAUDE.md": "# Shop\n", "web/CLAUDE.md": f"- Keep components small.\n{rule}"})
    issue = filed(memory, "Always run the migrations check before you push", "run the migrations check", scenario="")
    apply.go(apply.draft(memory, [issue], actor="ada"), actor="ada")
    assert rule.strip() in (root / "CLAUDE.md").read_text()
    assert (root / "web/CLAUDE.md").read_text() == "- Keep components small.\n"


def test_a_rule_that_was_loaded_and_ignored_is_not_restated(cli, admin_client, root):
    issue = branch_issue(project_with(root, {"CLAUDE.md": RULE.replace("main", "master")}))
    make_correction(issue, "again: not on master", said_at=issue.filed_at.replace(year=issue.filed_at.year + 1))
    refused = cli("apply")
    assert (refused.code, f"watch {issue.pk} --live remind" in refused.err) == (1, True)
    page = admin_client.get(page_url(issue)).text
    assert ("Another sentence would not help" in page, ">GO<" in page, "--anyway" in page) == (True, False, False)
    assert cli("apply", "--anyway", "--json").json["issues"] == [issue.pk]


def test_a_model_is_told_the_cause_and_mends_the_sentence_in_a_memory_file(root, wrong_branch, monkeypatch):
    edits = [{"old": "Work on a feature branch.", "new": "Run `git switch -c` first."}]
    reply = {"issue": 1, "rule": "", "section": "", "edits": edits, "mends": [], **WATCH}
    model = scripted(monkeypatch, draft_rules={"issues": [reply]})
    proposal = apply.draft(wrong_branch.skill, actor="ada")
    [told] = material(model.asked("draft_rules")[0], "issues")
    assert ("`main`" in told["why_it_failed"], "release.md" in told["exceptions"][0]) == (True, True)
    assert str(root) not in model.asked("draft_rules")[0].prompt
    assert "- Never commit directly to `master`. Run `git switch -c` first.\n" in proposal.after
    assert "+Run `git pull origin master` first." in proposal.diff
    apply.go(proposal, actor="ada", replay=False)
    assert apply.confirm(wrong_branch, actor="ada").proposal == proposal


@pytest.mark.parametrize(
    ("body", "edit", "why"),
    [
        ("Always pin every package version.\n", fix("", "Pin every package version!"), "already says"),
        (
            "<!-- x:start -->\nInstall with npm.\n<!-- x:end -->\n",
            fix("with npm", "with pnpm"),
            "block that x rewrites",
        ),
    ],
)
def test_a_model_may_not_restate_a_line_or_edit_another_tools_block(db, home, monkeypatch, body, edit, why):
    issue = filed(live_skill(write_skill(home / ".claude/skills", body=body)), "Sort the imports", "sort them")
    scripted(monkeypatch, draft=drafted(edit))
    with pytest.raises(Refusal, match=why):
        apply.draft(issue.skill, actor="ada")


@pytest.mark.parametrize(
    ("new", "loss"),
    [
        ("Never use npm.", "no longer names `pnpm add`"),
        ("Try to use `pnpm add`, not npm.", "adds “try to”"),
        ("Use `pnpm add`.", "no longer forbids"),
    ],
)
def test_a_weaker_wording_is_named(new, loss):
    assert loss in phrasing.weakening("Use `pnpm add`, never npm.", new)


def test_a_redraft_after_a_relapse_keeps_all_of_the_rule_that_it_replaces(issue):
    proposal = apply.draft(issue.skill, actor="ada")
    revising.reword(proposal, issue, 0, "Any install | Run `pnpm add`, never npm or yarn")
    apply.go(proposal, actor="ada")
    make_correction(issue, "npm again?", title="npm again", expected="npm again")
    issues.reopen(issue, actor="ada")
    [row] = apply.draft(issue.skill, actor="ada").items.get().added
    assert "Run `pnpm add`, never npm or yarn. " in row


def test_a_rule_goes_before_the_point_where_codex_stops_reading(cli, root):
    filler = "".join(f"## Part {n}\n\n{'Some background on the shop. ' * 12}\n\n" for n in range(100))
    filed(project_with(root, {"AGENTS.md": f"# Shop\n\n{filler}"}))
    draft = cli("apply", "--json").json
    cli("apply", "--go", draft["proposal"])
    assert (root / "AGENTS.md").read_bytes().index(b"Use pnpm") < 32 * 1024
    assert any("Codex reads only" in warning for warning in draft["warnings"])


def test_the_predicate_is_shown_with_the_go_and_accepted_by_it(cli, admin_client, issue):
    draft = cli("apply", "--json").json
    [change] = draft["changes"]
    assert change["measures"] in cli("apply", "--show", draft["proposal"]).out
    assert "GO also accepts this" in admin_client.get(page_url(issue)).text
    assert watches.watch_of(issue) is None
    cli("apply", "--go", draft["proposal"])
    watch = watches.watch_of(fresh(issue))
    assert (watch.predicate, watch.is_accepted) == (change["predicate"], True)


def test_a_go_is_bound_to_the_predicate_that_was_shown(issue):
    proposal = apply.draft(issue.skill, actor="ada")
    seen = proposal.seal
    revising.set_watch(proposal, issue, match="yarn add")
    with pytest.raises(Refusal, match="edited after you saw it"):
        apply.go(proposal, actor="ada", seal=seen)


def test_a_predicate_that_a_person_set_after_the_draft_is_kept(issue):
    proposal, mine = apply.draft(issue.skill, actor="ada"), {"broken_if": {"run": ["yarn"]}}
    watches.accept(issue, mine, actor="bo")
    apply.go(proposal, actor="ada")
    assert watches.watch_of(issue).predicate == mine


def test_a_capture_notices_that_a_closed_issues_rule_is_gone(cli, issue, path):
    before = path.read_bytes()
    closed(issue)
    path.write_bytes(before)
    assert cli("capture", "--dry-run").code == 0
    assert ([rule.issue for rule in lost_rules()], fresh(issue).is_open) == ([issue.pk], False)
    captured = cli("capture")
    assert (fresh(issue).is_open, "is gone from" in captured.out + captured.err) == (True, True)


def test_a_draft_with_no_model_says_which_line_still_contradicts_it(cli, root):
    filed(project_with(root, {"CLAUDE.md": "- Always squash your commits.\n"}), "Never squash commits", "don't squash")
    assert "CLAUDE.md:1 still says the opposite" in cli("apply").err
