import pytest

from tests.capture.pipeline import finding
from tests.factories import make_correction, make_issue, make_skill
from tracker.corrections import triage
from tracker.lib.errors import Refusal
from tracker.models import Correction, Issue

pytestmark = pytest.mark.django_db
VAGUE = "hm, is that version pinned?"


@pytest.fixture
def waiting(workspace, judge):
    judge.findings[VAGUE] = [finding("Pin versions", certain=False)]
    workspace.chat(VAGUE)
    workspace.capture()
    return triage.inbox()[0]


def test_the_inbox_is_capped_and_the_overflow_can_move_up():
    worst, *_ = [make_correction(rank=number / 100) for number in range(20)]
    assert len(triage.inbox()) == 15
    triage.move_up(worst)
    assert triage.inbox()[0] == worst


def test_an_acceptance_is_remembered_with_its_title_and_skill(workspace, waiting):
    triage.accept(waiting, actor="tester", title="Pin exact versions", skill=make_skill("changelog"))
    workspace.chat(VAGUE)
    found = workspace.capture()["findings"][0]
    assert (found["outcome"], found["skill"], found["title"]) == ("repeat", "changelog", "Pin exact versions")


def test_a_rejection_is_remembered(workspace, waiting):
    triage.reject(waiting, actor="tester")
    workspace.chat(VAGUE)
    assert [each["reason"] for each in workspace.capture()["findings"]] == ["rejected"]


def test_a_rule_is_accepted_with_its_twin():
    first, _ = (make_correction(skill=make_skill(), rule_key="use pnpm") for _ in range(2))
    assert triage.accept(first, actor="tester").issue.count == 2
    assert not triage.waiting().exists()


def test_a_clear_rule_that_is_heard_again_waits_no_longer(workspace, judge):
    clear = "pin every dependency to an exact version"
    judge.findings[clear] = [finding("Pin versions", certain=False)]
    workspace.chat(clear)
    workspace.capture()
    assert not Issue.objects.exists()
    workspace.chat(clear)
    workspace.capture()
    assert (Issue.objects.get().count, triage.waiting().exists()) == (2, False)


def test_a_second_decision_is_refused(waiting):
    triage.accept(waiting, actor="tester")
    with pytest.raises(Refusal, match="already filed"):
        triage.reject(Correction.objects.get(), actor="other")


def test_undoing_an_acceptance_withdraws_its_issue(waiting):
    triage.restore(triage.accept(waiting, actor="tester"), actor="tester")
    assert (Issue.objects.get().why_closed, list(triage.inbox())) == ("withdrawn", [waiting])
    assert triage.accept(waiting, actor="tester").issue.is_open


def test_same_as_counts_on_that_issue():
    issue = make_issue()
    make_correction(issue)
    assert triage.same_as(make_correction(), issue, actor="tester").issue.count == 2


def test_a_general_habit_can_go_to_a_memory_file_only():
    habit = make_correction(state="set_aside", reason="general")
    with pytest.raises(Refusal, match="memory file"):
        triage.accept(habit, actor="tester", skill=make_skill())
    assert triage.accept(habit, actor="tester", skill=make_skill("CLAUDE.md@me", kind="memory")).issue


def test_a_group_is_filed_as_one_issue():
    group = [make_correction(state="needs_skill", group="g", rule_key=f"k{number}") for number in range(3)]
    alone = make_correction(state="needs_skill", rule_key="other")
    assert [len(each) for each in triage.needs_skill_groups()] == [3, 1]
    assert [issue.count for issue in triage.file_on([*group, alone], make_skill(), actor="tester")] == [3, 1]
