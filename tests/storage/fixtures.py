import uuid

import pytest
from django.core.management import call_command

from tests.storage.commands import run_command
from tests.storage.databases import connected, new_database, on_server


@pytest.fixture
def command(django_db_blocker):
    """As `cli`, but on whichever database is connected, and with no transaction around it."""
    with django_db_blocker.unblock():
        yield run_command


@pytest.fixture(scope="session")
def template(tmp_path_factory, django_db_blocker):
    database = new_database(tmp_path_factory.mktemp("template"))
    with django_db_blocker.unblock(), connected(database.url):
        call_command("migrate", verbosity=0)
    yield database
    database.drop()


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
