"""Make sure that the database can be used before a command touches it."""

from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock

from correctionloop import home
from correctionloop.database import SERVER_SETTING, describe


def ensure_ready(*, remember_server: bool = True) -> None:
    """Create or upgrade a SQLite file; on a server, only check. Raises SettingsError."""
    if settings.DATABASE_PROBLEM:
        raise home.SettingsError(settings.DATABASE_PROBLEM)
    if connection.vendor == "sqlite":
        _prepare_sqlite(str(connection.settings_dict["NAME"]))
        return
    address = describe(connection.settings_dict)
    if _has_pending_migrations():
        raise home.SettingsError(f"The database {address} lacks this version's tables. Run `correctionloop migrate`.")
    if remember_server and home.saved(SERVER_SETTING) != address:
        home.save(SERVER_SETTING, address)


def _prepare_sqlite(name: str) -> None:
    if name == ":memory:" or "mode=memory" in name:
        _migrate()
        return
    path = Path(name)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Also around the check: two processes that switch a new file to WAL together can fail without waiting.
        with FileLock(f"{path}.lock"):
            if not path.exists():
                path.touch(mode=0o600)
            _migrate()
    except OSError as error:
        raise home.SettingsError(f"The database {path} cannot be used: {error}") from error


def _migrate() -> None:
    if _has_pending_migrations():
        call_command("migrate", interactive=False, verbosity=0)


def _has_pending_migrations() -> bool:
    loader = MigrationLoader(connection)
    return any(leaf not in loader.applied_migrations for leaf in loader.graph.leaf_nodes())
