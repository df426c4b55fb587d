from datetime import timedelta

import pytest
from django.utils import timezone

from tests.audit.conftest import fresh
from tests.audit.helpers import age, fixed
from tests.factories import make_conversation, make_correction, make_issue, unique_key
from tracker import issues, policy
from tracker.corrections import triage
from tracker.models import Proposal, SkillUse


def stats(cli):
    return cli("audit", "stats", "--json").json


def test_an_empty_tracker_has_no_rates(cli):
    assert stats(cli)["recurrence_after_fix"] == {"count": 0, "of": 0, "percent": None}
    assert "none yet" in cli("audit", "stats").out


def test_the_funnel_counts_each_stage(cli):
    make_correction()
    make_issue()
    fixed()
    fixed("held")
    fixed("held", "recurred")
    issues.record_proof(fixed(), level="behavior", verdict="passed", actor="tester")
    figures = stats(cli)
    assert figures["funnel"] == {"captured": 6, "filed": 5, "applied": 4, "proven": 3, "held": 1}
    assert (figures["recurrence_after_fix"]["percent"], figures["hold_rate"]["percent"]) == (25, 50)
    assert figures["proofs"] == {"artifact": 0, "observed": 0, "behavior": 1, "stated": 1, "unproven": 0}
    assert figures["watch_list"]["count"] == 3


def test_a_later_use_of_the_skill_does_not_show_that_a_fix_held(cli):
    issue = fixed()
    issues.record_proof(issue, level="stated", verdict="passed", actor="tester")
    SkillUse.objects.create(key=unique_key(), conversation=make_conversation(), name="deps", skill=issue.skill)
    assert stats(cli)["funnel"]["held"] == 0


def test_a_stage_that_was_reached_stays_reached_after_undo(cli):
    issue = fixed("held")
    before = stats(cli)["funnel"]
    issues.mark_undone(issue, actor="tester")
    assert stats(cli)["funnel"] == before | {"held": 0}


def test_a_failing_guard_counts_as_a_recurrence(shop):
    shop.guarded()
    shop.break_guard()
    shop.check()
    assert stats(shop.cli)["recurrence_after_fix"]["percent"] == 100


def test_areas_rejections_and_time_to_close(cli):
    policy.change("area_budget", 1, actor="tester")
    for area in ("tests", "tests", "docs"):
        make_issue(area=area)
    issues.wont_fix(make_issue(area="docs"), actor="tester")
    fixed("held", filed_at=timezone.now() - timedelta(days=4))
    triage.reject(make_correction(), actor="tester")
    figures = stats(cli)
    assert (figures["areas_over_budget"], figures["median_days_to_close"]) == ({"tests": 2}, 4.0)
    assert (figures["rejected_issues"]["percent"], figures["rejected_corrections"]["count"]) == (20, 1)


def test_tune_only_advises_without_apply(cli):
    for _ in range(4):
        fixed("recurred")
    assert "--apply would move min_recurrence from 3 to 4" in cli("audit", "tune").out
    assert policy.current()["min_recurrence"] == 3


def test_the_same_figures_move_a_threshold_once_and_never_past_its_bound(cli):
    def tuned():
        return cli("audit", "tune", "--apply", "--json").json["policy"]["min_recurrence"]

    for _ in range(3):
        fixed("recurred")
    assert tuned() == 3
    for expected in (4, 5, 5):
        fixed("recurred")
        assert (tuned(), tuned()) == (expected, expected)


def test_the_bar_drops_when_nothing_is_applied(cli):
    for _ in range(20):
        make_issue()
    assert cli("audit", "tune", "--apply", "--json").json["policy"]["min_recurrence"] == 2


def test_watching_by_word_alone_draws_advice(cli):
    policy.change("attention_budget", 2, actor="tester")
    for _ in range(3):
        fixed("held")
    tuned = cli("audit", "tune", "--apply", "--json").json
    assert [each["signal"] for each in tuned["advice"]] == ["attention_over_budget", "low_enforcement", "mostly_stated"]
    assert tuned["policy"]["attention_budget"] == 3


@pytest.mark.parametrize("setting", ["min_recurrence=9", "min_recurrence", "nothing=3"])
def test_a_threshold_set_by_hand_is_checked(cli, setting):
    assert cli("audit", "tune", "--set", setting).code == 2


def test_rollup_takes_only_what_is_closed_and_idle_and_keeps_the_figures(cli):
    idle, touched, _ = fixed("held"), fixed("held"), make_issue()
    age(31)
    issues.log(touched, "held", actor="tester")
    before = stats(cli)["funnel"]
    assert cli("audit", "rollup", "--dry-run", "--json").json["archived"] == [idle.pk]
    assert fresh(idle).archived_at is None
    assert [cli("audit", "rollup", "--json").json["archived"] for _ in range(2)] == [[idle.pk], []]
    assert stats(cli)["funnel"] == before


def test_extract_needs_a_rule_that_holds(shop):
    assert shop.cli("audit", "extract", shop.saved().pk).code == 1


def test_extracting_twice_is_one_proposal(shop):
    issue = shop.closed()
    first = shop.cli("audit", "extract", issue.pk, "--json")
    assert "held 0 times" in first.err
    assert shop.ok("audit", "extract", issue.pk)["proposal"] == first.json["proposal"]


@pytest.mark.parametrize("name", ["deps", "../outside"])
def test_extract_refuses_a_taken_or_unsafe_name(shop, name):
    assert shop.cli("audit", "extract", shop.closed().pk, "--name", name).code == 1
    assert Proposal.objects.count() == 1


def test_an_extracted_rule_may_leave_its_first_home(shop):
    shop.ok("apply", "--go", shop.ok("audit", "extract", shop.closed().pk)["proposal"])
    shop.remove_lines()
    assert shop.check().code == 0
