import pytest

from tests.judges.model.replies import listed
from tests.llm.fakes import FakeModel
from tracker.judges.model import ModelJudge
from tracker.judges.types import Match, Rule
from tracker.llm import ModelError

PNPM = Rule("Use pnpm, not npm", "use pnpm not npm", "deps.manager")
TESTS = Rule("Run the tests before pushing", "uh, tests?")


def replying(**answers):
    def reply(request):
        blank = {"same": 0, "conflicts": 0, "likely": 0}
        return {"rules": [{"id": rule["id"], **blank, **answers} for rule in listed(request, "NEW")]}

    return FakeModel(match=reply)


@pytest.mark.parametrize(
    "repeat", [Rule("Install through pnpm", "pnpm!", "deps.manager"), Rule("use pnpm not npm, please", "again")]
)
def test_an_equal_key_or_wording_needs_no_call(repeat):
    assert ModelJudge(FakeModel()).match([repeat], [TESTS, PNPM]) == [Match(same=1)]


def test_the_first_rule_needs_no_call():
    assert ModelJudge(FakeModel()).match([PNPM, PNPM], []) == [Match(), Match(same=0)]


def test_the_model_finds_a_rewording():
    assert ModelJudge(replying(same=2)).match([Rule("Push only tested code", "")], [PNPM, TESTS]) == [Match(same=1)]


def test_two_rules_from_one_message_do_not_merge_on_their_quote():
    rules = [Rule("Use pnpm", "pnpm, and pin it"), Rule("Pin versions", "pnpm, and pin it")]
    assert ModelJudge(replying()).match(rules, []) == [Match(), Match()]


def test_opposites_with_one_key_are_flagged_and_not_merged():
    opposite = Rule("Use npm, not pnpm", "use npm not pnpm", PNPM.pattern_key)
    assert ModelJudge(replying(conflicts=1)).match([opposite], [PNPM]) == [Match(conflicts=0)]


@pytest.mark.parametrize(
    ("known", "new"),
    [("Wrap lines at 80 columns", "Keep code within 100 characters"), ("Use pnpm, not npm", "Use npm, not pnpm")],
)
def test_other_numbers_and_mirror_images_never_merge_whatever_the_model_says(known, new):
    assert ModelJudge(replying(same=1)).match([Rule(new, "")], [Rule(known, "")]) == [Match(likely=0)]


@pytest.mark.parametrize("number", [2, 3, -1])
def test_an_id_that_is_not_an_earlier_rule_is_ignored(number):
    assert ModelJudge(replying(same=number)).match([TESTS], [PNPM]) == [Match()]


def test_many_known_rules_are_shortlisted():
    known = [*(Rule(f"Polish widget{number}", "") for number in range(900)), TESTS]
    model = replying(same=1)
    assert ModelJudge(model).match([Rule("Push only after testing", "")], known) == [Match(same=900)]
    assert len(listed(model.requests[0], "KNOWN")) == 1


@pytest.mark.parametrize("failure", [ModelError("exited 1"), "prose"])
def test_a_failure_leaves_the_rules_for_later_and_says_so(failure):
    judge = ModelJudge(FakeModel(match=failure))
    assert judge.match([TESTS], [PNPM]) is None
    assert judge.failed
