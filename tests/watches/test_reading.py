import json

import pytest

from tests.actions.building import END, Write, actions, store
from tests.factories import make_issue
from tests.llm.fakes import FakeModel
from tracker import watches
from tracker.llm import BudgetSpent
from tracker.watches import digest, excerpts

COPIES = {"when": {"write": ["**/*.go"]}, "broken_if": {"judge": ["The new code repeats a helper"]}}


def reader(verdict, line=1, **options):
    def reply(request):
        count = request.prompt.count('"broken_if"')
        return {"rules": [{"rule": n + 1, "reason": "So.", "verdict": verdict, "line": line} for n in range(count)]}

    return FakeModel(read=reply, **options)


@pytest.fixture
def told(story):
    story.fix(COPIES)
    return story.talk(Write("a.go", "func sum() {}"), END)


@pytest.mark.parametrize(
    ("verdict", "line", "counts"),
    [
        ("broken", 1, "1 broken"),
        ("broken", 2, "1 broken"),
        ("kept", 1, "1 kept"),
        ("kept", 99, "1 unknown"),
        ("broken", None, "1 unknown"),
        ("no_chance", None, "no chance"),
    ],
)
def test_a_verdict_needs_an_action_that_exists_and_is_asked_for_once(story, told, verdict, line, counts):
    model = reader(verdict, line)
    for _ in range(2):
        story.capture(told, model=model)
    assert (str(story.record.after), len(model.requests)) == (counts, 1)


def test_one_call_covers_every_rule_and_only_conversations_with_a_chance(story, told):
    other = make_issue(story.issue.skill, "Keep functions short")
    watches.accept(other, {**COPIES, "broken_if": {"judge": "A function is long"}}, actor="ada")
    story.capture(told, story.talk("ls"), model=(model := reader("kept")))
    assert len(model.requests) == 1
    assert "func sum" in model.requests[0].prompt
    assert other.marks.get().outcome == story.issue.marks.get().outcome == "kept"


def test_a_conversation_is_read_again_when_it_has_a_new_chance(story, told):
    story.capture(told, model=reader("kept"))
    store(told, Write("b.go", "func sum() {}"))
    story.capture(told)
    assert story.record.after.unknown == 1
    story.capture(model=reader("broken"))
    assert story.record.after.broken == 1


def test_what_the_budget_leaves_is_read_at_the_next_capture(story, told):
    story.capture(told, model=FakeModel(BudgetSpent("The budget is spent.")))
    assert "not read" in story.lines[0]
    story.capture(model=reader("kept"))
    assert story.record.after.kept == 1


def test_with_no_model_nothing_measures_it(story, told, cli):
    story.capture(told)
    assert "Nothing measures this rule" in cli("watch", story.issue.pk).out
    assert not watches.will_measure(story.issue, COPIES)


@pytest.mark.parametrize("text", ["x" * 5000, 'é"@\\' * 2000])
def test_a_digest_is_at_most_12_kb_and_keeps_the_last_chance(text):
    log = actions(*(step for n in range(400) for step in (Write(f"f{n}.go", text), f"make step{n}")))
    made = digest.digest_of(log, {action.id for action in log if action.kind == "write"})
    assert 9_000 < len(excerpts.laid_out(made.lines).encode()) <= 12_000
    assert "f399.go" in json.dumps(made.lines)
