"""What each release stored must open, whole, in every later one. `make_release` writes the fixtures."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db.models import JSONField

from correctionloop import __version__
from tests.storage.commands import succeed
from tests.storage.databases import SQLiteFile, connected, every_row
from tracker.storage.tables import OWN_APPS, all_models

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


def test_a_backup_holds_every_table_and_every_json_column(database, tmp_path):
    full = SQLiteFile(tmp_path / "full.sqlite3")
    full.run(RELEASES[-1].read_text(encoding="utf-8"))
    with connected(full.url):
        succeed("migrate")
        for model in all_models():
            for field in model._meta.fields:
                if isinstance(field, JSONField) and field.null and model._meta.app_label in OWN_APPS:
                    model._base_manager.filter(**{f"{field.name}__isnull": True}).update(**{field.name: {"é": [1]}})
        before = every_row()
        succeed("backup", tmp_path / "full.zip")
    succeed("restore", tmp_path / "full.zip")
    after = every_row()
    own = [model._meta.db_table for model in all_models() if model._meta.app_label in OWN_APPS]
    assert [table for table in own if not before[table] or after[table] != before[table]] == []
