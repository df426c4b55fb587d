"""Make sure that the database can be used before a command touches it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from correctionloop import __version__, home
from correctionloop.database import SERVER_SETTING, database_url, describe
from tracker.storage import row_security, sqlite
from tracker.storage.tables import OWN_APPS

# Any number will do, as long as every release uses the same.
MIGRATION_LOCK = 0x636C6F6F70


class NewerDatabase(home.SettingsError):
    """A later release has migrated it."""


def ensure_ready(*, remember_server: bool = True) -> None:
    """Create or upgrade a SQLite file; on a server, only check. Raises SettingsError."""
    require_setting()
    if sqlite.is_read_only():
        if pending_migrations():
            raise home.SettingsError(f"The database needs an upgrade first. {home.read_only_message()}")
        return
    if connection.vendor == "sqlite":
        with sqlite.opening_lock():
            if pending_migrations():
                call_command("migrate", interactive=False, verbosity=0)
        return
    if pending_migrations():
        _require_visible_rows()
        raise home.SettingsError(
            f"The database {_address()} lacks this version's tables. Run `correctionloop migrate`."
        )
    if remember_server and home.can_write(home.data_folder()):
        note_server()


def note_server() -> None:
    """So that a later run without the setting does not start a second history in SQLite."""
    if database_url() and connection.vendor != "sqlite" and home.saved(SERVER_SETTING) != _address():
        home.save(SERVER_SETTING, _address())


def require_setting() -> None:
    if settings.DATABASE_PROBLEM:
        raise home.SettingsError(settings.DATABASE_PROBLEM)


def pending_migrations() -> list[tuple[str, str]]:
    """Refuses a database that a newer release has migrated."""
    loader = MigrationLoader(connection)
    applied = loader.applied_migrations
    known = {*loader.disk_migrations, *(old for each in loader.replacements.values() for old in each.replaces)}
    if unknown := sorted(f"{app}.{name}" for app, name in applied if app in OWN_APPS and (app, name) not in known):
        raise NewerDatabase(
            f"The database {_address()} is newer than this version of Correction Loop ({__version__}): "
            f"it has the migration {unknown[-1]}. Upgrade Correction Loop."
        )
    return sorted(node for node in loader.graph.nodes if node not in applied)


@contextmanager
def migrating() -> Iterator[Path | None]:
    """One at a time, and whole or not at all. Gives the copy that was made of a SQLite file, if one was."""
    if connection.vendor == "sqlite":
        with sqlite.opening_lock():
            copy = _copy_before_upgrade()
            # SQLite cannot switch its key checks off inside a transaction; each migration makes its own check.
            with connection.constraint_checks_disabled(), transaction.atomic():
                yield copy
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            _require_visible_rows()
            pending_migrations()
            yield None
            run_deferred_checks()
            row_security.switch_on(connection)
    else:
        pending_migrations()
        yield None


def run_deferred_checks() -> None:
    """Postgres alters no table while checks of its rows wait for the commit."""
    if connection.vendor == "postgresql":
        connection.check_constraints()


def _copy_before_upgrade() -> Path | None:
    pending, path = pending_migrations(), sqlite.database_file()
    if not (pending and path and connection.introspection.table_names()):
        return None
    # Named for the step, so that an upgrade which keeps failing keeps one copy.
    app, name = next((step for step in reversed(pending) if step[0] in OWN_APPS), pending[-1])
    copy = path.with_name(f"{path.name}.before-{app}-{name.partition('_')[0]}")
    sqlite.snapshot(copy)
    return copy


def _require_visible_rows() -> None:
    if "django_migrations" in row_security.hidden_tables(connection):
        raise home.SettingsError(
            f"Row-level security hides the rows of {_address()} from this role. Connect as the role that owns the "
            "tables, or make this one a member of it: GRANT owner TO this_role."
        )


def _address() -> str:
    return describe(connection.settings_dict)
