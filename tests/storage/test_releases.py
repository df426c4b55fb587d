"""What each release stored must open, whole, in every later one. `make_release` writes the fixtures."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from correctionloop import __version__
from tests.storage.commands import succeed
from tests.storage.databases import SQLiteFile, connected, every_row

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.sql"))
# Migrations add rows to these.
GROWING = ("django_migrations", "django_content_type", "auth_permission", "auth_group_permissions", "sqlite_sequence")


def contents(database):
    with closing(sqlite3.connect(database.path)) as connection:
        connection.row_factory = sqlite3.Row
        tables = (table for table in database.tables() if table not in GROWING)
        return {table: list(map(dict, connection.execute(f"SELECT * FROM {table} ORDER BY rowid"))) for table in tables}


def assert_kept(before, after):
    for table, rows in before.items():
        assert rows, table
        kept = [{name: new[name] for name in old} for old, new in zip(rows, after[table], strict=True)]
        assert kept == rows, table


def test_this_version_has_its_fixtures():
    assert __version__ in [release.stem for release in RELEASES], "run python -m tests.storage.make_release"


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_a_releases_database_and_backup_open_whole(release, database, tmp_path):
    old = SQLiteFile(tmp_path / "old.sqlite3")
    old.run(release.read_text(encoding="utf-8"))
    before = contents(old)
    with connected(old.url):
        assert succeed("tracker", "issues", "deps").json
        upgraded = every_row()
        assert_kept(before, contents(old))
        assert succeed("surface", "--json").json["last_capture"]
    if release.stem == "0.1.0":
        # It had no cards. `surface` makes them for the corrections that wait, and an empty `group` gets the card's key.
        for row in before["tracker_correction"]:
            if row["state"] in ("review", "needs_skill") and not row["group"]:
                del row["group"]
    assert_kept(before, contents(old))

    succeed("restore", release.with_suffix(".zip"))
    restored = every_row()
    assert [table for table in before if restored[table] != upgraded[table]] == []
