import pytest

from tests.audit.conftest import GUARD, fresh, reopenings
from tests.factories import make_issue
from tracker import guards, issues
from tracker.models import Guard


def test_a_clean_guard_after_a_save_closes_the_issue_on_an_artifact_proof(shop):
    issue = shop.guarded()
    assert (issue.why_closed, issue.closing_proof.level) == ("proven", "artifact")
    assert "never seen to fail" in issue.closing_proof.summary


def test_a_clean_guard_proves_nothing_before_a_save(shop):
    issue = shop.filed()
    result = shop.ok("audit", "enforce", issue.pk, "--cmd", GUARD)
    assert (result["outcome"], result["proof"], result["status"]) == ("clean", None, "open")
    assert shop.check().json["closed"] == []


def test_a_guard_that_failed_first_is_not_labelled_and_proves_the_go(shop):
    issue = shop.filed()
    shop.break_guard()
    result = shop.cli("audit", "enforce", issue.pk, "--cmd", GUARD, "--json")
    assert (result.code, result.json["outcome"]) == (1, "failing")
    shop.mend_guard()
    assert "never seen" not in shop.save(issue).closing_proof.summary


@pytest.mark.parametrize(("command", "word"), [("false", "FAILING"), ("no-such-program", "BROKEN")])
def test_only_a_clean_guard_closes(shop, command, word):
    issue = shop.saved()
    result = shop.cli("audit", "enforce", issue.pk, "--cmd", command)
    assert (result.code, fresh(issue).status) == (1, "open")
    assert result.out.startswith(word)


def test_a_guard_runs_in_the_issues_project_from_anywhere(shop, home, monkeypatch):
    issue = shop.saved()
    monkeypatch.chdir(home)
    assert shop.ok("audit", "enforce", issue.pk, "--cmd", "test -d .claude/skills")["folder"] == str(shop.root)
    assert shop.check().json["passed"] == 1


def test_with_no_project_a_guard_runs_here_and_says_so(cli, home):
    result = cli("audit", "enforce", make_issue().pk, "--cmd", "touch ran")
    assert (home / "ran").exists()
    assert "no project folder" in result.err


def test_one_ongoing_violation_reopens_once(shop):
    issue = shop.guarded()
    shop.break_guard()
    first = shop.check()
    assert (first.code, first.json["regressed"], first.json["reopened"]) == (1, [issue.pk], [issue.pk])
    issues.mark_saved(issue, actor="tester")
    second = shop.check()
    assert (second.code, second.json["reopened"], reopenings(issue)) == (1, [], 1)


def test_a_second_violation_reopens_again(shop):
    issue = shop.guarded()
    shop.break_guard()
    shop.check()
    shop.mend_guard()
    assert (shop.check().code, fresh(issue).status) == (0, "open")
    assert shop.ok("audit", "enforce", issue.pk, "--cmd", GUARD)["status"] == "closed"
    shop.break_guard()
    assert (shop.check().json["reopened"], reopenings(issue)) == ([issue.pk], 2)


def test_a_clean_guard_does_not_overrule_a_persons_relapse(shop):
    issue = shop.guarded()
    shop.ok("audit", "verify", issue.pk, "--result", "recurred")
    assert shop.ok("audit", "enforce", issue.pk, "--cmd", GUARD)["status"] == "open"


def test_checking_again_adds_no_proof(shop):
    issue = shop.guarded()
    shop.check()
    assert issue.proofs.count() == 1


@pytest.mark.parametrize("origin", ["model", "import", "person"])
def test_a_row_alone_never_runs(shop, origin):
    issue = shop.closed()
    Guard.objects.create(issue=issue, command="touch ran", origin=origin, folder=str(shop.root), outcome="clean")
    result = shop.check()
    assert (result.code, result.json["unapproved"], result.json["ran"]) == (0, [issue.pk], 0)
    assert result.json["guards"][0]["approval"].endswith("--cmd 'touch ran'")
    assert shop.check("--strict").code == 1
    assert not (shop.root / "ran").exists()


def test_approval_is_for_the_exact_command(shop):
    issue = shop.guarded("true")
    Guard.objects.update(command="true; touch ran")
    assert shop.check().json["unapproved"] == [issue.pk]


def test_a_row_cannot_move_an_approved_command_to_another_folder(shop, home):
    shop.guarded("touch ran")
    Guard.objects.update(folder=str(home))
    shop.check()
    assert not (home / "ran").exists()


def test_a_teammates_approval_does_not_count_here(shop, home, monkeypatch):
    issue = shop.guarded()
    monkeypatch.setenv("CORRECTIONLOOP_HOME", str(home / "teammate"))
    assert shop.check().json["unapproved"] == [issue.pk]


def test_a_new_command_replaces_the_old_and_its_approval(shop):
    issue = shop.guarded("true")
    shop.ok("audit", "enforce", issue.pk, "--cmd", GUARD)
    Guard.objects.update(retired_at=None)
    assert [guard["outcome"] for guard in shop.check().json["guards"]] == ["unapproved", "clean"]


def test_a_removed_guard_or_an_abandoned_issue_is_not_checked(shop):
    removed, abandoned = shop.filed("Pin every version"), shop.filed("Keep the lockfile")
    for issue in (removed, abandoned):
        shop.cli("audit", "enforce", issue.pk, "--cmd", "false")
    shop.ok("audit", "enforce", removed.pk, "--remove")
    issues.wont_fix(abandoned, actor="tester")
    assert shop.check().json["guards"] == []


def test_a_merged_issues_guard_reopens_the_survivor(shop):
    keep, drop = shop.closed(), shop.filed("Keep npm out of this repository")
    shop.ok("audit", "enforce", drop.pk, "--cmd", GUARD)
    issues.merge(keep, drop, actor="tester", historical=True)
    shop.break_guard()
    assert (shop.check().json["reopened"], fresh(keep).status) == ([keep.pk], "open")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (" ", "needs a command"),
        ("true \u202e", "U+202E"),
        ("check --token ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8", "secret"),
    ],
)
def test_an_unusable_command_is_refused(cli, command, cause):
    result = cli("audit", "enforce", make_issue().pk, "--cmd", command)
    assert (result.code, cause in result.err, Guard.objects.count()) == (2, True, 0)


def test_a_closed_mechanical_issue_is_debt_until_guarded_or_explained(shop):
    issue = shop.closed()
    shop.closed("Explain why a package is needed", "--class", "judgmental")
    issues.edit(issue, actor="tester", prevention="TODO: add a hook")
    assert list(guards.prevention_debt()) == [issue]
    assert shop.cli("audit", "enforce", issue.pk, "--no-guard", "n/a").code == 2
    shop.ok("audit", "enforce", issue.pk, "--no-guard", "n/a: npm is not installed here")
    assert not guards.prevention_debt().exists()


def test_a_mistyped_command_does_not_replace_a_working_guard(shop):
    issue = shop.guarded()
    result = shop.cli("audit", "enforce", issue.pk, "--cmd", "grpe -q lockfile package.json")
    assert (result.code, "keeps the guard" in result.out) == (1, True)
    shop.break_guard()
    assert shop.check().code == 1


def test_a_command_entered_again_is_still_known_to_fail(shop):
    issue = shop.guarded()
    shop.break_guard()
    shop.check()
    shop.mend_guard()
    assert shop.ok("audit", "enforce", issue.pk, "--cmd", "true")["seen_failing"] is False
    assert shop.ok("audit", "enforce", issue.pk, "--cmd", GUARD)["seen_failing"] is True
