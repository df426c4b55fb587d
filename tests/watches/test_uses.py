from datetime import timedelta

import pytest
from django.utils import timezone

from tests.apply.helpers import closed, filed, fresh
from tests.factories import make_conversation, make_correction, unique_key
from tracker import issues, watches
from tracker.admin.base import page_url
from tracker.apply import phrasing
from tracker.models import SkillUse, ToolLog
from tracker.skills import memory_skill
from tracker.watches import uses as watch


def later(minutes):
    return timezone.now() + timedelta(minutes=minutes)


def used(skill, at, *commands, conversation=None, version=None):
    conversation = conversation or make_conversation(started_at=at)
    SkillUse.objects.create(key=unique_key(), conversation=conversation, skill=skill, used_at=at, version=version)
    ran(conversation, at + timedelta(seconds=1), *commands)
    return conversation


def ran(conversation, at, *commands):
    calls = [{"line": 9, "at": at.isoformat(), "tool": "Bash", "input": command} for command in commands]
    ToolLog.objects.create(conversation=conversation, calls=calls)


@pytest.fixture
def fixed(issue):
    closed(issue)
    return issue


@pytest.mark.parametrize(("loaded", "said", "relapse"), [(1, 2, True), (-2, -1, False), (-1, 2, False)])
def test_a_relapse_is_said_after_the_save_and_not_under_the_older_version(fixed, loaded, said, relapse):
    conversation = used(fixed.skill, later(loaded))
    assert watch.is_relapse(fixed, said_at=later(said), conversation=conversation) == relapse


def test_a_checkout_that_still_has_the_old_file_is_no_relapse(fixed):
    conversation = used(fixed.skill, later(1), version=fixed.skill.versions.earliest("pk"))
    assert not watch.is_relapse(fixed, said_at=later(2), conversation=conversation)


def test_a_memory_file_is_loaded_when_the_conversation_starts(db):
    issue = filed(memory_skill(None))
    closed(issue)
    old, new = (make_conversation(started_at=later(minutes)) for minutes in (-1, 1))
    assert [watch.is_relapse(issue, said_at=later(2), conversation=each) for each in (old, new)] == [False, True]


def test_an_issue_with_no_fix_cannot_relapse(issue):
    assert not watch.is_relapse(issue, said_at=later(1), conversation=None)
    issues.wont_fix(issue, actor="ada")
    assert not watch.is_relapse(issue, said_at=later(1), conversation=None)


@pytest.fixture
def matched(issue):
    """As an earlier release left it: a text to match, a save, and no predicate."""
    issues.edit(issue, actor="ada", watch_match="npm install")
    issues.mark_saved(issue, actor="ada")
    return issue


def keep_up(*conversations):
    return watches.keep_up(each.pk for each in conversations)


def test_a_text_to_match_becomes_an_accepted_predicate_that_reopens_on_one_breach(matched):
    assert watches.watch_of(matched).is_accepted
    conversations = [used(matched.skill, later(minutes), "pnpm install") for minutes in (1, 2)]
    conversations.append(used(matched.skill, later(-1), "npm install"))
    for _ in range(2):
        assert keep_up(*conversations) == []
    assert watches.kept_since_fix(matched) == 2

    ran(conversations[0], later(3), "npm install left-pad")
    assert len(keep_up(*conversations)) == 1
    assert fresh(matched).came_back
    assert matched.events.get(action="reopened").note.endswith("npm install left-pad")


def test_a_match_counts_only_once_the_skill_is_loaded(matched):
    conversation, without = used(matched.skill, later(5)), make_conversation(started_at=later(1))
    for each in (conversation, without):
        ran(each, later(4), "npm install")
    assert keep_up(conversation, without) == []


def test_a_changed_match_is_followed_and_a_predicate_set_by_hand_replaces_it(matched):
    keep_up()
    issues.edit(matched, actor="ada", watch_match="yarn add")
    assert keep_up(used(matched.skill, later(1), "npm install")) == []
    assert watches.watch_of(matched).predicate == watches.from_match("yarn add")
    watches.accept(matched, {"broken_if": {"run": "yarn add"}}, actor="ada")
    assert keep_up(used(matched.skill, later(2), "yarn add x")) == []


def test_a_conversation_that_loaded_the_old_file_is_not_after_the_fix(fixed):
    watches.accept(fixed, {"broken_if": {"run": "npm install"}}, actor="ada")
    old = fixed.skill.versions.earliest("pk")
    assert keep_up(*(used(fixed.skill, later(n), "npm install", version=old) for n in (1, 2))) == []
    assert watches.record_of(fixed).before.broken == 2


def test_each_version_has_its_corrections_per_use_or_too_few_uses(fixed):
    old, new = fixed.skill.versions.order_by("pk")
    conversations = [used(fixed.skill, later(-9), version=old) for _ in range(5)]
    used(fixed.skill, later(1), version=new)
    make_correction(fixed, conversation=conversations[0], said_at=later(-8))
    rows = watch.uses_by_version(fixed.skill)
    assert [(row.uses, row.corrections, row.rate) for row in rows] == [(5, 1, 0.2), (1, 0, None)]


def test_uses_from_before_the_first_known_version_are_the_baseline(admin_client, fixed):
    conversations = [used(fixed.skill, later(-9)) for _ in range(5)]
    make_correction(fixed, conversation=conversations[0], said_at=later(-8))
    rows = watch.uses_by_version(fixed.skill)
    assert [(row.label, row.uses, row.rate) for row in rows] == [("Earlier", 5, 0.2), ("v1", 0, None), ("v2", 0, None)]
    assert "<td>Earlier</td>" in admin_client.get(page_url(fixed.skill)).text


@pytest.mark.parametrize(
    ("rule", "match"),
    [
        ("Always use pnpm here, never npm", "npm install"),
        ("Don't use npm, use pnpm", "npm install"),
        ("Never use npm without a lockfile", ""),
        ("Use pnpm, never yarn", ""),
    ],
)
def test_a_rule_that_swaps_a_tool_watches_for_the_call_that_was_made(rule, match):
    assert phrasing.forbidden_call(rule, ["Bash: npm install zod"]) == match
