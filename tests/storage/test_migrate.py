from datetime import date
from pathlib import Path

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from tests.storage.commands import succeed
from tests.storage.databases import ON_POSTGRES, SQLiteFile, postgres_only, sqlite_only
from tests.storage.original_tables import BY_HAND, ROWS
from tracker.models import Issue, Skill

DDL = Path(__file__).resolve().parents[2] / "ddl"
ORIGINAL_COLUMNS = (
    "SELECT skill_name, what_it_does, stage, open_issues, last_updated FROM skills ORDER BY 1",
    "SELECT id, skill_name, title, what_to_change, status, date_filed FROM issues ORDER BY 1",
)


def shipped_ddl():
    return (DDL / ("postgres.sql" if ON_POSTGRES else "portable-ansi.sql")).read_text()


def check_original_sql_works(database):
    database.run("""
        INSERT INTO skills (skill_name) VALUES ('by-sql');
        INSERT INTO issues (skill_name, title) VALUES ('by-sql', 'Open'), ('by-sql', 'Done');
        UPDATE issues SET status = 'closed' WHERE title = 'Done';
    """)
    assert succeed("tracker", "file-issue", "by-sql", "--title", "Ours", "--what", "x")
    filed = succeed("tracker", "issues", "by-sql").json
    assert [issue["title"] for issue in filed] == ["Open", "Ours"]
    assert Issue.objects.get(title="Done").why_closed == "unproven"
    for broken in ("UPDATE issues SET status = 'done'", "UPDATE skills SET stage = 'old'"):
        with pytest.raises(Exception, match="(?i)check"):
            database.run(broken)


def test_the_original_sql_works_on_tables_that_migrate_made(database):
    check_original_sql_works(database)


@pytest.mark.parametrize("ddl", [BY_HAND, shipped_ddl()], ids=["by hand", "shipped"])
def test_tables_of_the_original_ddl_are_adopted_whole(bare, ddl):
    bare.run(ddl + ROWS)
    before = [bare.rows(query) for query in ORIGINAL_COLUMNS]
    succeed("migrate")
    assert [bare.rows(query) for query in ORIGINAL_COLUMNS] == before
    check_original_sql_works(bare)
    with connection.cursor() as cursor:
        names = {
            name for table in ("skills", "issues") for name in connection.introspection.get_constraints(cursor, table)
        }
    assert names >= {"ck_skills_stage", "ck_issues_status", "idx_issues_skill_status"}


def test_what_a_looser_table_let_in_is_kept(bare):
    loose = BY_HAND.replace("REFERENCES skills", "")
    bare.run(loose + "INSERT INTO issues (skill_name, title, status, date_filed) VALUES ('gone', 'T', NULL, NULL)")
    succeed("migrate")
    issue = Issue.objects.get()
    assert (issue.skill.pk, issue.status, type(issue.date_filed)) == ("gone", "open", date)


@pytest.mark.parametrize(
    ("ddl", "cause"),
    [
        ("CREATE TABLE issues (id integer PRIMARY KEY, summary text)", "issues, which cannot be adopted: it has no"),
        ("CREATE TABLE skills (employee text, level integer)", "it has no column skill_name"),
        (BY_HAND + "ALTER TABLE issues ADD priority integer", "needs the name of its column priority"),
        (BY_HAND.replace("what_to_change text,", "what_to_change text, team text NOT NULL,"), "column team"),
    ],
    ids=["issues", "skills", "clashing column", "required column"],
)
def test_a_foreign_table_is_refused_and_nothing_changes(bare, command, ddl, cause):
    bare.run(ddl)
    tables = bare.tables()
    result = command("migrate")
    assert (result.code, cause in result.err) == (2, True), result.err
    assert bare.tables() == tables


@postgres_only
def test_the_postgres_file_runs_twice_and_matches_the_models(bare):
    bare.run(shipped_ddl())
    bare.run(shipped_ddl())
    first = MigrationLoader(None).project_state(("tracker", "0001_core_tables")).apps
    for model, today in ((first.get_model("tracker.Skill"), Skill), (first.get_model("tracker.Issue"), Issue)):
        found = bare.rows(f"""
            SELECT column_name, is_nullable = 'YES', column_default IS NOT NULL FROM information_schema.columns
            WHERE table_name = '{model._meta.db_table}'
        """)
        fields = [today._meta.get_field(field.name) for field in model._meta.concrete_fields]
        assert set(found) == {(field.column, field.null, field.has_db_default()) for field in fields}
        with connection.cursor() as cursor:
            names = connection.introspection.get_constraints(cursor, model._meta.db_table)
        assert {each.name for each in (*model._meta.constraints, *model._meta.indexes)} <= set(names)


@pytest.mark.parametrize("arguments", [["migrate"], ["surface"], ["capture"]])
def test_a_database_newer_than_the_code_is_refused(database, command, arguments):
    database.run("INSERT INTO django_migrations (app, name, applied) VALUES ('tracker', '0099_later', '2030-01-01')")
    result = command(*arguments)
    assert result.code == 2
    assert "newer than this version" in result.err and "tracker.0099_later" in result.err


def test_migrate_with_a_bad_setting_exits_2(manage):
    result = manage("migrate", DATABASE_URL="mysql://localhost/loop")
    assert (result.code, result.out) == (2, "")
    assert "DATABASE_URL must start with" in result.err


@sqlite_only
def test_a_sqlite_file_is_copied_before_an_upgrade_and_only_then(bare):
    bare.run(BY_HAND + ROWS)
    succeed("surface")
    (copy,) = bare.path.parent.glob("*.before-*")
    assert copy.stat().st_mode & 0o777 == 0o600
    assert SQLiteFile(copy).rows("SELECT count(*) FROM issues") == [(2,)]
    assert "django_migrations" not in SQLiteFile(copy).tables()
    copy.unlink()
    succeed("migrate")
    assert list(bare.path.parent.glob("*.before-*")) == []


@postgres_only
def test_only_migrate_changes_a_servers_schema(bare, command):
    assert command("surface").code == 2
    assert bare.tables() == []


@postgres_only
def test_once_a_server_was_migrated_a_run_without_the_setting_exits_2(database, manage):
    assert manage("migrate", DATABASE_URL=database.url).code == 0
    result = manage("migrate")
    assert (result.code, "DATABASE_URL is not set" in result.err) == (2, True)
