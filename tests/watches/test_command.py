import json

import pytest

from tests.factories import make_issue, make_project
from tests.watches.conftest import ON_A_BRANCH
from tracker.models import Mark, Project, Watch


@pytest.fixture
def file(home):
    (path := home / "rule.yaml").write_text("when: {run: git commit}\nbroken_if:\n  branch: [main]\n")
    return path


def test_try_counts_conversations_and_stores_nothing(story, cli, file, home):
    kept, broken = story.tell("KB")
    story.talk("ls")
    story.talk("git commit -m x", project=make_project("other"))
    found = cli("watch", "--try", file, "--project", "shop", "--json").json
    assert [found[name] for name in ("kept", "broken", "stopped", "unknown", "reminded")] == [1, 1, 0, 0, 0]
    assert [(each["id"], each["outcome"], each["call"]) for each in found["conversations"]] == [
        (kept.native_id, "kept", "git commit -m fix"),
        (broken.native_id, "broken", "git commit -m oops"),
    ]
    assert "2 broken" in cli("watch", "--try", file).out
    assert cli("watch", "--try", file, "--project", home, "--json").json["conversations"] == []
    assert (Watch.objects.count(), Mark.objects.count(), Project.objects.count()) == (0, 0, 2)


@pytest.mark.parametrize(
    ("predicate", "key"), [({"when": {"rnu": "x"}}, "when.rnu"), ({"broken_if": {"text": "(?<=a)b"}}, "broken_if.text")]
)
@pytest.mark.parametrize("flag", ["--try", "--set"])
def test_a_bad_predicate_is_exit_2_and_names_its_key(story, cli, file, flag, predicate, key):
    file.write_text(json.dumps(predicate))
    result = cli("watch", story.issue.pk, flag, file)
    assert (result.code, key in result.err, Watch.objects.count()) == (2, True, 0)


def test_set_accepts_and_shows_the_record_on_both_sides_of_the_fix(story, cli, file):
    story.tell("BKB")
    assert cli("watch", story.issue.pk, "--set", file).code == 0
    story.fix(None)
    story.tell("K")
    shown = cli("watch", story.issue.pk, "--json").json
    assert (shown["predicate"], shown["live"], shown["accepted_by"]) == (ON_A_BRANCH, "off", "tester")
    assert (shown["before"]["broken"], shown["after"]["kept"], shown["needed"]) == (2, 1, 2)
    assert [each["after"] for each in shown["conversations"]] == [False, False, False, True]


def test_a_draft_is_accepted_and_a_hit_excused_from_the_terminal(story, cli):
    [told] = story.tell("B")
    assert cli("watch", story.issue.pk, "--json").json["predicate"] is None
    assert cli("watch", story.issue.pk, "--draft", "--json").json["accepted"] is False
    assert cli("watch", story.issue.pk, "--accept", "--json").json["accepted"] is True
    assert cli("watch", story.issue.pk, "--fine", told.native_id[:8], "--json").json["before"]["broken"] == 0
    assert cli("watch", story.issue.pk, "--remove", "--json").json["predicate"] is None


def test_a_rule_with_no_plain_form_is_said_to_be_unmeasured(cli):
    assert "Nothing measures this rule" in cli("watch", make_issue(title="Be concise").pk, "--draft").out


@pytest.mark.parametrize(("arguments", "code"), [([], 2), (["x"], 2), (["404"], 1), (["--try", "missing.yaml"], 2)])
def test_bad_arguments(cli, arguments, code):
    assert cli("watch", *arguments).code == code


def test_forgetting_a_conversation_removes_its_mark_and_its_excuse(story, cli):
    story.accept()
    gone, stays = story.tell("BB")
    cli("watch", story.issue.pk, "--fine", gone.native_id, "--why", "Marguerite asked")
    assert cli("forget", "--conversation", gone.native_id).code == 0
    assert ([mark.conversation for mark in Mark.objects.all()], story.issue.excuses.count()) == ([stays], 0)
