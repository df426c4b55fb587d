import os
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.capture.pipeline import PNPM, finding
from tests.factories import make_issue
from tracker import issues
from tracker.corrections import triage
from tracker.judges.types import Judgement
from tracker.models import Correction, Issue, Message, Skill

pytestmark = pytest.mark.usefixtures("judge")
SOON = timedelta(minutes=5)


def filed_issue(workspace):
    workspace.chat(PNPM)
    workspace.capture()
    return Issue.objects.get()


def close(issue):
    issues.mark_saved(issue, actor="tester")
    issues.record_proof(issue, level="stated", verdict="passed", actor="tester")


def test_an_issue_stands_alone_and_the_counters_are_right(workspace):
    issue = filed_issue(workspace)
    assert issue.what_to_change == f'Trigger: Adding a package\nThe person said: "{PNPM}"\nWanted: Use pnpm.'
    assert (issue.skill.open_issues, issue.skill.last_updated) == (1, timezone.localdate())


def test_one_rule_in_four_wordings_is_one_issue_that_surfaces(workspace, cli):
    judge = workspace.use_judge("model")
    for number, text in enumerate(("pnpm please", "why npm?", "wrong package manager", "uhh... the lock file?")):
        judge.findings[text] = [finding(f"Rule {number}")]
        judge.same.append({"Rule 0", f"Rule {number}"})
        workspace.chat(text)
    assert workspace.outcomes() == ["filed", "repeat", "repeat", "repeat"]
    assert Issue.objects.get().count == 4
    assert cli("surface", "--json").json["candidates"] == [
        {"skill": "deps", "open_issues": 1, "reasons": ["recurring"]}
    ]


def test_a_shared_key_never_merges_opposites(workspace, judge):
    for text in ("use pnpm not npm", "use npm not pnpm"):
        judge.findings[text] = [finding(text, pattern_key="package-manager")]
        workspace.chat(text)
    assert workspace.outcomes() == ["filed", "filed"]


def test_each_kind_of_finding_goes_to_its_place(workspace, judge):
    judge.findings["several things"] = [
        finding("Pin versions", excerpt="pin the versions exactly", certain=False),
        finding("Pin Helm charts", skill=None, excerpt="pin the Helm charts"),
        finding("Be brief", scope="general", excerpt="just be more brief"),
    ]
    workspace.chat("several things")
    found = [(each["outcome"], each["reason"], each["skill"]) for each in workspace.capture()["findings"]]
    assert found == [("review", None, "deps"), ("needs_skill", None, None), ("set_aside", "general", None)]


def test_a_retyped_rule_is_counted_even_if_the_judge_misses_it(workspace):
    issue = filed_issue(workspace)
    workspace.chat("Again: we always use PNPM here, never npm!", skill=None)
    assert workspace.outcomes() == ["repeat"]
    assert Issue.objects.get(pk=issue.pk).count == 2


def test_a_repeat_follows_an_issue_that_was_rerouted(workspace):
    issues.reroute(filed_issue(workspace), Skill.objects.get(pk="changelog"), actor="tester")
    workspace.chat(PNPM)
    assert [(each["outcome"], each["skill"]) for each in workspace.capture()["findings"]] == [("repeat", "changelog")]


def test_a_rule_that_wont_be_fixed_is_counted_and_stays_closed(workspace):
    issues.wont_fix(filed_issue(workspace), actor="tester")
    workspace.chat(PNPM, start=timezone.now() + SOON)
    assert [(each["outcome"], each["reason"]) for each in workspace.capture()["findings"]] == [
        ("set_aside", "rejected")
    ]
    assert (Issue.objects.get().status, Issue.objects.get().count) == ("closed", 2)


@pytest.mark.parametrize(("offset", "outcome", "status"), [(SOON, "reopened", "open"), (-SOON, "repeat", "closed")])
def test_only_words_said_after_the_save_reopen(workspace, offset, outcome, status):
    close(filed_issue(workspace))
    workspace.chat(PNPM, start=timezone.now() + offset)
    assert workspace.outcomes() == [outcome]
    assert Issue.objects.get().status == status


def test_an_issue_filed_by_hand_counts_as_heard_once(workspace, judge):
    workspace.capture()
    make_issue(Skill.objects.get(pk="deps"), "Prefer pnpm", base_count=1)
    judge.same.append({"Prefer pnpm", "Use pnpm"})
    workspace.chat(PNPM)
    assert workspace.capture()["findings"][0]["count"] == 2


@pytest.mark.parametrize(("age", "likely_fixed"), [(timedelta(days=2), False), (timedelta(0), True)])
def test_a_rule_written_after_the_conversation_is_likely_fixed(workspace, judge, age, likely_fixed):
    path = workspace.skills / "deps" / "SKILL.md"
    path.write_text(path.read_text() + "\nInstall with pnpm.\n")
    os.utime(path, ((timezone.now() - age).timestamp(),) * 2)
    judge.findings[PNPM] = [finding(gap="ignored", written_rule="Install with pnpm.")]
    issue = filed_issue(workspace)
    assert issue.likely_fixed is likely_fixed
    assert "Already in the skill: Install with pnpm." in issue.what_to_change


def test_a_failed_model_leaves_messages_pending_and_the_next_run_resumes(workspace):
    judge = workspace.use_judge("model")
    judge.answers, judge.failed, judge.problems = 1, True, ["The model is down."]
    workspace.chat(PNPM, "thanks")
    assert workspace.capture(code=1)["pending"] == 2
    judge.answers, judge.failed, judge.problems = None, False, []
    assert workspace.outcomes() == ["filed"]
    assert judge.seen == ["thanks", PNPM, "add lodash"]


def test_a_verdict_is_kept_when_only_the_comparison_fails(workspace):
    judge = workspace.use_judge("model")
    judge.can_match = False
    workspace.chat(PNPM, PNPM)
    assert workspace.capture()["pending"] == 2
    judge.can_match = True
    assert workspace.outcomes() == ["filed", "repeat"]
    assert len(judge.seen) == 3


def test_a_model_rewords_what_the_local_judge_filed(workspace):
    issue = filed_issue(workspace)
    workspace.use_judge("model").findings[PNPM] = [finding("Install packages with pnpm")]
    workspace.capture()
    assert list(Issue.objects.values_list("pk", "title", "count")) == [(issue.pk, "Install packages with pnpm", 1)]
    assert set(Message.objects.values_list("judge", flat=True)) == {"model"}


def test_a_model_withdraws_a_false_alarm_and_keeps_the_quote(workspace):
    filed_issue(workspace)
    workspace.use_judge("model").findings.clear()
    workspace.capture()
    assert (Issue.objects.get().why_closed, Skill.objects.get(pk="deps").open_issues) == ("withdrawn", 0)
    assert list(Correction.objects.values_list("quote", "reason")) == [(PNPM, "rejudged")]


def test_a_model_keeps_what_people_decided(workspace, judge):
    judge.findings["pin it to one version"] = [finding("Pin versions", certain=False)]
    workspace.chat(PNPM, "pin it to one version")
    workspace.capture()
    triage.reject(triage.inbox()[0], actor="tester")
    issues.edit(Issue.objects.get(), actor="tester", title="My own title")
    model = workspace.use_judge("model")
    model.findings = {"pin it to one version": [finding("Pin versions")]}
    workspace.capture()
    assert list(Issue.objects.values_list("title", "status")) == [("My own title", "open")]
    assert "pin it to one version" not in model.seen


def test_a_second_rule_that_a_model_finds_gets_its_own_issue(workspace):
    filed_issue(workspace)
    model = workspace.use_judge("model")
    model.findings[PNPM] = [
        finding("Install with pnpm", excerpt="always use pnpm"),
        finding("Delete the npm lock file"),
    ]
    model.same += [{"Use pnpm", "Install with pnpm"}, {"Use pnpm", "Delete the npm lock file"}]
    workspace.capture()
    titles = Issue.objects.filter(status="open").order_by("pk").values_list("title", flat=True)
    assert list(titles) == ["Install with pnpm", "Delete the npm lock file"]


def test_a_discarded_answer_withdraws_nothing(workspace):
    filed_issue(workspace)
    workspace.use_judge("model").judge = lambda cases: enumerate(Judgement(0.9, discarded=1) for _ in cases)
    workspace.capture()
    assert (Issue.objects.get().status, Correction.objects.get().state) == ("open", "filed")


def test_rejudged_repeats_are_not_reported_as_new_issues(workspace):
    workspace.chat(PNPM)
    filed_issue(workspace)
    workspace.use_judge("model")
    assert workspace.outcomes() == ["filed", "repeat"]


@pytest.mark.parametrize("earlier", [{"certain": False}, {"skill": None}])
def test_the_same_words_that_were_waiting_count_once_the_rule_is_filed(workspace, judge, earlier):
    judge.findings[PNPM] = [finding(**earlier)]
    workspace.chat(PNPM)
    workspace.capture()
    judge.findings[PNPM] = [finding()]
    assert filed_issue(workspace).count == 2


def test_a_rule_broken_in_the_tool_log_is_said(workspace):
    issue = filed_issue(workspace)
    issues.edit(issue, actor="tester", watch_match="npm install")
    close(issue)
    workspace.chat(start=timezone.now() + SOON).bash("npm install left-pad")
    assert f"Issue {issue.pk} reopened" in workspace.capture()["warnings"][0]
