import json
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.capture.pipeline import PNPM
from tests.factories import write_skill
from tracker.models import Correction, Issue


@pytest.fixture
def record(workspace, cli):
    def run(text, *flags):
        result = cli("record", text, "--skill", "deps", *flags, "--json")
        assert result.code == 0, result.err
        return result.json["findings"][0]

    return run


def test_retyped_words_are_a_repeat(record):
    assert record("Use pnpm here")["outcome"] == "filed"
    again = record("please, use PNPM here again!")
    assert (again["outcome"], again["count"]) == ("repeat", 2)


def test_a_shared_key_merges_other_words(record):
    first = record("Use pnpm here", "--key", "deps.manager")
    assert record("the lock file must be pnpm's", "--key", "deps.manager")["issue"] == first["issue"]


def test_a_task_counts_once_however_it_is_spelled(record):
    counts = [record("Use pnpm here", "--task", task)["count"] for task in ("#007", "#7", "#8")]
    assert counts == [1, 1, 2]
    assert Correction.objects.count() == 2


def test_an_agent_raises_a_count_once_a_day(record):
    def count(task, agent):
        return record("Use pnpm here", "--key", "pnpm", "--task", task, "--agent", agent)["count"]

    assert [count("a", "claude"), count("b", "claude"), count("c", "codex")] == [1, 1, 2]
    Correction.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert count("d", "claude") == 3


@pytest.mark.parametrize("names_the_conversation", [True, False])
def test_a_logged_correction_counts_once_with_its_transcript(workspace, record, names_the_conversation):
    chat = workspace.chat(PNPM, start=timezone.now() - timedelta(minutes=2))
    record(PNPM, *(["--task", chat.session] if names_the_conversation else []))
    workspace.capture()
    assert Issue.objects.get().count == 1


def test_logging_what_capture_has_filed_adds_no_second_quote(workspace, record):
    chat = workspace.chat(f"remember: {PNPM}")
    workspace.capture()
    assert record(PNPM, "--task", chat.session)["reason"] == "already_recorded"
    assert Issue.objects.get().corrections.count() == 1


def test_a_bare_complaint_with_the_same_key_is_a_repeat(record):
    first = record("Use pnpm, never npm", "--key", "pnpm.only")
    assert record("npm again", "--key", "pnpm.only")["issue"] == first["issue"]


def test_of_two_opposite_rules_only_the_newer_is_drafted(record, cli):
    record("indent with tabs")
    newer = record("indent with spaces")["issue"]
    drafted = cli("apply", "deps", "--json").json
    assert drafted["issues"] == [newer]
    assert "contradicts" in " ".join(drafted["warnings"])


def test_ledger_fields_reach_the_issue(record):
    record("Clear the store first", "--type", "heal", "--area", "infra", "--priority", "high", "--files", "a.ts,b.ts")
    issue = Issue.objects.get()
    assert (issue.entry_type, issue.area, issue.priority, issue.rule_class) == ("heal", "infra", "high", "mechanical")
    assert issue.details == {"files": ["a.ts", "b.ts"]}


def test_with_no_skill_named_it_is_routed(workspace, cli):
    assert cli("record", "changelog entries go newest first", "--json").json["findings"][0]["skill"] == "changelog"


def test_an_unknown_skill_is_refused_with_the_way_out(workspace, cli):
    result = cli("record", "Use pnpm", "--skill", "dpes")
    assert (result.code, "add-skill dpes" in result.err) == (1, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_gives_one_finding_a_line_in_order(workspace, cli, home, encoding):
    lines = [{"text": "Use pnpm here", "skill": "deps", "task": 7}, {"text": "use pnpm here", "skill": "deps"}]
    (home / "in.jsonl").write_bytes("\r\n\r\n".join(map(json.dumps, lines)).encode(encoding))
    found = cli("record", "--file", home / "in.jsonl", "--json").json["findings"]
    assert [each["outcome"] for each in found] == ["filed", "repeat"]


@pytest.mark.parametrize("line", ["{oops", "[1]", '{"text": " "}', '{"text": "x y", "priority": "urgent"}'])
def test_a_bad_line_is_named_and_nothing_is_recorded(workspace, cli, home, line):
    (home / "in.jsonl").write_text('{"text": "Use pnpm here", "skill": "deps"}\n' + line)
    result = cli("record", "--file", home / "in.jsonl")
    assert (result.code, "line 2" in result.err, Correction.objects.count()) == (2, True, 0)


def test_a_plain_name_means_this_projects_skill(cli, home, monkeypatch):
    for name in ("one", "two"):
        write_skill(home / name / ".claude" / "skills", "testing")
        monkeypatch.chdir(home / name)
        cli("record", "run unit tests in parallel", "--skill", "testing")
    assert list(Issue.objects.order_by("pk").values_list("skill", flat=True)) == ["testing", "testing@two"]


def test_text_that_is_not_valid_unicode_is_stored(record):
    assert record("Use pnpm \udcff here", "--task", "\ud800")["outcome"] == "filed"


def test_a_refusal_is_one_json_value_too(manage):
    result = manage("record", "Use pnpm here", "--skill", "nope", "--json")
    assert (result.code, "no skill named nope" in result.json["error"]) == (1, True)


def test_a_file_that_is_run_again_after_an_edit_counts_only_its_new_lines(workspace, cli, home):
    lines = [{"text": "Use pnpm here"}, {"text": "Pin the Node version"}]
    for edited in (lines, [{"text": "Tag each release"}, lines[1] | {"area": "ci"}, {"text": "use pnpm here."}]):
        (home / "in.jsonl").write_text("\n".join(map(json.dumps, edited)))
        cli("record", "--file", home / "in.jsonl", "--skill", "deps")
    assert list(Issue.objects.values_list("count", flat=True)) == [1, 1, 1]


@pytest.mark.parametrize("form", ["[\n{0},\n{1}\n]", "```json\n{0}\n{1}\n```", "// From the retro\n{0}\n\ufeff{1}"])
def test_a_file_may_be_a_list_or_pasted(workspace, cli, home, form):
    (home / "in.jsonl").write_text(form.format('{"text": "Use pnpm here"}', '{"text": "Pin the Node version"}'))
    found = cli("record", "--file", home / "in.jsonl", "--skill", "deps", "--json").json["findings"]
    assert [each["quote"] for each in found] == ["Use pnpm here", "Pin the Node version"]


def test_keys_as_a_table_gives_them_are_read_and_an_unknown_one_is_named(workspace, cli, home):
    (home / "in.jsonl").write_text('{"Text": "Use pnpm", "Skill": "deps", "Task": 12.0, "Priority": "High", "tag": 7}')
    assert "left out: tag" in cli("record", "--file", home / "in.jsonl").err
    assert list(Correction.objects.values_list("skill", "task", "priority")) == [("deps", "12", "high")]
