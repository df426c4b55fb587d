"""Row-level security, and a pooler in transaction mode."""

import pytest

from tests.storage import story
from tests.storage.commands import succeed
from tests.storage.databases import POOLER, SERVER, connected, every_row, postgres_only
from tests.storage.original_tables import BY_HAND, ROWS
from tracker.storage.checks import problems

pytestmark = postgres_only
UNPROTECTED = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND NOT rowsecurity"


def test_a_web_role_with_every_grant_sees_no_row(role, database):
    web = role("NOLOGIN")
    succeed("tracker", "add-skill", "deps")
    database.run(f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {web}")
    assert database.rows(UNPROTECTED) == []
    assert [table for table in database.tables() if database.rows(f"SELECT 1 FROM {table}", role=web)] == []
    assert database.rows("SELECT skill_name FROM skills") == [("deps",)]


def test_security_that_is_off_is_reported_and_migrate_switches_it_on(database):
    database.run("ALTER TABLE tracker_message DISABLE ROW LEVEL SECURITY; CREATE TABLE not_ours (id integer)")
    ((problem, _),) = problems()
    assert "off for tracker_message." in problem
    succeed("migrate")
    assert (problems(), database.rows(UNPROTECTED)) == ([], [("not_ours",)])


def test_a_login_keeps_its_use_of_adopted_tables_and_a_web_role_does_not(role, bare):
    script, web = role("LOGIN"), role("NOLOGIN")
    bare.run(f"{BY_HAND}{ROWS} GRANT ALL ON skills, issues TO {script}, {web}")
    succeed("migrate")
    assert bare.rows("INSERT INTO issues (skill_name, title) VALUES ('deps', 'T') RETURNING id", role=script) == [(3,)]
    assert [bare.rows("SELECT count(*) FROM issues", role=name) for name in (script, web)] == [[(3,)], [(0,)]]


def test_a_role_that_would_see_no_rows_is_told_so_until_it_joins_the_owner(role, bare, command):
    owner, teammate = role("LOGIN"), role("LOGIN")
    bare.run(f"GRANT CREATE ON SCHEMA public TO {owner}")
    with connected(bare.url_through(SERVER, owner)):
        succeed("migrate")
        succeed("tracker", "add-skill", "deps")
    bare.run(f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {teammate}")
    with connected(bare.url_through(SERVER, teammate)):
        for name in ("surface", "migrate"):
            result = command(name)
            assert (result.code, "Row-level security hides" in result.err) == (2, True)
        bare.run(f"GRANT {owner} TO {teammate}")
        assert succeed("tracker", "ping").out == "ok, 1 skills, 0 issues\n"


@pytest.mark.skipif(not POOLER, reason="TEST_POOLER_URL is not set; see .ci/postgres.sh")
def test_the_whole_loop_runs_through_a_pooler(make_database, command, home):
    database = make_database(migrated=False)
    database.run(BY_HAND)
    with connected(f"{database.url_through(POOLER)}?pgbouncer=true"):
        succeed("migrate")
        story.play(home)
        before = every_row()
        succeed("backup", home / "loop.zip")
        succeed("restore", home / "loop.zip", "--replace")
        assert every_row() == before
        assert succeed("forget", "--quote", story.PNPM, "--json").json["deleted"]["issues"] == 1
    assert database.rows("SELECT attidentity FROM pg_attribute WHERE attrelid = 'issues'::regclass AND attnum = 1") == [
        ("a",)
    ]
