import pytest
from django.utils import timezone

from audit.models import Lesson
from tests.factories import make_skill


def listed(cli, *flags):
    return [each["lesson"] for each in cli("audit", "lesson", "--list", "--json", *flags).json["lessons"]]


def test_a_lesson_is_dated_and_carries_the_latest_measurement(cli, home):
    make_skill()
    cli("audit", "record", "--skill", "deps", "--scores", "7,7,7,7,6")
    cli("audit", "lesson", "--lesson", "Read the lockfile", "--skill", "deps", "--why", "npm ran", "--tags", "a, b")
    assert (home / "LESSONS.md").read_text() == (
        f"# Lessons\n\n## {timezone.localdate()} -- Read the lockfile\n\n"
        "- Why: npm ran\n- From audit: deps (34/50)\n- tags: a, b\n"
    )


def test_a_lesson_is_added_once(cli):
    assert cli("audit", "lesson", "Read the lockfile", "--json").json["added"]
    assert not cli("audit", "lesson", "read the  lockfile!", "--json").json["added"]
    assert (listed(cli), Lesson.objects.count()) == (["Read the lockfile"], 1)


def test_lessons_are_listed_by_any_part_of_a_tag(cli):
    cli("audit", "lesson", "One", "--tags", "Node-Packages")
    cli("audit", "lesson", "Two about packages", "--tags", "docs")
    assert listed(cli, "--tag", "PACK") == ["One"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_existing_file_keeps_its_bytes(cli, home, encoding):
    before = "# Leçons\r\n\r\n## 2026-01-02 -- Déjà vu\r\n- **tags**: old\r\n```\r\n## code\r\n```".encode(encoding)
    (home / "LESSONS.md").write_bytes(before)
    cli("audit", "lesson", "New")
    assert (home / "LESSONS.md").read_bytes().startswith(before)
    assert (listed(cli), listed(cli, "--tag", "old")) == (["Déjà vu", "New"], ["Déjà vu"])


def test_a_lessons_text_cannot_add_entries_or_run(cli, home):
    cli("audit", "lesson", "One\n## 2020-01-01 -- Two !`date`")
    assert len(listed(cli)) == 1
    assert "!`" not in (home / "LESSONS.md").read_text()


@pytest.mark.parametrize("flags", [(), (" ",), ("x", "--score", "51"), ("x", "--list"), ("x", "--file", ".")])
def test_bad_arguments_exit_2(cli, flags):
    assert cli("audit", "lesson", *flags).code == 2


def test_a_lesson_never_goes_into_a_skill(cli, home):
    assert (cli("audit", "lesson", "x", "--file", "CLAUDE.md").code, (home / "CLAUDE.md").exists()) == (1, False)


def test_a_heading_pasted_with_no_break_spaces_is_still_a_lesson(cli, home):
    (home / "LESSONS.md").write_text("## 2026-01-02 -- Pasted in\n".replace(" ", "\xa0"), encoding="utf-8")
    assert listed(cli) == ["Pasted in"]
