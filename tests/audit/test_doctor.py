import pytest

from tests.factories import make_correction, make_issue, make_skill
from tracker import issues
from tracker.models import Issue, PolicyChange, Skill


def kinds(cli):
    result = cli("doctor", "--json")
    assert result.code == bool(result.json["problems"])
    assert all(problem["mend"] for problem in result.json["problems"])
    return [problem["kind"] for problem in result.json["problems"]]


def test_a_new_tracker_is_healthy_but_warned_that_nothing_captures(cli):
    result = cli("doctor")
    assert (result.code, "Capture has never run" in result.out) == (0, True)


def test_a_whole_turn_of_the_loop_leaves_nothing_to_mend(shop):
    keep = shop.closed()
    issues.merge(keep, make_issue(keep.skill, "By hand"), actor="tester", historical=True)
    assert kinds(shop.cli) == []


def test_wrong_counters_are_found_and_mended(cli):
    make_correction(make_issue())
    Skill.objects.update(open_issues=9)
    Issue.objects.update(count=9)
    assert kinds(cli) == ["counter", "counter"]
    assert cli("doctor", "--fix", "--json").json["counters_mended"] == 2
    assert kinds(cli) == []


def test_one_key_on_two_skills_is_no_duplicate(cli):
    make_issue(pattern_key="npm-used")
    make_issue(make_skill("ci"), pattern_key="npm-used")
    assert kinds(cli) == []


def test_skills_with_one_file_are_duplicates(cli):
    make_skill("a", identity="same")
    make_skill("b", identity="same")
    assert kinds(cli) == ["duplicate"]


@pytest.mark.parametrize(
    ("key", "vague"), [("fix", 1), ("Bug-2", 1), ("问题", 1), ("---", 1), ("test-order", 0), ("包管理器", 0)]
)
def test_vague_keys(cli, key, vague):
    make_issue(pattern_key=key)
    assert kinds(cli) == ["vague_key"] * vague


def test_a_missing_predicate_and_its_mend(cli):
    issue = make_issue()
    issues.mark_saved(issue, actor="tester")
    assert kinds(cli) == ["missing_predicate"]
    cli("audit", "verify", issue.pk, "--watch", "npm install in the log")
    assert kinds(cli) == []


def test_a_close_by_outside_sql_and_its_mend(cli):
    issue = make_issue()
    Issue.objects.update(status="closed")
    assert kinds(cli) == ["counter", "unproven_close"]
    cli("audit", "verify", issue.pk, "--result", "held")
    cli("doctor", "--fix")
    assert kinds(cli) == []


def test_many_cases_of_one_kind_are_counted_not_listed(cli):
    Issue.objects.bulk_create(Issue(skill=make_skill(), title=str(n), status="closed") for n in range(25))
    assert "5 more cases" in cli("doctor").out


def test_a_missing_skill_file(shop):
    shop.filed()
    shop.skill.unlink()
    assert kinds(shop.cli) == ["missing_file"]


@pytest.mark.parametrize("model", ["gpt", "command:no-such-program", "anthropic:some-model"])
def test_a_model_that_cannot_work(cli, monkeypatch, model):
    monkeypatch.setenv("CORRECTIONLOOP_MODEL", model)
    assert kinds(cli) == ["setting"]


def test_a_threshold_out_of_bounds(cli):
    PolicyChange.objects.create(name="backlog", previous=3, value=0, actor="sql")
    assert kinds(cli) == ["setting"]


def test_bad_settings_are_reported_with_no_usable_database(cli, settings, monkeypatch):
    settings.DATABASE_PROBLEM = "DATABASE_URL is not a valid URL."
    monkeypatch.setenv("CORRECTIONLOOP_MODEL", "gpt")
    result = cli("doctor", "--json")
    assert (result.code, [problem["kind"] for problem in result.json["problems"]]) == (2, ["setting", "database"])


def test_a_damaged_settings_file_is_named_once(manage, home):
    (home / "data").mkdir()
    (home / "data/settings.json").write_text("{")
    result = manage("doctor", "--json")
    assert (result.code, len(result.json["problems"])) == (2, 1)
