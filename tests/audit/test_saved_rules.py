import shutil

import pytest

from audit.checks.wording import HomeText, rule_lines
from tests.audit.conftest import fresh, reopenings
from tracker.models import Proposal
from tracker.projects import project_for
from tracker.skills import memory_skill

RULE = "- Run the database migrations before the tests."


def states(result):
    return [rule["state"] for rule in result.json["rules"]]


@pytest.mark.parametrize(
    ("text", "state"),
    [
        (f"# Rules\n{RULE}\n", "ok"),
        ("* Run the database\n  migrations before the tests.\n", "ok"),
        ("- Run the database migrations before all tests.\n", "edited"),
        (f"{RULE} Except on Fridays, or when the person says that they are in a hurry and want no delay.", "edited"),
        ("- Migrate first. <!-- correctionloop:7 -->\n", "edited"),
        ("<!-- correctionloop:7 -->\n", "deleted"),
        (f"<!--\n{RULE}\n-->\n", "deleted"),
        ("- Run the database migrations before the deploy. <!-- correctionloop:8 -->\n", "deleted"),
        ("- Write the changelog.\n", "deleted"),
    ],
)
def test_a_reworded_rule_is_told_from_a_deleted_one(text, state):
    assert HomeText(text).state_of(rule_lines(RULE), markers=["7"]) == state


def test_going_back_to_the_earlier_sentence_is_a_deletion():
    earlier = "Run the database migrations after the tests."
    assert HomeText(earlier).state_of(rule_lines(RULE), others=[earlier]) == "deleted"


def test_a_table_that_a_formatter_padded_still_holds_its_row():
    assert HomeText("| Adding   | Use pnpm    |\n").state_of(rule_lines("|Adding|Use pnpm|")) == "ok"


def test_a_deleted_rule_reopens_once_and_keeps_failing(shop):
    issue = shop.closed()
    assert states(shop.check()) == ["ok"]
    shop.remove_lines()
    for _ in range(2):
        result = shop.check()
        assert (result.code, result.json["homes"]["deleted"]) == (1, [issue.pk])
    assert (fresh(issue).status, reopenings(issue)) == ("open", 1)


def test_a_deleted_row_is_not_mistaken_for_its_similar_neighbour(shop):
    shop.closed("Use pnpm to add packages in the web folder")
    shop.closed("Use yarn to add packages in the docs folder")
    shop.remove_lines("pnpm")
    assert states(shop.check()) == ["deleted", "ok"]


def test_a_rule_that_is_put_back_can_be_proven_and_lost_again(shop):
    issue, text = shop.closed(), shop.skill.read_text()
    shop.remove_lines()
    shop.check()
    shop.skill.write_text(text)
    assert shop.check().code == 0
    shop.ok("apply", "--confirm", issue.pk)
    shop.remove_lines()
    assert (shop.check().code, reopenings(issue)) == (1, 2)


def test_saving_the_rule_again_ends_the_violation(shop):
    issue = shop.closed()
    shop.remove_lines()
    shop.check()
    shop.save(issue)
    assert (shop.check().code, issue.violations.filter(ended_at=None).count()) == (0, 0)


def test_an_edited_rule_is_reported_and_fails_nothing(shop):
    issue = shop.closed()
    shop.skill.write_text(shop.skill.read_text().replace("never npm", "and avoid npm"))
    result = shop.check()
    assert (result.code, result.json["homes"]["drifted"], fresh(issue).status) == (0, [issue.pk], "closed")


def test_a_rule_in_a_memory_file_is_found_by_its_marker(shop):
    memory = shop.root / "CLAUDE.md"
    memory.write_text("# Shop\n")
    shop.closed(skill=memory_skill(project_for(shop.root)).pk)
    line = next(line for line in memory.read_text().splitlines() if "pnpm" in line)
    memory.write_text(f"# Shop\n\n- Wholly other words. {line[line.index('<!--') :]}\n")
    assert states(shop.check()) == ["edited"]


def test_an_undone_rule_is_not_missed(shop):
    shop.closed()
    shop.ok("apply", "--undo", Proposal.objects.get().pk)
    assert states(shop.check()) == []


def test_a_deleted_skill_file_takes_its_rules_with_it(shop):
    shop.closed()
    shutil.rmtree(shop.skill.parent)
    assert states(shop.check()) == ["deleted"]


def test_a_renamed_skill_keeps_its_rules(shop):
    shop.closed()
    shop.skill.parent.rename(shop.skill.parent.with_name("packages"))
    assert states(shop.check()) == ["ok"]


def test_a_checkout_that_is_gone_is_reported_not_judged(shop, home, monkeypatch):
    issue = shop.closed()
    monkeypatch.chdir(home)
    shutil.rmtree(shop.root)
    assert (states(shop.check()), fresh(issue).status) == (["unreachable"], "closed")


@pytest.mark.parametrize("checkout", [("-b", "older", "HEAD~"), ("--detach", "HEAD~")])
def test_a_rule_missing_from_another_branch_is_not_deleted(shop, checkout):
    issue = shop.closed()
    shop.commit()
    shop.git("checkout", *checkout)
    result = shop.check()
    assert (result.code, states(result), fresh(issue).status) == (0, ["other_branch"], "closed")


def test_a_rule_dropped_on_a_feature_branch_still_stands_on_its_own(shop):
    shop.closed()
    shop.commit()
    shop.git("checkout", "-b", "feature")
    shop.remove_lines()
    assert states(shop.check()) == ["other_branch"]


def test_a_rule_that_was_carried_to_a_branch_of_its_own_is_not_deleted(shop):
    shop.closed()
    shop.git("checkout", "-b", "rule")
    shop.commit()
    shop.git("checkout", "main")
    assert states(shop.check()) == ["other_branch"]


def test_a_rule_removed_from_its_own_branch_is_deleted_though_another_has_it(shop):
    shop.closed()
    shop.commit()
    shop.git("branch", "backup")
    shop.remove_lines()
    shop.commit()
    assert states(shop.check()) == ["deleted"]


def test_a_rule_removed_after_its_branch_was_merged_is_deleted(shop):
    shop.git("checkout", "-b", "rule")
    shop.closed()
    shop.commit()
    shop.git("checkout", "main")
    shop.git("merge", "rule")
    shop.remove_lines()
    assert states(shop.check()) == ["deleted"]
