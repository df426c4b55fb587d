import json
import shutil
from datetime import date

import pytest

from audit.models import Learning, ScoredRun
from tests.audit.ledgers.files import LOG, ledger, lessons, repository, row
from tests.skillfiles.files import put
from tracker import issues
from tracker.guards import approved_folder
from tracker.models import Forgotten, Guard, Issue, Project


@pytest.fixture
def work(tmp_path):
    return tmp_path / "temp"


@pytest.fixture
def shop(work):
    return repository(work, "shop")


def counts(result):
    return result.json["entries"], result.json["new"]


def test_a_second_run_adds_nothing_and_no_source_changes(cli, work, shop):
    lessons(shop, "Pin Node", "Lock it")
    put(shop / ".learnings/LEARNINGS.md", LOG)
    put(shop / ".learnings/inbox/a.json", json.dumps({"summary": "Use UTC", "pattern_key": "clock"}))
    lessons(shop / "node_modules/left-pad", "Not ours")
    before = {path: path.read_bytes() for path in work.rglob("*") if path.is_file()}
    assert [counts(cli("ingest", work, "--json")) for _ in range(2)] == [(5, 5), (5, 0)]
    assert (Learning.objects.count(), Issue.objects.count()) == (5, 3)
    assert before == {path: path.read_bytes() for path in work.rglob("*") if path.is_file()}


def test_a_dry_run_stores_nothing(cli, shop):
    assert counts(cli("ingest", ledger(shop, row()), "--dry-run", "--json")) == (1, 1)
    assert not (Learning.objects.exists() or Issue.objects.exists() or Project.objects.exists())


def test_an_edited_entry_is_updated(cli, shop):
    for body in ("It drifted.", "It drifted twice."):
        put(shop / "LEARNING.md", f"# L\n## 2026-01-02 Pin Node\n{body}")
        result = cli("ingest", shop, "--json").json
    assert (result["new"], result["updated"], Learning.objects.get().body) == (0, 1, "It drifted twice.")


def test_working_copies_are_known_by_remote_and_by_content(cli, work, shop):
    lessons(shop, "Pin Node", "Lock it")
    lessons(shutil.copytree(shop, work / "shop-2"), "Pin Node", "Use UTC")
    lessons(work / "old/unzipped", "Pin Node", "Lock it", "Tag it")
    for _ in range(2):
        cli("ingest", work)
    assert sorted(Learning.objects.values_list("title", flat=True)) == ["Lock it", "Pin Node", "Tag it", "Use UTC"]
    assert {learning.project.name for learning in Learning.objects.all()} == {"shop"}


def test_one_lesson_in_two_repositories_is_no_copy(cli, work):
    for name in ("shop", "blog"):
        lessons(repository(work, name), "Pin Node")
    assert counts(cli("ingest", work, "--json")) == (2, 2)


def test_a_log_entry_keeps_its_id_date_count_and_status(cli, shop):
    put(shop / ".learnings/LEARNINGS.md", LOG)
    cli("ingest", shop)
    first, second = Issue.objects.order_by("pk")
    assert (first.external_id, first.date_filed, first.count) == ("LRN-20260301-001", date(2026, 3, 1), 2)
    assert (first.skill_id, first.priority, first.pattern_key) == ("CLAUDE.md@shop", "high", "docs.long_notes")
    assert (first.is_open, second.why_closed, second.entry_type) == (True, "unproven", "error")


def test_an_imported_guard_is_neither_run_nor_approved(cli, shop):
    rule = {"file": "AGENTS.md", "text": "Use pnpm"}
    cli("ingest", ledger(shop, row(status="enforced", guard={"cmd": f"touch {shop}/ran"}, rule=rule)))
    put(shop / "AGENTS.md", "- Use pnpm\n")
    cli("audit", "check")
    guard = Guard.objects.get()
    assert (guard.origin, approved_folder(guard), (shop / "ran").exists()) == ("import", None, False)
    assert (guard.issue.skill_id, guard.issue.is_open, bool(guard.issue.saved_at)) == ("AGENTS.md@shop", True, True)


def test_an_inbox_finding_counts_once_even_after_the_ledger_takes_it_in(cli, shop):
    ledger(shop, row(recurrence=2))
    put(shop / ".learnings/inbox/a.json", json.dumps({"summary": "npm again", "pattern_key": "NPM in pnpm repo"}))
    cli("ingest", shop)
    assert Issue.objects.get().count == 3
    shutil.rmtree(shop / ".learnings/inbox")
    cli("ingest", ledger(shop, row(recurrence=3, status="resolved")))
    assert (Issue.objects.get().count, Issue.objects.get().status) == (3, "closed")


def test_a_decision_made_here_outlasts_another_import(cli, shop):
    cli("ingest", ledger(shop, row(status="resolved")))
    issues.reopen(Issue.objects.get(), actor="tester")
    cli("ingest", shop)
    assert Issue.objects.get().is_open


def test_an_imported_task_is_not_counted_again_when_it_is_recorded(cli, shop):
    cli("ingest", ledger(shop, row(recurrence=2, tasks=["#7"])))
    for task in ("7", "8"):
        cli("record", "use pnpm", "--skill", "CLAUDE.md@shop", "--key", "npm-in-pnpm-repo", "--task", task)
    assert Issue.objects.get().count == 3


def test_recurrence_files_count_by_distinct_task(cli, shop):
    head = 'pattern_key: ci.cache\nstatus: verified\ntype: heal\nclass: mechanical\nprovenance: {"task_ref": "#1"}'
    body = "## Context / Failure\nCI was stale.\n## Fix / Recommendation\nKey the cache.\n## Rollback note\nRevert."
    name = "HEAL-20260101-101010-claude-ab12"
    put(shop / f".learnings/entries/{name}.md", f"---\nid: {name}\ncreated: 2026-01-01T10:10:10Z\n{head}\n---\n{body}")
    for n, (key, task) in enumerate([("ci.cache", '"#007"'), ("ci.cache", "7"), ("ci.cache", "x"), ("gone", "y")]):
        put(shop / f".learnings/recurrences/REC-{n}.md", f"---\nid: REC-{n}\npattern_key: {key}\ntask_ref: {task}\n---")
    put(shop / ".learnings/INDEX.md", "# Index\n## ci.cache\nrecurrence_count: 2")
    [skipped] = cli("ingest", shop, "--json").json["skipped"]
    issue = Issue.objects.get()
    assert (issue.title, issue.count, issue.external_id, issue.rollback) == ("Key the cache.", 3, name, "Revert.")
    assert "gone" in skipped["reason"]


def test_a_history_of_scores_keeps_its_verdicts(cli, shop):
    fixed = {"fix": {"applied": True, "target": "step 2"}, "fix_verdict": {"delta": 5}}
    runs = [{"date": "2026-01-01", "scores": [6] * 5, **fixed}, {"date": "2026-01-01", "scores": ["7", 7.0, 7, 7, 7]}]
    history = {"skill": "deps", "runs": [*runs, {"date": "2026-01-02", "scores": [11] * 5}]}
    put(shop / "learning-loop/deps/history.json", json.dumps(history, indent=2))
    first, second = (cli("ingest", shop, "--json") for _ in range(2))
    assert (counts(first), counts(second)) == ((2, 2), (2, 0)) and "run 3" in first.json["skipped"][0]["reason"]
    assert list(ScoredRun.objects.order_by("pk").values_list("total", "verdict")) == [(30, "MOVED"), (35, "")]


def test_what_audit_lesson_writes_is_read_back(cli, shop):
    for text in ("Pin Node", "Errors"):
        cli("audit", "lesson", text, "--file", shop / "LESSONS.md", "--why", "It drifted", "--fix", "x", "--tags", "ci")
    cli("audit", "lesson", "Lock it", "--file", shop / "LESSONS.md")
    cli("ingest", shop)
    assert Learning.objects.filter(date__isnull=False).count() == 3
    assert Learning.objects.get(title="Pin Node").body.startswith("- Why: It drifted")


def test_each_unreadable_entry_is_named_and_the_rest_are_kept(cli, shop):
    path = ledger(shop, row(), {"pattern_key": "x"}, row("y", recurrence="many"), [1])
    path.write_text(path.read_text() + '{"summary": "cut')
    result = cli("ingest", shop, "--json")
    assert (result.code, counts(result)) == (0, (1, 1))
    assert [skipped["line"] for skipped in result.json["skipped"]] == [2, 3, 4, 5]


def test_an_unreadable_file_exits_1_and_a_missing_one_2(cli, shop):
    (shop / "LEARNINGS.md").write_bytes(bytes(range(256)) + b"\0" * 99)
    lessons(shop, "Pin Node")
    result = cli("ingest", shop, "--json")
    assert (result.code, counts(result), cli("ingest", shop / "nowhere").code) == (1, (1, 1), 2)


def test_secrets_are_redacted_everywhere(cli, shop):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    lessons(shop, f"Rotate {token}")
    ledger(shop, row(details=token, tasks=[token], guard={"cmd": f"x {token}"}, more={"password": "hunter2Xy9!q"}))
    cli("ingest", shop)
    stored = str([list(model.objects.values()) for model in (Learning, Issue, Guard)])
    assert token not in stored and "hunter2" not in stored


def test_a_home_file_outside_the_project_is_not_followed(cli, shop):
    cli("ingest", ledger(shop, row(promoted_to="../../elsewhere.md#Rules")))
    assert Issue.objects.get().skill_id == "CLAUDE.md@shop"


def test_a_forgotten_project_stays_out(cli, shop):
    cli("ingest", lessons(shop, "Pin Node"))
    Forgotten.objects.create(key=Project.objects.get().key)
    Learning.objects.all().delete()
    assert "forgotten" in cli("ingest", shop).err and not Learning.objects.exists()


def test_stats_show_each_file_and_what_was_left_out(cli, shop):
    put(shop / "LEARNING.md", "# Shop\n## Overview\nA shop.\n## Pin Node\nx")
    out = cli("ingest", shop, "--stats").out
    assert "LEARNING.md" in out and "not lessons: Overview" in out


@pytest.mark.parametrize(
    ("other", "expected"), [("14/02/2026", "2026-04-03"), ("02/14/2026", "2026-03-04"), ("", "None")]
)
def test_a_json_date_is_settled_by_the_others_or_said_to_be_unclear(cli, tmp_path, other, expected):
    rows = [{"date": "03/04/2026", "lesson": "Pin Node."}, {"date": other, "lesson": "Use pnpm."}]
    (tmp_path / "notes.json").write_text(f"```json\n// Kept by hand\n{json.dumps(rows, indent=2)}\n```")
    result = cli("ingest", tmp_path / "notes.json")
    assert (str(Learning.objects.get(title="Pin Node.").date), "03/04/2026" in result.err) == (expected, not other)
