from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from tests.capture.pipeline import finding
from tests.factories import make_correction, make_issue, make_skill
from tracker import issues
from tracker.corrections import triage
from tracker.models import CaptureRun, Correction, Event
from tracker.skills import memory_skill

pytestmark = pytest.mark.django_db


def reasons(cli, *arguments):
    return {each["skill"]: each["reasons"] for each in cli("surface", *arguments, "--json").json["candidates"]}


def test_a_backlog_is_counted_from_the_rows_and_printed_for_scripts(cli):
    make_skill()
    with connection.cursor() as cursor:
        for _ in range(3):
            cursor.execute("INSERT INTO issues (skill_name, title) VALUES ('deps', 'x')")
    lines = cli("surface").out.splitlines()
    assert lines[0].startswith("SKILL-TRACKER:")
    assert lines[1] == "  deps                         3 open"
    assert reasons(cli, "4") == {}


def test_an_empty_result_ends_with_nothing_to_work(cli):
    assert cli("surface").out.strip().endswith("(nothing to work)")


def test_a_persons_correction_recurs_sooner_than_a_failure(cli):
    make_issue(make_skill("a"), count=2)
    make_issue(make_skill("b"), count=2, kind="reality")
    make_issue(make_skill("c"), count=3, kind="reality")
    assert reasons(cli) == {"a": ["recurring"], "c": ["recurring"]}


def test_a_reopened_issue_surfaces_unless_it_is_snoozed(cli):
    issue = make_issue()
    issues.record_proof(issue, level="stated", verdict="passed", actor="tester")
    issues.reopen(issue, actor="tester")
    events = Event.objects.count()
    assert (reasons(cli), Event.objects.count()) == ({"deps": ["reopened"]}, events)
    issues.snooze(issue, timezone.now() + timedelta(days=1), actor="tester")
    assert reasons(cli) == {}


@pytest.mark.parametrize(("hours", "said"), [(30, False), (50, True)])
def test_a_capture_that_missed_two_nights_is_said(cli, hours, said):
    CaptureRun.objects.create(finished_at=timezone.now() - timedelta(hours=hours))
    assert ("Capture has not run for 2 days" in cli("surface").out) is said


@pytest.mark.parametrize("skills", [(None, None, None), ("deps", "changelog", None)])
def test_a_rule_with_no_single_home_is_offered_a_memory_file(workspace, judge, cli, skills):
    for skill in skills:
        judge.findings["always work on a branch"] = [finding("Work on a branch", skill=skill, certain=bool(skill))]
        chat = workspace.chat("always work on a branch")
        workspace.capture(chat.path)
    (rule,) = cli("surface", "--json").json["homeless"]
    assert (rule["title"], rule["count"], rule["memory_file"]) == ("Work on a branch", 3, "CLAUDE.md@shop")


def test_a_rule_that_mostly_has_one_skill_is_not_homeless(cli):
    issue = make_issue()
    for home in (issue, issue, None):
        make_correction(home, group="pnpm")
    assert cli("surface", "--json").json["homeless"] == []


def test_a_rule_sent_to_a_memory_file_is_no_longer_homeless(workspace, cli):
    for _ in range(3):
        cli("record", "always pin Helm chart versions")
    assert cli("surface", "--json").json["homeless"][0]["count"] == 3
    triage.file_on(Correction.objects.all(), memory_skill(None), actor="tester")
    assert cli("surface", "--json").json["homeless"] == []
    assert cli("record", "always pin Helm chart versions", "--json").json["findings"][0]["count"] == 4
