import csv
import json
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from audit.ledgers.cells import escape, unescape
from audit.ledgers.ids import ledger_id
from audit.models import Learning
from tests.audit.ledgers.files import LOG, ledger, lessons, repository, row
from tests.factories import make_correction, make_issue, make_skill, write_skill
from tests.skillfiles.files import put
from tracker import issues
from tracker.models import Guard, Issue
from tracker.projects import project_for


@pytest.fixture
def shop(tmp_path):
    return repository(tmp_path, "shop")


@contextmanager
def then_emptied():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def fill(cli, shop):
    """Issues in every state, some imported and some our own."""
    lessons(shop, "2026-01-02: Pin Node\n  because\u2028it drifts", "固定版本")
    put(shop / ".learnings/LEARNINGS.md", LOG)
    held = {"verified": {"at": "2026-02-10T08:00:00Z", "result": "held", "note": "fine"}, "odd": {"b": 1, "a": [2]}}
    guarded = row("b", status="enforced", guard={"cmd": "true"}, rule={"file": "CLAUDE.md", "text": "Use pnpm"})
    merged = row("d", id="lrn-dddddddd", status="wont_fix", merged_into="lrn-aaaaaaaa", recurrence=2)
    first = row("a", id="lrn-aaaaaaaa", recurrence=5, tasks=["t1", "t2"], files=["a.ts"])
    ledger(shop, first, guarded, row("c", status="resolved", **held), merged, row("e", status="ineffective"))
    cli("ingest", shop)
    project = project_for(shop)
    own = [make_issue(title=f"=Rule {n}", project=project, cause='-a, "b"\nc', entry_type="heal") for n in range(5)]
    make_issue(make_skill("release"), title="=Rule 0", project=project)
    for task in ("t1", "t9"):
        make_correction(own[0], task=task)
    issues.record_proof(own[1], level="behavior", verdict="passed", actor="tester", summary="It held.")
    issues.withdraw(own[2], actor="tester", why="x")
    issues.merge(own[0], own[3], actor="tester")
    issues.mark_saved(own[4], actor="tester")
    Guard.objects.create(issue=own[4], command="test -f x")


def state():
    shown = (
        "skill",
        "title",
        "what_to_change",
        "status",
        "closed_reason",
        "count",
        "date_filed",
        "entry_type",
        "cause",
    )
    more = ("pattern_key", "area", "external_id", "merged_into__title", "guards__command", "closing_proof__level")
    return list(Issue.objects.order_by("pk").values(*shown, *more, "project__address"))


@pytest.mark.parametrize("kind", ["corpus", "ledger"])
def test_export_then_ingest_gives_the_same_export(cli, shop, tmp_path, kind):
    name = f"{kind}.jsonl"
    with then_emptied():
        fill(cli, shop)
        cli("export", kind, tmp_path / "first", "--project", "shop")
    assert not Learning.objects.exists()
    assert cli("ingest", tmp_path / "first", "--json").json["skipped"] == []
    cli("export", kind, tmp_path / "second", "--project", "shop")
    first, second = ((tmp_path / each / name).read_text().splitlines() for each in ("first", "second"))
    assert len(first) > 8 and list(map(json.loads, second)) == list(map(json.loads, first))


@pytest.mark.parametrize("kind", ["csv", "ledger", None])
def test_export_then_ingest_gives_the_same_issues(cli, shop, tmp_path, kind):
    with then_emptied():
        fill(cli, shop)
        cli("export", *[kind] if kind else [], "--out", tmp_path / "out", "--project", "shop")
        before = state()
    cli("ingest", tmp_path / "out")
    assert len(before) == 13 and state() == before


def test_an_export_adds_nothing_to_the_database_that_it_left(cli, shop, tmp_path):
    fill(cli, shop)
    cli("export", "--out", tmp_path / "out")
    before, result = state(), cli("ingest", tmp_path / "out", "--json").json
    assert (result["new"], result["updated"], state()) == (0, 0, before)


def test_the_corpus_goes_to_the_data_folder_with_its_seven_fields(cli, shop, home):
    path = lessons(shop, "2026-01-02: Pin Node")
    cli("ingest", shop)
    cli("export")
    place = {"repo": "example.com/acme/shop", "source": str(path), "section": "", "date": "2026-01-02"}
    text = {"title": "Pin Node", "body": "2026-01-02: Pin Node", "body_lines": 1}
    assert json.loads((home / "data/exports/corpus.jsonl").read_text()) == place | text


def test_ids_are_those_of_the_ledger_format():
    key = "test-fixture-mismatches-real-contract"
    assert ledger_id("learning", key, "x") == ledger_id("", "", "Ｔest_fixture mismatches, real contract!")
    assert (ledger_id("learning", key, "x"), ledger_id("error", key, "x")) == ("lrn-ce835379", "err-ce835379")


def test_no_cell_is_a_formula(cli, tmp_path):
    make_issue(title="=HYPERLINK(1)", what_to_change="\t@SUM(1)", cause=" +1")
    cli("export", "csv", tmp_path / "issues.csv")
    [cells] = csv.DictReader((tmp_path / "issues.csv").open(encoding="utf-8-sig", newline=""))
    assert [cells[name] for name in ("title", "what_to_change", "cause")] == ["'=HYPERLINK(1)", "'\t@SUM(1)", "' +1"]


@given(st.text("'=+ \ta"))
def test_escaping_a_cell_can_be_undone(text):
    assert unescape(escape(text)) == text


def test_check_tells_a_stale_ledger_and_a_stale_digest(cli, shop):
    issue, folder = make_issue(project=project_for(shop)), shop / ".learnings"
    export = ("export", "ledger", folder, "--project", shop)
    cli(*export)
    assert (cli(*export, "--check").code, cli("export", "digest", shop, "--check").code) == (0, 0)
    make_correction(issue), make_correction(issue)
    assert cli(*export, "--check").code == 1
    put(folder / "DIGEST.md", "edited")
    assert cli("export", "digest", shop, "--check").code == 1


def test_a_ledger_is_not_overwritten_before_it_is_ingested(cli, shop):
    path = ledger(shop, row())
    export, before = ("export", "ledger", path, "--project", shop), path.read_text()
    assert (cli(*export).code, path.read_text()) == (1, before)
    cli("ingest", shop)
    assert cli(*export).code == 0 and cli("ingest", shop, "--json").json["new"] == 0


def test_an_export_never_replaces_a_memory_file(cli, shop):
    assert cli("export", "corpus", shop / "CLAUDE.md").code == 1 and not (shop / "CLAUDE.md").exists()


def test_audit_check_reads_the_exported_rule_and_guard(cli, shop, monkeypatch):
    skill = write_skill(shop / ".claude/skills")
    original = skill.read_text()
    monkeypatch.chdir(shop)
    cli("record", "always use pnpm, never npm", "--skill", "deps")
    cli("apply", "--go", cli("apply", "deps", "--json").json["proposal"])
    cli("audit", "enforce", Issue.objects.get().pk, "--cmd", "test ! -f package-lock.json")
    cli("export", "ledger", shop / ".learnings")
    check = ("audit", "check", "--ledger", shop / ".learnings/ledger.jsonl")
    assert cli(*check).code == 0
    put(shop / "package-lock.json", "{}")
    assert cli(*check).code == 1
    (shop / "package-lock.json").unlink()
    skill.write_text(original)
    assert cli(*check).code == 1


def test_an_issue_is_first_seen_when_it_was_first_said(cli, shop):
    issue = make_issue(project=project_for(shop))
    for month in (1, 2):
        make_correction(issue, said_at=datetime(2020, month, 1, tzinfo=UTC))
    written = json.loads(cli("export", "ledger", "-", "--project", "shop").out)
    assert written["first_seen"] == "2020-01-01T00:00:00Z"
