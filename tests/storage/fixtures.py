import shutil
import uuid

import pytest
from django.core.management import call_command

from correctionloop.home import private_folder
from tests.storage.commands import run_command
from tests.storage.databases import SERVER, SQLiteFile, connected, new_database, on_server


@pytest.fixture
def command(django_db_blocker):
    """As `cli`, but on whichever database is connected, and with no transaction around it."""
    with django_db_blocker.unblock():
        yield run_command


def _migrated(database, blocker):
    with blocker.unblock(), connected(database.url):
        call_command("migrate", verbosity=0)
    return database


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory, django_db_blocker):
    return _migrated(SQLiteFile(tmp_path_factory.mktemp("template") / "empty.sqlite3"), django_db_blocker)


@pytest.fixture(scope="session")
def template(request, tmp_path_factory, django_db_blocker):
    if not SERVER:
        return request.getfixturevalue("sqlite_template")
    database = _migrated(new_database(tmp_path_factory.mktemp("template")), django_db_blocker)
    request.addfinalizer(database.drop)
    return database


@pytest.fixture
def data_file(home, sqlite_template):
    """Gives the data folder its tables, which a process of the test's own would take seconds to make."""
    shutil.copy2(sqlite_template.path, private_folder() / "correctionloop.sqlite3")


@pytest.fixture
def make_database(tmp_path, request):
    made = []

    def make(*, migrated=True, like=None):
        made.append(new_database(tmp_path, like or (request.getfixturevalue("template") if migrated else None)))
        return made[-1]

    yield make
    for database in made:
        database.drop()


@pytest.fixture
def database(make_database, command):
    """Migrated, empty and connected."""
    with connected((made := make_database()).url):
        yield made


@pytest.fixture
def bare(make_database, command):
    """Connected, with no tables."""
    with connected((made := make_database(migrated=False)).url):
        yield made


@pytest.fixture
def role():
    """Makes Postgres roles. Ask for it before any database, so that it is cleared away after them."""
    names = []

    def make(options=""):
        names.append(f"role_{uuid.uuid4().hex}")
        on_server(f"CREATE ROLE {names[-1]} {options}")
        return names[-1]

    yield make
    for name in names:
        on_server(f"DROP ROLE {name}")
