import shutil

import pytest

from tracker.judges.local import LocalJudge
from tracker.judges.types import Case, Recovery, SkillCard
from tracker.wording import weights

DEPLOY = SkillCard(
    "deploy", "Deploy the service to production.", "Build the image, roll it out, watch the health check."
)
CHANGELOG = SkillCard("changelog", "Write changelog entries for a release.", "Add one line for each merged change.")
PDF_FORMS = SkillCard("pdf-forms", "Fill in PDF forms.", "List the fields, fill them and save a copy.")


def verdict(text, decisions=(), **context):
    [(_, only)] = LocalJudge(decisions, route_all=True).judge([Case(text, **context)])
    return only


@pytest.mark.parametrize(
    "text",
    [
        "no, we always use pnpm here",
        "no, changelog entries go newest first",
        "no, always pin Helm chart versions",
        "never put credentials in the compose file",
    ],
)
def test_a_rule_that_is_said_to_last_is_certain(text):
    assert verdict(text, prev_assistant="Done.").findings[0].certain


def test_any_other_clear_rule_waits_for_review():
    assert not verdict("don't use caret ranges for dependencies", prev_assistant="Done.").findings[0].certain


def test_a_subagent_gets_no_rule_for_having_been_used():
    helper = SkillCard("builder", "Builds features.", "Write the code, commit it and open a pull request.", "subagent")
    context = {"prev_assistant": "The builder has built the feature and made a commit.", "prev_user": "build it"}
    assert (
        verdict("never amend a commit", skills=(helper, DEPLOY), loaded=("builder", "deploy"), **context).skill is None
    )


@pytest.mark.parametrize(
    "text", ["Perfect! Now add the export button", "Stop the dev server", "No rush, take your time", "", "👍"]
)
def test_praise_and_next_steps_hold_no_finding(text):
    assert verdict(text, prev_assistant="Done.").findings == []


@pytest.mark.parametrize("reply", ["", "Done."])
def test_a_plain_request_is_never_filed_unseen(reply):
    findings = verdict("mention the new coupons in the release notes", prev_assistant=reply).findings
    assert not any(finding.certain for finding in findings)


def test_pushback_on_this_work_alone_is_a_one_off():
    judged = verdict("no, that still shows the wrong total", prev_assistant="Fixed.")
    assert judged.one_off and not judged.findings


def test_a_habit_for_any_work_is_general_and_lands_on_no_skill():
    [finding] = verdict("stop apologising and keep your replies short", skills=(DEPLOY,), loaded=("deploy",)).findings
    assert (finding.scope, finding.skill) == ("general", None)


@pytest.mark.parametrize("text", ["blue", "いや、そっちじゃなくて"])
def test_a_stated_correction_is_always_certain(text):
    judged = verdict(text, stated=True)
    assert (judged.score, judged.findings[0].certain, judged.unreadable) == (1, True, False)


@pytest.mark.parametrize("text", ["いや、そっちじゃなくて", "Nein, benutze pnpm statt npm", "нет, используй pnpm"])
def test_another_language_is_counted_and_never_filed_unseen(text):
    judged = verdict(text)
    assert judged.unreadable and not any(finding.certain for finding in judged.findings)


def test_a_rule_in_another_language_still_reaches_review():
    assert verdict("今後はマージ前に必ずレビューを依頼してください").findings
    assert not verdict("検索機能を追加してください").findings


def test_a_score_does_not_depend_on_the_other_messages():
    cases = [Case(f"please look at ticket {number}") for number in range(12)] + [Case("use tabs in makefiles")]
    assert dict(LocalJudge().judge(cases))[12].score == verdict("use tabs in makefiles").score


def test_decisions_move_similar_messages_and_leave_the_rest(either_way):
    text = "can you attach the benchmark numbers to the ticket"
    earlier = "attach the benchmark numbers to the ticket too"
    usual = verdict(text).score
    assert verdict(text, [(earlier, False)]).score < usual < verdict(text, [(earlier, True)]).score
    assert verdict(text, [("the logo is blurry", False)]).score == usual


def test_rejecting_a_rule_does_not_lower_its_opposite():
    assert verdict("use npm not pnpm", [("use pnpm not npm", False)]).score == verdict("use npm not pnpm").score


def test_a_recovery_is_routed_like_any_correction():
    recovery = Recovery("deploy --env production", "unknown option --env", "deploy --target production")
    text = f"Failed: {recovery.failed}\nWorked: {recovery.worked}"
    context = {"prev_user": "deploy the service", "skills": (DEPLOY, CHANGELOG), "loaded": ("deploy",)}
    assert verdict(text, kind="recovery", recovery=recovery, **context).findings[0].skill == "deploy"


def test_a_recovery_is_judged_as_a_reality_correction():
    recovery = Recovery("python build.py", "bash: python: command not found", "python3 build.py")
    assert verdict("", kind="recovery", recovery=recovery).findings[0].kind == "reality"


@pytest.mark.parametrize("loaded", [(), ("deploy", "changelog"), ("changelog", "deploy")])
def test_the_skill_that_covers_the_rule_wins_whatever_was_loaded(either_way, loaded):
    judged = verdict("no, changelog entries go newest first", skills=(DEPLOY, CHANGELOG), loaded=loaded)
    assert judged.skill == judged.findings[0].skill == "changelog"


@pytest.mark.parametrize("loaded", [(), ("pdf-forms",)])
@pytest.mark.parametrize("text", ["no, always pin Helm chart versions", "no, we always use pnpm here"])
def test_an_uncovered_rule_is_not_forced_on_the_only_skill(either_way, loaded, text):
    assert verdict(text, skills=(PDF_FORMS,), loaded=loaded, prev_assistant="Done.").skill is None


def test_of_two_equal_skills_the_last_loaded_wins(either_way):
    twins = tuple(SkillCard(f"changelog@{scope}", CHANGELOG.description, CHANGELOG.body) for scope in "ab")
    for loaded in (("changelog@a", "changelog@b"), ("changelog@b", "changelog@a")):
        assert verdict("changelog entries go newest first", skills=twins, loaded=loaded).skill == loaded[-1]


def test_the_right_skill_is_found_among_hundreds(either_way):
    others = tuple(SkillCard(f"tool-{n}", f"Operate machine {n}.") for n in range(200))
    assert verdict("never deploy on a friday", skills=(*others, DEPLOY)).skill == "deploy"


def test_a_memory_file_is_never_a_target():
    memory = SkillCard("CLAUDE.md@shop", "Changelog entries", "Changelog entries go newest first.", kind="memory")
    assert verdict("no, changelog entries go newest first", skills=(memory,)).skill is None


def test_a_damaged_encoder_is_said_and_words_carry_on(tmp_path):
    for path in weights.SHIPPED.glob("*.gz"):
        shutil.copy(path, tmp_path)
    judge = LocalJudge(fitted=tmp_path)
    [(_, judged)] = judge.judge([Case("no, we always use pnpm here")])
    assert judged.findings and "words alone" in judge.problems[0]


def test_the_shipped_weights_stay_within_25_mb():
    assert sum(path.stat().st_size for path in weights.SHIPPED.iterdir()) <= 25_000_000
