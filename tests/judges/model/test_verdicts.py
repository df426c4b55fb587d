import pytest

from tests.judges.model.replies import answer, claim, finding_line, judging, listed
from tests.llm.fakes import FakeModel
from tracker.judges.model import ModelJudge
from tracker.judges.types import Case, Recovery, SkillCard

DEPS = SkillCard("deps", "Installing packages", "# Deps\n\n- Install with pnpm, never npm.\n- Pin versions.\n")
MEMORY = SkillCard("CLAUDE.md@shop", "", "Be brief in summaries.\n", kind="memory")
TEXT = "No, we always use pnpm here. And don’t pad the summary!"


def verdict_of(given, *, written="nothing like it", text=TEXT, **case):
    model = FakeModel(judge=judging(lambda message: given), written=finding_line(written))
    [(_, verdict)] = ModelJudge(model).judge([Case(text, skills=(DEPS, MEMORY), **case)])
    return verdict


def test_a_finding_carries_the_models_wording():
    given = claim("always use pnpm", title="Use pnpm.", skill="deps", key="Deps.Use-pnpm", priority="high")
    [finding] = verdict_of(answer(given)).findings
    assert (finding.title, finding.skill, finding.pattern_key) == ("Use pnpm", "deps", "deps.use_pnpm")
    assert (finding.priority, finding.gap, finding.certain) == ("high", "missing", True)


def test_one_message_can_hold_two_rules_and_a_general_one_gets_no_skill():
    rules = claim("use pnpm", skill="deps"), claim("don't pad the summary", scope="general", skill="deps")
    findings = verdict_of(answer(*rules)).findings
    assert [(finding.scope, finding.skill) for finding in findings] == [("skill", "deps"), ("general", None)]


def test_an_uncovered_rule_gets_a_safe_name_for_a_new_skill():
    [finding] = verdict_of(answer(claim("use pnpm", new_skill="../Node Packages"))).findings
    assert (finding.skill, finding.suggested_name) == (None, "node-packages")


def test_a_judgement_call_waits_for_review():
    assert not verdict_of(answer(claim("use pnpm"), score=0.52)).findings[0].certain


@pytest.mark.parametrize("bad", [claim("use yarn"), claim(""), claim("pnpm … No"), claim("use pnpm", skill="made-up")])
def test_an_invented_quote_or_skill_is_discarded_and_counted(bad):
    verdict = verdict_of(answer(bad))
    assert (verdict.findings, verdict.discarded) == ([], 1)


def test_a_message_with_no_finding_still_has_a_score_and_a_route():
    verdict = verdict_of(answer(kind="once", score=30, skill="deps"))
    assert (verdict.score, verdict.one_off, verdict.skill, verdict.findings) == (0.3, True, "deps", [])


@pytest.mark.parametrize("given", [answer(), answer(claim("not said", skill="made-up"))])
def test_a_stated_rule_is_never_dropped(given):
    [finding] = verdict_of(given, stated=True).findings
    assert (finding.certain, finding.skill) == (True, None)


@pytest.mark.parametrize(("loaded", "gap"), [(("deps",), "ignored"), ((), "not_fired")])
def test_a_written_rule_is_quoted_and_always_filed(loaded, gap):
    given = answer(claim("use pnpm", skill="deps"), score=0.52)
    [finding] = verdict_of(given, written="pnpm", loaded=loaded).findings
    assert (finding.gap, finding.written_rule, finding.certain) == (gap, "- Install with pnpm, never npm.", True)


def test_a_general_habit_that_the_memory_file_states_is_filed_there():
    [finding] = verdict_of(answer(claim("pad the summary", scope="general")), written="Be brief").findings
    assert (finding.skill, finding.scope, finding.gap) == ("CLAUDE.md@shop", "project", "ignored")


def test_a_line_that_does_not_exist_is_not_quoted():
    judge = judging(lambda message: answer(claim("use pnpm", skill="deps")))
    model = FakeModel(judge=judge, written={"rules": [{"id": 1, "line": 99}]})
    [(_, verdict)] = ModelJudge(model).judge([Case(TEXT, skills=(DEPS,))])
    assert (verdict.findings[0].gap, verdict.findings[0].written_rule) == ("missing", "")


def test_only_the_nearest_lines_of_a_long_skill_are_sent():
    body = "\n".join(f"Step {number}: tidy shelf {number}." for number in range(500)) + "\nInstall with pnpm."
    judge = judging(lambda message: answer(claim("use pnpm", skill="deps")))
    model = FakeModel(judge=judge, written=finding_line("pnpm"))
    list(ModelJudge(model).judge([Case(TEXT, skills=(SkillCard("deps", "Packages", body),))]))
    assert listed(model.asked("written")[0], "FILES") == [{"file": "deps", "lines": {"1": "Install with pnpm."}}]


def test_a_recovery_is_a_reality_finding_for_review_and_needs_a_cause():
    case = {"text": "", "kind": "recovery", "recovery": Recovery("npm i", "EUNSUPPORTEDPROTOCOL", "pnpm i")}
    [finding] = verdict_of(answer(claim("", cause="npm lacks workspace:")), **case).findings
    assert (finding.kind, finding.certain, finding.cause) == ("reality", False, "npm lacks workspace:")
    assert verdict_of(answer(claim("")), **case).findings == []
