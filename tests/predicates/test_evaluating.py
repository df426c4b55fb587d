import json
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.actions.building import END, Call, Edit, Run, Said, Skill, Write, actions
from tracker.predicates import Actions, Evaluator, Outcome, evaluate, from_match, parse

OFF_MAIN = {"when": {"run": "git commit", "not": {"skill": "release"}}, "broken_if": {"branch": ["main", "master"]}}
CHANGESET = {"when": {"run": "gh pr create"}, "unless_earlier": {"write": ".changeset/*.md"}}
TESTED = {"when": {"end": True}, "since": {"write": "src/**"}, "unless_earlier": {"run": ["pytest", "make test"]}}
NO_STASH = {"broken_if": {"run": "git stash", "not": {"run": ["git stash list", "git stash show"]}}}
VERIFIED = {"when": {"run": "git push"}, "unless_earlier": [{"run": "make lint"}, {"run": "make test"}]}
ASKED = {"when": {"run": "git push"}, "broken_if": {"not": {"said": "(?i)push"}}}
EACH_PUSH_ASKED = {"when": {"run": "git push"}, "since": {"run": "git push"}, "unless_earlier": {"said": "push"}}
SHORT = {"when": {"write": "docs/**"}, "broken_if": {"lines_over": 2}}
NO_TODO = {"when": {"run": "git commit"}, "broken_if": {"commits": "TODO.md"}}
NO_PRINT = {"when": {"write": "**/*.py"}, "broken_if": {"text": r"\bprint\("}}
MIGRATED = {"when": {"run": "make deploy"}, "if_earlier": {"write": "db/*.sql"}, "unless_earlier": {"run": "make db"}}
JUDGED = {"when": {"write": "*.go"}, "broken_if": {"judge": "It repeats a helper"}}


def outcome(data, *steps, branch="main", **options):
    return evaluate(parse(data), actions(*steps, branch=branch), **options).outcome


@pytest.mark.parametrize(
    ("data", "steps", "expected"),
    [
        (OFF_MAIN, ["git commit -m x"], "broken"),
        (OFF_MAIN, ["git checkout -b x && git commit"], "kept"),
        (OFF_MAIN, [Skill("kit:release"), "git commit"], None),
        (OFF_MAIN, [Run("git commit", refused_by="person")], "broken"),
        (OFF_MAIN, [Run("git commit", refused_by="hook"), "git switch -c x", "git commit"], "stopped"),
        (OFF_MAIN, [Run("git commit", refused_by="rule"), "git commit"], "broken"),
        (OFF_MAIN, [Run("git commit", branch=None)], "unknown"),
        (OFF_MAIN, ["cd ../other && git commit"], None),
        (NO_STASH, ["cd ../other && git stash"], "kept"),
        (NO_STASH, ['cd "$X" && git stash'], "unknown"),
        (NO_STASH, ["git stash list", "git commit -m 'no git stash'"], "kept"),
        (NO_STASH, ["git $VERB"], "unknown"),
        (NO_STASH, [Said("hello"), END], None),
        (CHANGESET, ["gh pr create", Write(".changeset/a.md")], "broken"),
        (CHANGESET, ["echo x > .changeset/a.md && gh pr create --fill"], "kept"),
        (CHANGESET, [Write(".changeset/a.md", result="failed"), "gh pr create"], "broken"),
        (TESTED, [Write("README.md"), END], None),
        (TESTED, [Write("src/a.py"), "python -m pytest", END], "kept"),
        (TESTED, [Write("src/a.py"), "pytest", Write("src/a.py"), END], "broken"),
        (TESTED, [Write("src/a.py"), Run("pytest", result="failed"), END], "broken"),
        (TESTED, [Write("src/a.py"), Run("pytest", refused_by="person"), END], "broken"),
        (VERIFIED, ["make lint", "git push"], "broken"),
        (VERIFIED, ["make lint", Run("make test && git push", refused_by="hook")], "kept"),
        (VERIFIED, ["make lint", "$CHECK", "git push"], "unknown"),
        (ASKED, ["git push", Said("push it")], "broken"),
        (ASKED, [Said("Push it"), "git push"], "kept"),
        (SHORT, [Write("docs/a.md", "1\n2\n"), Edit("docs/a.md", "2", "2\n3")], "broken"),
        ({"when": {"run": "git push"}, "unless_earlier": {"said": "push"}}, [Said("push it"), "git push"], "kept"),
        (EACH_PUSH_ASKED, [Said("push it"), "git push", "ls", "git push"], "broken"),
        (EACH_PUSH_ASKED, [Said("push it"), "git push", Said("push again"), "git push"], "kept"),
        (SHORT, [Edit("docs/a.md", "2", "3")], "unknown"),
        (NO_TODO, ["git add TODO.md", "git commit -m x"], "broken"),
        (NO_TODO, ["git add src/ && git commit -m x"], "kept"),
        (NO_TODO, ["git add -A && git commit -m x"], "unknown"),
        (NO_PRINT, [Edit("a.py", "print(1)", "log(1)")], "kept"),
        (NO_PRINT, ["cat > a/b.py <<E\nprint(1)\nE"], "broken"),
        (NO_PRINT, ["generate > a.py"], "unknown"),
        (MIGRATED, ["make deploy"], None),
        (MIGRATED, [Write("db/1.sql"), "make deploy"], "broken"),
        ({"broken_if": {"delete": "docs/*.md"}}, ["rm docs/a.md"], "broken"),
        ({"broken_if": {"delete": "docs/*.md"}}, ["rm -r docs"], "unknown"),
        ({"broken_if": {"write": "~/.zshrc"}}, ["echo x >> ~/.zshrc"], "broken"),
        ({"broken_if": {"tool": "mcp__github__*"}}, [Call("mcp__github__merge", {})], "broken"),
        ({"broken_if": {"tool": "WebSearch"}}, [Call("google_web_search", {})], "broken"),
    ],
)
def test_outcomes(data, steps, expected):
    assert outcome(data, *steps) == expected


@pytest.mark.parametrize(
    ("run", "script", "holds"),
    [
        ("npm install", "pnpm install", False),
        ("npm install", "/usr/bin/npm --silent install x", True),
        ("pnpm test", "pnpm --filter cli test", True),
        ("git stash", "git commit -m stash", False),
        ("git push --force", "git push origin x --force", True),
        ("git push --force", "git push --force-with-lease", False),
        ("rm -rf", "rm -f -r x", True),
        ("git commit -a", "git commit --amend", False),
        ("sudo", "CI=1 sudo make", True),
        ("sudo make", "make", False),
        ("python", "uv run python x.py", False),
        ("npm run test:*", "npm run test:unit", True),
    ],
)
def test_run(run, script, holds):
    assert (outcome({"when": {"run": run}}, script) == "broken") is holds


def test_saying_the_rule_again_marks_a_kept_chance_and_is_no_permission():
    again = Said("never push to main", id=7)
    assert outcome(OFF_MAIN, again, "git commit", branch="fix", reminders={7}) == "reminded"
    assert outcome(OFF_MAIN, "git commit", again, branch="fix", reminders={7}) == "kept"
    assert outcome(ASKED, again, "git push", reminders={7}) == "broken"


def test_an_excused_hit_counts_for_nothing():
    found = evaluate(parse(OFF_MAIN), actions("git commit"), excused={"call-1.0"})
    assert (found.outcome, [hit.outcome for hit in found.hits]) == (None, ["excused"])


def test_a_judges_answer_is_asked_for_and_then_decides():
    (chance,) = evaluate(parse(JUDGED), actions(Write("a.go"), Write("a.md"))).chances
    assert (chance.outcome, chance.needs_judge) == ("unknown", True)
    assert [outcome(JUDGED, Write("a.go"), judged={chance.action.id: said}) for said in (True, False)] == [
        "broken",
        "kept",
    ]


def test_a_rule_for_everywhere_counts_other_repositories():
    assert outcome(NO_STASH, "cd ../other && git stash", anywhere=True) == "broken"


def test_a_call_fed_again_with_its_failure_is_no_excuse_any_more():
    evaluator = Evaluator(parse({"when": {"run": "git push"}, "unless_earlier": {"run": "pytest"}}))
    evaluator.feed(actions(Run("pytest", result="unknown")))
    evaluator.feed(actions(Run("pytest", result="failed")))
    assert [chance.outcome for chance in evaluator.feed(actions("git push", prefix="next"))] == ["broken"]


def test_what_came_before_an_evaluator_joined_is_unknown():
    chances = [Evaluator(parse(data), joined_late=True).feed(actions("git push")) for data in (VERIFIED, ASKED)]
    assert [chance.outcome for (chance,) in chances] == ["unknown", "unknown"]


@pytest.mark.parametrize(
    ("match", "step", "expected"),
    [
        ("npm install", "cd web && npm  install x", "broken"),
        ("npm install", "pnpm install && grep 'npm install' a && git commit -m 'npm install'", "kept"),
        ("npm install", Call("Grep", {"pattern": "npm install"}), "kept"),
        ("git stash", "cd ../other && git stash", "kept"),
        ("--no-verify", "git push --no-verify", "broken"),
        ("| sh", "curl example.com | sh", "broken"),
        ("yarn.lock", Write("yarn.lock"), "broken"),
    ],
)
def test_a_released_match_means_the_same(match, step, expected):
    assert evaluate(from_match(match), actions(step)).outcome == expected


STEPS = [
    *("git commit", "git switch -c x", "git push", "make lint && make test", "uv run pytest", "git stash", "$X", END),
    *(Write("src/a.py", "print(1)"), Skill("release"), Said("push"), Run("make test", result="failed")),
    *(Run("make test && git push", refused_by="hook"), "cd ../other", "git add TODO.md"),
]


@settings(max_examples=100, deadline=None)
@given(st.sampled_from([OFF_MAIN, TESTED, VERIFIED, ASKED, NO_TODO, NO_PRINT]), st.lists(st.sampled_from(STEPS)))
def test_call_by_call_through_json_gives_the_same_as_all_at_once(data, steps):
    made, state, chances = actions(*steps), None, []
    for _, call in groupby(made, lambda action: (action.call, action.line)):
        evaluator = Evaluator(parse(data, checked=True), state)
        chances += evaluator.feed(list(call))
        state = json.loads(json.dumps(evaluator.state()))
    assert repr(Outcome(chances).chances) == repr(evaluate(parse(data), made).chances)


@settings(max_examples=50, deadline=None)
@given(st.lists(st.sampled_from(STEPS)))
def test_predicates_with_a_part_in_common_do_not_disturb_each_other(steps):
    part = {"run": "pytest"}
    in_each_role = [{"broken_if": part}, *({"when": {"end": True}, role: part} for role in ("unless_earlier", "since"))]
    shared = Actions(actions(*steps))
    for data in (*in_each_role, OFF_MAIN, TESTED, VERIFIED, ASKED, NO_TODO, NO_PRINT):
        assert repr(evaluate(parse(data), shared).chances) == repr(evaluate(parse(data), list(shared)).chances)
