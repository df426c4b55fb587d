import pytest

from tracker.judges.local import LocalJudge
from tracker.judges.types import Match, Rule
from tracker.wording.grouping import group_similar, similarities

BRANCH = [
    "Work on a branch",
    "Never commit straight to main",
    "Create a feature branch before changing anything",
    "Do not push to master",
    "Branch off first",
]


def match(new, *known):
    [only] = LocalJudge().match([Rule(new, new)], [Rule(text, text) for text in known])
    return only


def test_a_retyped_rule_is_the_same(either_way):
    assert match("Again: use pnpm, not npm!", "label the axes", "use pnpm not npm") == Match(same=1)


def test_a_dropped_comma_is_still_the_same(either_way):
    assert match("no entries go newest first", "no, entries go newest first") == Match(same=0)


def test_a_shared_pattern_key_is_the_same():
    known = [Rule("Use pnpm", "use pnpm", "deps.manager")]
    assert LocalJudge().match([Rule("No npm", "stop running npm", "deps.manager")], known) == [Match(same=0)]


def test_a_reworded_rule_is_only_offered(either_way):
    assert match("helm chart versions have to be pinned", "label the axes", "pin each helm chart") == Match(likely=1)


@pytest.mark.parametrize(("new", "old"), [("use npm not pnpm", "use pnpm not npm"), ("wrap at 80", "wrap at 100")])
def test_opposites_conflict_and_are_not_offered(either_way, new, old):
    assert match(new, "label the axes", old) == Match(conflicts=1)


def test_an_unrelated_rule_matches_nothing(either_way):
    assert match("use british spelling", "pin each helm chart") == Match()


def test_an_old_rule_is_found_among_many(either_way):
    others = [f"label chart {number}" for number in range(200)]
    assert match("helm releases have to be pinned", "pin each helm release", *others).likely == 0


def test_words_with_no_subject_never_merge():
    assert match("no, don't do that", "don't do that").same is None


def test_new_rules_are_compared_with_each_other():
    new = [Rule("Use pnpm", "use pnpm"), Rule("Use pnpm", "please use pnpm")]
    assert [each.same for each in LocalJudge().match(new, [Rule("Label axes", "label the axes")])] == [None, 1]


def test_one_rule_in_many_wordings_forms_one_group(either_way):
    others = ["Delete the branch after merging", "Label the axes", "Never force push to main"]
    assert group_similar(BRANCH + others) == [[0, 1, 2, 3, 4], [5], [6], [7]]


@pytest.mark.parametrize(
    "texts",
    [
        ["Use tabs, not spaces", "Use spaces, not tabs"],
        ["Indent by 2 spaces", "Indent by 4 spaces"],
        ["Every release note needs a date", "Every release note needs a screenshot"],
        ["提交前先跑测试", "图表要有标题"],
    ],
)
def test_different_rules_stay_apart(either_way, texts):
    assert group_similar(texts) == [[0], [1]]


def test_no_texts_make_no_groups():
    assert (group_similar([]), group_similar(["one"]), similarities("query", [])) == ([], [[0]], [])


def test_similarity_reads_meaning(embeddings):
    related, unrelated = similarities("the disk is full", ["no space left on device", "use british spelling"])
    assert related > 0.25 > unrelated


def test_similarity_reads_any_script(either_way):
    related, unrelated = similarities("数据库连接超时", ["连接数据库时先设置超时", "图表要有标题"])
    assert related > 0.25 > unrelated
