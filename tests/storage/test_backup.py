import json
import threading
import zipfile
from contextlib import contextmanager

import pytest
from django.contrib.auth.models import Group, User
from django_tasks_db.models import DBTaskResult

from correctionloop import home as data
from tests.factories import make_issue
from tests.storage import story
from tests.storage.commands import succeed
from tests.storage.databases import SQLiteFile, connected, every_row, postgres_only, sqlite_only
from tracker import issues
from tracker.models import Event, Issue, Proposal, Skill
from tracker.storage.archive import DATABASE, MANIFEST


@pytest.fixture
def elsewhere(make_database, monkeypatch, tmp_path):
    """Another data folder, with an empty database."""

    @contextmanager
    def move():
        with monkeypatch.context() as patch, connected(make_database().url):
            patch.setenv("CORRECTIONLOOP_HOME", str(tmp_path / "other"))
            yield

    return move


@pytest.fixture
def small_backup(database, home):
    make_issue()
    succeed("backup", home / "loop.zip")
    return home / "loop.zip"


def rewritten(path, **parts):
    with zipfile.ZipFile(path) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()} | parts
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)


def test_everything_comes_back_on_a_fresh_machine(database, home, elsewhere):
    story.play(home)
    User.objects.create_user("ada", password="x").groups.add(Group.objects.get(name="Approver"))
    DBTaskResult.objects.create(args_kwargs={"args": [], "kwargs": {}}, task_path="tracker.tasks.run")
    for name, value in {"user": "ada", "model": "claude-cli", "briefing_webhook": "https://example.com/s3"}.items():
        data.save(name, value)
    before, machine = every_row(), data.machine_id()
    assert succeed("backup", "loop.zip", "--json").json["issues"] == 3
    assert (home / "loop.zip").stat().st_mode & 0o777 == 0o600
    with elsewhere():
        assert "The model was claude-cli" in succeed("restore", "loop.zip").out
        assert every_row() == before
        assert (data.machine_id(), *map(data.saved, ("user", "model", "briefing_webhook"))) == (
            machine,
            "ada",
            None,
            None,
        )
        succeed("apply", "--undo", Proposal.objects.get(state="saved").pk)
        assert make_issue(title="One more").pk == 4
        assert succeed("capture", "--json").json["messages"] == 0


@postgres_only
def test_sqlite_goes_into_postgres_and_back(database, home, tmp_path):
    with connected(SQLiteFile(tmp_path / "laptop.sqlite3").url):
        story.play(home)
        before = every_row()
        succeed("backup", "laptop.zip")
    succeed("restore", "laptop.zip")
    assert every_row() == before
    succeed("backup", "server.zip")
    with connected(SQLiteFile(tmp_path / "again.sqlite3").url):
        succeed("restore", "server.zip")
        assert every_row() == before


@postgres_only
def test_a_row_that_the_server_refuses_changes_nothing(database, command, tmp_path):
    with connected(SQLiteFile(tmp_path / "laptop.sqlite3").url):
        succeed("tracker", "add-skill", "deps")
        make_issue(area="x" * 101)
        succeed("backup", "laptop.zip")
    before = every_row()
    result = command("restore", "laptop.zip")
    assert (result.code, "A row of issues cannot be copied" in result.err, every_row()) == (1, True, before)


@sqlite_only
def test_a_second_machine_keeps_its_own_identity(small_backup, elsewhere):
    machine = data.machine_id()
    with elsewhere():
        succeed("restore", small_backup, "--new-machine")
        assert (Issue.objects.count(), data.machine_id() == machine) == (1, False)


@sqlite_only
def test_a_database_in_use_is_replaced_only_on_request_and_kept(small_backup, command, home):
    make_issue(title="Since the backup")
    result = command("restore", small_backup)
    assert (result.code, "--replace" in result.err, Issue.objects.count()) == (1, True, 2)
    succeed("restore", small_backup, "--replace")
    assert Issue.objects.count() == 1
    (kept,) = (home / "data" / "backups").iterdir()
    succeed("restore", kept, "--replace")
    assert Issue.objects.count() == 2


@sqlite_only
def test_a_ruined_sqlite_file_is_set_aside(small_backup, command, tmp_path):
    ruined = SQLiteFile(tmp_path / "ruined.sqlite3")
    ruined.path.write_bytes(b"not a database" * 100)
    with connected(ruined.url):
        assert command("restore", small_backup).code == 2
        succeed("restore", small_backup, "--replace")
        assert Issue.objects.count() == 1
    assert [path.read_bytes()[:14] for path in tmp_path.glob("ruined.sqlite3.before-restore-*")] == [b"not a database"]


@sqlite_only
def test_a_damaged_or_newer_file_changes_nothing(small_backup, command, tmp_path):
    whole, before = small_backup.read_bytes(), every_row()
    with zipfile.ZipFile(small_backup) as archive:
        manifest = json.loads(archive.read(MANIFEST))
        later = SQLiteFile(archive.extract(DATABASE, tmp_path))
    later.run("INSERT INTO django_migrations (app, name, applied) VALUES ('tracker', '0099_later', '2030-01-01')")
    middle = len(whole) // 2
    faults = [
        (lambda: small_backup.write_bytes(b""), "damaged"),
        (lambda: small_backup.write_bytes(whole[:middle]), "damaged"),
        (lambda: small_backup.write_bytes(whole[:middle] + bytes(8) + whole[middle + 8 :]), "damaged"),
        (lambda: rewritten(small_backup, **{MANIFEST: "[]"}), "damaged"),
        (lambda: rewritten(small_backup, **{DATABASE: b""}), "cannot be read"),
        (lambda: rewritten(small_backup, **{DATABASE: b"junk" * 999}), "cannot be read"),
        (lambda: rewritten(small_backup, **{MANIFEST: json.dumps(manifest | {"format": 2})}), "newer"),
        (lambda: rewritten(small_backup, **{DATABASE: (tmp_path / DATABASE).read_bytes()}), "newer"),
        (small_backup.unlink, "No such file"),
    ]
    for spoil, cause in faults:
        small_backup.write_bytes(whole)
        spoil()
        result = command("restore", small_backup, "--replace")
        assert (result.code, cause in result.err) == (2, True), result.err
    assert every_row() == before


@sqlite_only
def test_a_backup_from_before_a_migration_is_brought_up_to_date(small_backup, elsewhere, tmp_path):
    with connected(SQLiteFile(tmp_path / "old.sqlite3").url):
        succeed("migrate", "tracker", "0001")
    SQLiteFile(tmp_path / "old.sqlite3").run("""
        INSERT INTO skills (skill_name) VALUES ('old');
        INSERT INTO issues (id, skill_name, title) VALUES (41, 'old', 'From an earlier release');
    """)
    rewritten(small_backup, **{DATABASE: (tmp_path / "old.sqlite3").read_bytes()})
    with elsewhere():
        succeed("restore", small_backup)
        assert list(Issue.objects.values_list("pk", "priority")) == [(41, "medium")]


@sqlite_only
def test_a_crafted_file_unpacks_nothing_of_its_own(small_backup, elsewhere, tmp_path):
    rewritten(small_backup, **{"undo/../../../evil": "x", "approved-guards/evil": "x", "undo/1-a/../evil": "x"})
    with elsewhere():
        succeed("restore", small_backup)
    assert list(tmp_path.rglob("evil")) == []


@sqlite_only
def test_backup_overwrites_only_a_backup(small_backup, command, home):
    (home / "notes.txt").write_text("mine")
    assert [command("backup", name).code for name in (small_backup, "notes.txt", ".", "no/folder")] == [0, 1, 1, 2]
    assert (home / "notes.txt").read_text() == "mine"


def test_a_backup_made_while_others_write_is_of_one_moment(database, elsewhere):
    skill, done = make_issue().skill, threading.Event()

    def keep_filing():
        with connected(database.url):
            while not done.wait(0.005):
                issues.open_issue(skill, title="Another", what_to_change="", actor="ada")

    writer = threading.Thread(target=keep_filing)
    writer.start()
    try:
        succeed("backup", "loop.zip")
    finally:
        done.set()
        writer.join()
    with elsewhere():
        succeed("restore", "loop.zip")
        assert Skill.objects.get().open_issues == Issue.objects.count() == Event.objects.count()
