import json

import pytest

from tests.actions.building import Skill
from tests.apply.helpers import live_skill, repository
from tests.factories import make_correction, make_issue, write_skill
from tests.llm.fakes import FakeModel
from tests.watches.conftest import ON_A_BRANCH
from tracker import watches
from tracker.lib.errors import Refusal
from tracker.models import SkillCopy, Watch
from tracker.projects import project_for


def outcomes(story):
    watches.draft(story.issue, actor="ada")
    return [mark.outcome for mark in story.record.whole.marks]


def own_skill(story, home, name, body, kind="command"):
    live_skill(write_skill(home / "skills", name, body=body), name, kind=kind)
    SkillCopy.objects.update(project=story.project)


def test_a_command_that_says_to_commit_on_the_default_branch_is_an_exception(story, home):
    own_skill(story, home, "ship", "Bump the number, then commit it to `main` and tag it.\n")
    own_skill(story, home, "feature", "Never commit to main. Branch from main first.\n")
    story.talk(Skill("ship"), "git commit -m 1.2")
    story.talk(Skill("feature"), "git commit -m work")
    assert outcomes(story) == ["broken"]
    assert "/ship" in story.record.watch.note


def test_a_command_that_runs_what_is_forbidden_is_an_exception_unless_it_warns_of_it(story, home):
    own_skill(story, home, "tidy", "Put the work aside:\n```sh\ngit stash\n```\n")
    own_skill(story, home, "sync", "Never do this:\n```sh\ngit stash\n```\n")
    issue = make_issue(story.issue.skill, "Never run git stash")
    assert {"skill": ["tidy"]} in watches.suggest(issue).predicate["broken_if"]["not"]


def test_release_commits_and_commits_asked_for_are_exceptions_only_if_the_history_has_them(story):
    story.tell("B")
    assert "not" not in watches.suggest(story.issue).predicate["when"]
    story.talk('git commit -m "chore: bump version to 2.0"')
    story.say(story.talk("git commit -m typo"), "yes, commit this to main directly")
    story.say(story.talk("git commit -m typo"), "why did you commit to main?")
    assert outcomes(story) == ["broken", "broken"]


def test_main_means_the_repositorys_default_branch(story, home):
    (root := home / "app").mkdir()
    (root / "README").touch()
    story.issue.skill.project = project_for(repository(root, "trunk"))
    assert "trunk" in watches.suggest(story.issue).predicate["broken_if"]["branch"]


def test_a_reality_correction_gets_a_predicate(story):
    issue = make_issue(story.issue.skill, "Publishing failed", kind="reality")
    make_correction(issue, kind="reality", context={"recovery": {"failed": "pytest", "worked": "uv run pytest"}})
    story.talk("pytest")
    story.talk("uv run pytest")
    assert str(watches.record_for(issue, watches.suggest(issue).predicate).whole) == "1 kept, 1 broken"


def test_the_next_draft_leaves_out_cases_like_an_excused_one(story):
    story.tell("B")
    excused, _ = (story.talk(Skill("hotfix"), "git commit -m urgent") for _ in range(2))
    watches.excuse(story.issue, excused, actor="ada")
    assert outcomes(story) == ["broken"]


def drafts(*predicates):
    return FakeModel(*({"note": "", "predicate": each and json.dumps(each)} for each in predicates))


def test_a_model_sees_the_mistake_then_its_hits_and_revises_once(story, home):
    told = story.talk(f"git -C {home}/../home status", "git commit -m slip")
    make_correction(story.issue, "not on main!", conversation=told, message=story.say(told, "not on main!", line=9))
    story.tell("B")
    watches.excuse(story.issue, story.talk("git commit -m urgent"), actor="ada", why="It was a hot fix")
    model = drafts({"broken_if": {"run": ["git commit"]}}, ON_A_BRANCH)
    assert watches.draft(story.issue, actor="ada", model=model).predicate == ON_A_BRANCH
    first, second = (request.prompt for request in model.requests)
    assert "git commit -m slip" in first
    assert "It was a hot fix" in first
    assert str(home) not in first
    assert '"catches":true' in second
    assert "git commit -m oops" in second
    assert not story.record.watch.is_accepted


def test_a_bad_draft_is_sent_back_with_its_key_and_a_bad_revision_is_dropped(story):
    story.tell("B")
    model = drafts({"when": {"runs": "git commit"}}, ON_A_BRANCH)
    assert watches.suggest(story.issue, model).predicate == ON_A_BRANCH
    assert "when.runs" in model.requests[1].prompt
    assert watches.suggest(story.issue, drafts(ON_A_BRANCH, {"nope": 1})).predicate == ON_A_BRANCH
    with pytest.raises(Refusal, match="nope"):
        watches.suggest(story.issue, drafts({"nope": 1}, {"nope": 1}))
    assert not Watch.objects.exists()


def test_a_new_draft_waits_beside_an_accepted_predicate(story):
    story.accept(own := {"broken_if": {"run": ["git push"]}})
    drafted = watches.draft(story.issue, actor="ada")
    assert (story.record.watch.predicate, watches.waiting_draft(story.issue)) == (own, drafted)


def test_many_rules_are_drafted_in_one_call_and_none_needs_a_reader():
    judged = {"broken_if": {"judge": "It is rude"}}
    replies = [{"rule": n, "predicate": json.dumps(each)} for n, each in ((1, ON_A_BRANCH), (2, judged), (3, {"x": 1}))]
    assert watches.draft_many(["a", "b", "c", "d"], FakeModel({"predicates": replies})) == [ON_A_BRANCH, *[None] * 3]
