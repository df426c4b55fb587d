"""An import is run again after an edit or a crash."""

import csv
import json

import pytest

from audit.ledgers import storing
from audit.ledgers.ingest import ingest
from audit.models import Learning
from tests.audit.ledgers.files import ledger, lessons, repository, row
from tests.factories import make_issue
from tests.skillfiles.files import put
from tracker import issues
from tracker.models import Issue, Skill
from tracker.projects import project_for

ROWS = ["deps,Use pnpm,open", "deps,Pin Node,open", "deps,Tag releases,open"]
EDITED = ["deps,Always use pnpm,open", "release,Pin Node,open", "deps,Tag releases,closed"]


@pytest.fixture
def shop(tmp_path):
    return repository(tmp_path, "shop")


def table(path, rows, *, ids=False):
    lines = ["skill_name,title,status", *rows]
    put(path, "".join(f"{n or 'id'},{line}\n" if ids else f"{line}\n" for n, line in enumerate(lines)))
    return path


def state():
    return [",".join(each) for each in Issue.objects.order_by("pk").values_list("skill", "title", "status")]


@pytest.mark.parametrize("ids", [True, False])
def test_an_edited_table_updates_its_issues(cli, tmp_path, ids):
    cli("ingest", table(tmp_path / "issues.csv", ROWS, ids=ids))
    result = cli("ingest", table(tmp_path / "issues.csv", EDITED, ids=ids), "--json").json
    assert (state(), result["new"], result["updated"]) == (EDITED, 0, 3)
    assert dict(Skill.objects.values_list("pk", "open_issues")) == {"deps": 1, "release": 1}
    cli("ingest", table(tmp_path / "issues.csv", ROWS, ids=ids))
    assert state() == ROWS


def test_other_rows_under_the_same_name_are_other_issues(cli, tmp_path):
    cli("ingest", table(tmp_path / "issues.csv", ROWS))
    cli("ingest", table(tmp_path / "issues.csv", ["deps,Commit the lock file,open"]))
    assert state() == [*ROWS, "deps,Commit the lock file,open"]


def test_what_was_edited_here_outlasts_the_unchanged_file(cli, tmp_path):
    cli("ingest", path := table(tmp_path / "issues.csv", ROWS))
    issues.edit(Issue.objects.order_by("pk").first(), actor="tester", title="Never npm")
    cli("ingest", path)
    assert state() == ["deps,Never npm,open", *ROWS[1:]]


def test_an_export_brings_back_its_edits_and_takes_back_none_made_here(cli, tmp_path):
    first, second = make_issue(title="Use pnpm"), make_issue(title="Pin Node")
    cli("export", "csv", path := tmp_path / "issues.csv")
    issues.edit(second, actor="tester", title="Pin Node 22")
    issues.wont_fix(second, actor="tester")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    rows[0] |= {"title": "Never npm", "skill_name": "release", "status": "closed"}
    with (tmp_path / "edited.csv").open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *(each.values() for each in rows)])
    cli("ingest", tmp_path / "edited.csv")
    assert state() == ["release,Never npm,closed", f"{first.skill_id},Pin Node 22,closed"]


@pytest.mark.parametrize("fields", [{}, {"pattern_key": "", "id": "lrn-0000aaaa"}, {"pattern_key": ""}])
def test_a_ledgers_edited_summary_becomes_the_title(cli, shop, fields):
    for summary in ("Use pnpm here", "Always use pnpm here"):
        cli("ingest", ledger(shop, row(summary=summary) | fields))
    assert (Issue.objects.get().title, Learning.objects.get().title) == ("Always use pnpm here",) * 2


def test_a_run_after_a_crash_gives_what_one_clean_run_does(db, shop, monkeypatch):
    monkeypatch.setattr(storing, "BATCH", 2)
    path = ledger(shop, *(row(f"key-{n}", recurrence=3, tasks=["a"]) for n in range(5)))

    def crash(stage, done, total):
        if (done, total) == (2, 5):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ingest([path], actor="tester", progress=crash)
    assert Issue.objects.count() == 2
    assert ingest([path], actor="tester").total("new") == 3
    assert list(Learning.objects.values_list("issue__count", flat=True)) == [3] * Issue.objects.count() == [3] * 5


def test_rows_cost_no_query_each(cli, shop, django_assert_max_num_queries):
    path = ledger(shop, *(row(f"key-{n}", status="resolved", tasks=["a"]) for n in range(200)))
    for _ in range(2):
        with django_assert_max_num_queries(150):
            cli("ingest", path)


def test_a_spreadsheets_cells_keep_their_row(cli, tmp_path):
    rows = f"deps,A,46082,n/a,\ndeps,B,46082.75,lots,\ndeps,C,n/a,2,{'x ' * 60_000}\n"
    put(path := tmp_path / "issues.csv", f"skill_name,title,date_filed,count,what_to_change\n{rows}")
    result = cli("ingest", path)
    kept = Issue.objects.order_by("pk")
    assert [str(each.date_filed) for each in kept][:2] == ["2026-03-01"] * 2 and [each.count for each in kept] == [
        1,
        1,
        2,
    ]
    assert "line 3: its count, 'lots'" in result.err and "line 4: only the first 100,000" in result.err


@pytest.mark.parametrize("kind", ["csv", "ledger"])
def test_no_export_shows_an_adopted_rows_secret_or_drives_the_terminal(cli, shop, kind):
    make_issue(project=project_for(shop))
    Issue.objects.update(title="Use password=Fjord991", what_to_change="\x1b[2J token=" + "a1B2c3" * 4, filed_at=None)
    out = cli("export", kind, "-", "--project", "shop").out
    assert "Fjord991" not in out and "a1B2c3" not in out and "\x1b" not in out
    put(path := shop.parent / f"back.{kind.replace('ledger', 'jsonl')}", out)
    assert json.loads(cli("ingest", path, "--json").out)["issues"] == 0


def test_cells_as_people_type_them(cli, tmp_path):
    rows = 'deps, "A, then B", Closed., "1,200"\ndeps, C, parked, 3.0\n'
    put(path := tmp_path / "issues.csv", f"skill_name, title, status, count\n{rows}")
    assert "line 3: its status, 'parked', is not known" in cli("ingest", path).err
    assert state() == ["deps,A, then B,closed", "deps,C,open"]
    assert sorted(Issue.objects.values_list("count", flat=True)) == [3, 1200]


def test_a_later_table_that_reuses_an_id_overwrites_nothing(cli, tmp_path):
    for line in ("1,deps,Use pnpm,2026-03-01", "1,deps,Commit the lock file,2026-06-01"):
        put(tmp_path / "issues.csv", f"id,skill_name,title,date_filed\n{line}\n")
        cli("ingest", tmp_path / "issues.csv")
    assert state() == ["deps,Use pnpm,open", "deps,Commit the lock file,open"]


PNPM = {"summary": "Use pnpm here", "details": "npm rewrote the lock file", "first_seen": "2026-02-01T08:00:00Z"}
NODE = {"summary": "Pin the Node version"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (PNPM, PNPM | {"summary": "Never install with npm"}),
        ({"summary": "Use pnpm here"}, {"summary": "Always use pnpm here"}),
        (PNPM, PNPM | {"pattern_key": "deps.npm"}),
        (PNPM | {"pattern_key": "npm"}, PNPM | {"pattern_key": "deps.npm"}),
        (PNPM, PNPM | {"id": "L-1"}),
    ],
)
def test_a_ledgers_row_is_known_after_it_moved_and_was_edited(cli, shop, before, after):
    cli("ingest", ledger(shop, before))
    cli("ingest", ledger(shop, NODE, after))
    for model in (Issue, Learning):
        assert list(model.objects.order_by("pk").values_list("title", flat=True)) == [after["summary"], NODE["summary"]]


@pytest.mark.parametrize("ids", [True, False])
def test_a_table_that_was_sorted_and_edited(cli, tmp_path, ids):
    cli("ingest", table(tmp_path / "issues.csv", ROWS))
    edited = ["deps,Use pnpm only,closed", "deps,Pin Node,open", "deps,Tag all releases,open"]
    cli("ingest", table(tmp_path / "issues.csv", edited[::-1], ids=ids))
    assert state() == edited


@pytest.mark.parametrize(
    "after",
    [
        [NODE, {"summary": "Use uv here"}],
        [NODE, PNPM | {"summary": "Use pnpm here too", "details": "", "first_seen": "2026-06-01"}],
        [PNPM | NODE, PNPM | {"summary": "Tag each release"}],
    ],
)
def test_a_row_that_only_resembles_a_deleted_one_overwrites_nothing(cli, shop, after):
    cli("ingest", ledger(shop, PNPM))
    cli("ingest", ledger(shop, *after))
    assert Issue.objects.count() == 3


def test_a_reworded_lesson_is_updated(cli, shop):
    cli("ingest", lessons(shop, "Use pnpm to install packages.", "Pin the Node version in CI."))
    cli("ingest", lessons(shop, "Tag each release first.", "Always use pnpm to install packages."))
    titles = ["Always use pnpm to install packages.", "Pin the Node version in CI.", "Tag each release first."]
    assert list(Learning.objects.order_by("pk").values_list("title", flat=True)) == titles
