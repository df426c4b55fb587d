from datetime import timedelta

import pytest
from django.utils import timezone

from tests.apply.helpers import closed, filed, fresh
from tests.factories import make_conversation, make_correction, unique_key
from tracker import issues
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
    ran(new, later(2), "npm install x")
    assert watch.record_uses([old, new]) == [issue]


def test_an_issue_with_no_fix_cannot_relapse(issue):
    assert not watch.is_relapse(issue, said_at=later(1), conversation=None)
    issues.wont_fix(issue, actor="ada")
    assert not watch.is_relapse(issue, said_at=later(1), conversation=None)


@pytest.mark.parametrize(
    ("command", "broken"),
    [
        ("cd web && npm  install -D x", True),
        ("echo start; npm install", True),
        ("pnpm install", False),
        ("npm install-test", False),
        ("grep -r 'npm install' docs", False),
        ('git commit -m "Drop npm install; use pnpm"', False),
    ],
)
def test_the_match_is_on_whole_words_that_were_run(command, broken):
    assert watch.breaks("npm install", {"tool": "Bash", "input": command}) == broken


def test_each_use_is_recorded_once_and_a_broken_one_reopens(fixed):
    conversations = [used(fixed.skill, later(minutes), "pnpm install") for minutes in (1, 2)]
    conversations.append(used(fixed.skill, later(-1), "npm install"))
    for _ in range(2):
        assert watch.record_uses(conversations) == []
    assert watch.held_count(fixed) == 2

    ran(conversations[0], later(3), "npm install left-pad")
    assert watch.record_uses(conversations) == [fixed]
    assert (fresh(fixed).status, fixed.watched_uses.count()) == ("open", 2)
    assert fixed.events.get(action="reopened").note.endswith("npm install left-pad")


def test_a_call_before_the_skill_was_loaded_does_not_count(fixed):
    conversation = used(fixed.skill, later(5))
    ran(conversation, later(4), "npm install")
    assert (watch.record_uses([conversation]), watch.held_count(fixed)) == ([], 1)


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
