import pytest
from django.db import connection

from tests.factories import make_correction, make_issue, make_skill
from tracker import issues
from tracker.lib.errors import BadInput, Refusal
from tracker.models import Issue, Skill

pytestmark = pytest.mark.django_db


def open_counts():
    return dict(Skill.objects.values_list("skill_name", "open_issues"))


def prove(issue, verdict="passed", level="stated", **options):
    return issues.record_proof(issue, level=level, verdict=verdict, actor="tester", **options)


def test_only_a_passed_proof_closes():
    issue = make_issue()
    issues.mark_saved(issue, actor="tester")
    for verdict in ("failed", "inconclusive"):
        prove(issue, verdict)
    prove(issue, closes=False)
    assert (issue.status, open_counts()) == ("open", {"deps": 1})
    proof = prove(issue)
    assert (issue.why_closed, issue.closing_proof, open_counts()) == ("proven", proof, {"deps": 0})


def test_a_closed_issue_keeps_its_strongest_proof():
    issue = make_issue()
    for level in ("stated", "artifact", "behavior"):
        prove(issue, level=level)
    assert issue.closing_proof.level == "artifact"


def test_reopening_takes_back_the_save_once():
    issue = make_issue()
    prove(issue)
    assert [issues.reopen(issue, actor="tester"), issues.reopen(issue, actor="tester")] == [True, False]
    assert (issue.status, issue.saved_at, issue.closing_proof) == ("open", None, None)


def test_rerouting_recounts_both_skills():
    issues.reroute(make_issue(), make_skill("release"), actor="tester")
    assert open_counts() == {"deps": 0, "release": 1}


def test_a_chain_of_merges_can_be_undone():
    first, second, third = (make_issue(title=title) for title in ("One", "Two", "Three"))
    for issue in (first, second, third):
        make_correction(issue)
    issues.merge(second, third, actor="tester")
    issues.merge(first, second, actor="tester")
    assert (first.count, open_counts()) == (3, {"deps": 1})
    issues.unmerge(second, actor="tester")
    issues.unmerge(third, actor="tester")
    assert list(Issue.objects.values_list("count", "status")) == [(1, "open")] * 3
    assert [issue.corrections.count() for issue in (first, second, third)] == [1, 1, 1]


def test_merging_in_a_circle_is_refused():
    first, second = make_issue(), make_issue()
    issues.merge(first, second, actor="tester")
    with pytest.raises(Refusal, match="already merged"):
        issues.merge(second, first, actor="tester")


def test_status_cannot_be_edited():
    with pytest.raises(BadInput, match="status"):
        issues.edit(make_issue(), actor="tester", status="closed")


def test_the_original_sql_still_runs_and_its_close_is_unproven():
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO skills (skill_name) VALUES ('deps')")
        cursor.execute("INSERT INTO issues (skill_name, title) VALUES ('deps', 'Use pnpm')")
        cursor.execute("UPDATE issues SET status = 'closed'")
    assert (Issue.objects.get().why_closed, Issue.objects.get().count) == ("unproven", 1)


def test_a_merge_cannot_borrow_a_closed_issues_proof():
    proven = make_issue()
    prove(proven)
    with pytest.raises(Refusal, match="Reopen it first"):
        issues.merge(proven, make_issue(), actor="tester")
    issues.merge(proven, imported := make_issue(), actor="tester", historical=True)
    assert imported.why_closed == "merged"


def test_a_new_title_reaches_the_fields_that_only_repeated_the_old_one():
    echo = make_issue(title="Pnpm here", expected="Pnpm here.", what_to_change="Trigger: x\nWanted: Pnpm here.")
    own = make_issue(title="Pnpm here", expected="Run pnpm add.")
    for issue in (echo, own):
        issues.edit(issue, actor="ada", title="Use pnpm", expected=issue.expected)
    assert (echo.expected, echo.what_to_change) == ("Use pnpm", "Trigger: x\nWanted: Use pnpm")
    assert own.expected == "Run pnpm add."
