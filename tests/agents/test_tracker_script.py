from datetime import date

import pytest
from django.db import OperationalError

from tests.factories import make_issue, make_skill, write_skill
from tracker.management import base
from tracker.models import Issue, Skill
from tracker.skills import sync_skills

pytestmark = pytest.mark.django_db


@pytest.fixture
def tracker(cli):
    def run(*arguments):
        result = cli("tracker", *arguments)
        return result.code, result.out

    return run


def file(cli, title="Use pnpm", *more, skill="deps", what="Never npm."):
    return cli("tracker", "file-issue", skill, "--title", title, "--what", what, *more)


def test_listings_count_the_rows_rather_than_the_cache(cli, tracker):
    make_skill("zip", stage=None)
    make_skill("api")
    Issue.objects.create(skill=make_skill("docs"), title="From outside SQL")
    Issue.objects.create(skill=make_skill("deps"), title="From outside SQL")
    Issue.objects.create(skill=make_skill("api"), title="Done", status="closed")

    assert tracker("ping") == (0, "ok, 4 skills, 3 issues\n")
    assert tracker("skills") == (0, "deps\t1\tlive\ndocs\t1\tlive\napi\t0\tlive\nzip\t0\tNone\n")
    assert tracker("highest-open") == (0, "deps\t1\n")
    purpose = "Add and upgrade dependencies."
    assert cli("tracker", "skills", "--json", "--min", "1").json == [
        {"skill_name": name, "open_issues": 1, "stage": "live", "what_it_does": purpose} for name in ("deps", "docs")
    ]
    assert tracker("recount", "deps") == (0, "deps open_issues=1, last_updated=today\n")
    assert Skill.objects.get(pk="deps").open_issues == 1


def test_what_is_absent_has_its_words_and_codes(cli, tracker):
    assert tracker("skills") == (0, "")
    assert tracker("skill-exists", "deps") == (1, "absent\n")
    assert tracker("highest-open") == (1, "no skill has any open issues\n")
    assert tracker("issues", "deps") == (0, "[]\n")
    for arguments, words in (
        (("recount", "deps"), "no skill named deps\n"),
        (("close-issue", 7), "no issue with id=7\n"),
    ):
        result = cli("tracker", *arguments)
        assert (result.code, result.out, result.err) == (1, "", words)


def test_a_skill_can_be_added_twice(tracker):
    assert tracker("add-skill", "helm", "--what", "Charts.")[0] == tracker("add-skill", "helm")[0] == 0
    assert tracker("skill-exists", "helm") == (0, "exists\n")
    assert tracker("skills") == (0, "helm\t0\tplanned\n")


def test_issues_come_by_date_then_id_with_their_text_unchanged(cli):
    hostile = 'it\'s "x"; DROP TABLE issues; -- $tkr'
    Issue.objects.create(skill=make_skill(), title="Bare", date_filed=date(2026, 3, 1), status="closed")
    said = file(cli, hostile, "--date", "2026-02-01", what="One\ntwo").out

    first, second = cli("tracker", "issues", "deps", "--status", "all").json
    assert said == f"filed issue id={first['id']} against deps\n"
    assert list(first.values())[1:5] == [hostile, "One\ntwo", "open", "2026-02-01"]
    assert second["what_to_change"] == ""
    assert cli("tracker", "issues", "deps").json == [first]
    assert cli("tracker", "issues", "deps", "--status", "closed").json == [second]
    assert cli("tracker", "issues", "deps", "--status", "odd").json == []
    assert Skill.objects.get().open_issues == 1


def test_what_the_database_used_to_refuse_exits_3(cli, tracker):
    make_skill()
    assert file(cli, skill="unknown").code == 3
    assert file(cli, "Use pnpm", "--date", "2026-02-30").code == file(cli, "Use pnpm", "--date", "soon").code == 3
    assert tracker("close-issue", "seven")[0] == 3
    assert not Issue.objects.exists()


def test_bad_arguments_exit_2(cli, tracker):
    make_skill()
    assert tracker("file-issue", "deps", "--title", "No what")[0] == tracker("nonsense")[0] == file(cli, " ").code == 2


def test_a_failing_database_exits_3_and_a_missing_setting_2(tracker, monkeypatch, settings):
    settings.DATABASE_PROBLEM = "DATABASE_URL is not set"
    assert tracker("skill-exists", "deps") == (2, "")

    def fail():
        raise OperationalError("connection refused")

    monkeypatch.setattr(base, "ensure_ready", fail)
    assert tracker("skill-exists", "deps") == (3, "")


def test_one_correction_filed_three_times_is_counted_and_surfaces(cli):
    Issue.objects.create(skill=make_skill(), title="Use pnpm, not npm")
    said = {file(cli, title).out for title in ("use pnpm not npm", "Please use pnpm, not npm!")}
    issue = Issue.objects.get()
    assert (said, issue.count) == ({f"filed issue id={issue.pk} against deps\n"}, 3)
    assert cli("surface", "--json").json["candidates"][0]["reasons"] == ["recurring"]

    file(cli, "Use npm, not pnpm")
    assert Issue.objects.count() == 2


def test_a_relapse_reopens_but_a_backdated_repeat_does_not(cli, tracker):
    make_skill()
    file(cli)
    tracker("close-issue", Issue.objects.get().pk, "--proof", "Step 2 says pnpm")
    file(cli, "Use pnpm", "--date", "2020-01-01")
    assert Issue.objects.get().status == "closed"
    assert "open again" in file(cli).err
    assert (Issue.objects.get().status, Skill.objects.get().open_issues) == ("open", 1)


def test_closing_records_the_stated_proof_and_can_be_repeated(tracker):
    issue = make_issue()
    closed = (0, f"closed issue id={issue.pk}\n")
    assert tracker("close-issue", issue.pk, "--proof", "Step 2 says pnpm") == tracker("close-issue", issue.pk) == closed
    proof = Issue.objects.get().closing_proof
    assert (proof.level, proof.summary, Skill.objects.get().open_issues) == ("stated", "Step 2 says pnpm", 0)


def test_with_no_known_file_an_issue_closes_as_unproven_with_a_warning(cli):
    result = cli("tracker", "close-issue", make_issue().pk)
    assert (result.code, "unproven" in result.err, Issue.objects.get().why_closed) == (0, True, "unproven")


def test_with_a_known_file_closing_needs_a_change_that_bears_on_the_issue(cli, home):
    path = write_skill(home / ".claude/skills")
    sync_skills(folders=[], projects=[])
    file(cli, "Use pnpm, not npm, to add packages")
    number = Issue.objects.get().pk
    assert cli("tracker", "close-issue", number).code == 1

    path.write_text(path.read_text() + "\nHeadings are in sentence case.\n")
    assert cli("tracker", "close-issue", number).code == 1

    path.write_text(path.read_text() + "\nAdd packages with pnpm, never with npm.\n")
    assert cli("tracker", "close-issue", number).code == 0
    summary = Issue.objects.get().closing_proof.summary
    assert "with pnpm" in summary
    assert "Headings" not in summary
    assert "Use pnpm" in Issue.objects.get().watch


def test_an_edit_for_another_issue_that_shares_only_the_skills_subject_closes_nothing(cli, home):
    path = write_skill(home / ".claude/skills")
    sync_skills(folders=[], projects=[])
    for title in ("Always add packages with --save-exact", "Run the audit after upgrading packages"):
        file(cli, title, what=title)
    path.write_text(path.read_text() + "\n- After upgrading packages, run the audit.\n")
    assert [cli("tracker", "close-issue", issue.pk).code for issue in Issue.objects.order_by("pk")] == [1, 0]
