import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.judges.titles import draft_finding
from tracker.judges.types import Case
from tracker.wording import conflicts, rule_key, words


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("use pnpm, not npm", "No, use PNPM not npm!"),
        ("use pnpm, not npm", "no use pnpm not npm"),
        ("use pnpm, not npm", "I told you: use pnpm, not npm. Again."),
        ("use pnpm, not npm", "remember: please use `pnpm`, not `npm`"),
        ("use pnpm, not npm", "use pnpm - not npm, remember?"),
        ("use pnpm, not npm", "use pnpm, not npm, like I said. thanks"),
        ("we always use pnpm", "remember, we always use pnpm"),
        ("we always use pnpm", "we always, remember, use pnpm"),
        ("changelog entries go newest first", "no, changelog entries go newest first"),
        ("don't commit to main", "Do not commit to main"),
        ("don’t commit to main", "dont commit to main"),
        ("run the linter first", "Remember to run the linter first"),
        ("no emojis", "no, no emojis please"),
        ("используй pnpm", "Нет, используй pnpm!"),
        ("提交前先跑测试", "不对，提交前先跑测试。"),
        ("use 2 spaces", "ｕｓｅ ２ spaces"),
    ],
)
def test_retypings_share_a_key(first, second):
    assert rule_key(first) == rule_key(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("use pnpm not npm", "use npm not pnpm"),
        ("no emojis", "emojis"),
        ("no merge commits", "merge commits"),
        ("no use of globals", "use of globals"),
        ("stop committing", "committing"),
        ("always squash", "never squash"),
        ("indent by 2", "indent by 4"),
        ("use 1.5 spacing", "use 15 spacing"),
        ("offset by -1", "offset by 1"),
        ("write it in C++", "write it in C#"),
        ("write it in C++", "write it in C"),
        ("keep it < 80", "keep it > 80"),
        ("use == here", "use != here"),
        ("use == here", "use === here"),
        ("use ' not \"", "use \" not '"),
        ("use git branch -d", "use git branch -D"),
        ("name it a_b not a-b", "name it a-b not a_b"),
        ("prices in $", "prices in €"),
        ("mark it ✅", "mark it ❌"),
        ("ignore .env", "ignore env"),
        ("提交前先跑测试", "提交前先格式化"),
        ("काम करो", "कम करो"),
        ("no", "please"),
    ],
)
def test_different_rules_never_share_a_key(first, second):
    assert rule_key(first) != rule_key(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("use pnpm not npm", "use npm not pnpm"),
        ("no, use pnpm, not npm", "always use npm"),
        ("use pnpm instead of npm for installs", "no, use npm rather than pnpm"),
        ("always use pnpm", "always use yarn"),
        ("always squash commits", "never squash commits"),
        ("add a summary at the end", "don't add a summary at the end"),
        ("changelog entries go newest first", "changelog entries go oldest first"),
        ("wrap at 80 columns", "wrap at 100 columns"),
        ("never exceed 3 retries", "never exceed 5 retries"),
        ("keep coverage > 80", "keep coverage < 80"),
        ("lint before tests", "tests before lint"),
        ("используй pnpm, не npm", "используй npm, не pnpm"),
        ("用 pnpm，不要用 npm", "用 npm，不要用 pnpm"),
    ],
)
def test_opposites_conflict(first, second):
    assert conflicts(first, second)
    assert conflicts(second, first)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("use pnpm not npm", "don't use npm"),
        ("use pnpm not npm", "no, we always use pnpm here"),
        ("never push to main", "push to a branch, not main"),
        ("don't push without asking", "ask before you push"),
        ("don't forget the changelog", "update the changelog"),
        ("why did you use npm", "never use npm"),
        ("you didn't run the tests", "run the tests"),
        ("never commit secrets", "commit after each step"),
        ("use 2 spaces in yaml", "use 4 spaces in python"),
        ("stop using npm use pnpm", "use pnpm"),
        ("always pin versions", "label the axes"),
    ],
)
def test_rules_that_can_both_hold_do_not_conflict(first, second):
    assert not conflicts(first, second)
    assert not conflicts(second, first)


def test_words_reads_any_script():
    assert words("Don't use C++ 3.12, используй 测试用例") == [
        "dont",
        "use",
        "c++",
        "3.12",
        "используй",
        "测试",
        "试用",
        "用例",
    ]


@settings(max_examples=60)
@given(st.text(max_size=60))
def test_any_text_gets_a_key_and_a_title_and_agrees_with_itself(text):
    assert len(rule_key(text)) == 40
    assert draft_finding(Case(text)).title
    assert not conflicts(text, text)


@given(st.text(st.characters(codec="ascii")))
def test_ascii_text_splits_as_it_does_beside_any_other_script(text):
    assert [*words(text), "é"] == words(f"{text} é")
