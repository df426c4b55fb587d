"""Which database to use, from DATABASE_URL or the data folder."""

import importlib
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import environ

from correctionloop.environment import DATABASE_VARIABLES
from correctionloop.home import SettingsError, can_write, data_folder, read_only_message, saved, setting_path
from tracker.lib.text import one_line

SQLITE = "django.db.backends.sqlite3"
SCHEMES = ("postgres", "postgresql", "mssql", "sqlite")
# Saved once a server has been used, so that a run without the setting does not start a second, empty history.
SERVER_SETTING = "server_database"


def database_url() -> str:
    return next((url for name in DATABASE_VARIABLES if (url := os.environ.get(name, "").strip())), "")


def sqlite_settings(path: Path | str) -> dict[str, Any]:
    options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; PRAGMA cache_size=-20000",
    }
    is_read_only = isinstance(path, Path) and os.path.isfile(path) and not _is_writable(path)  # noqa: PTH113
    if is_read_only:
        options = _read_only_options(Path(path))
    return {"ENGINE": SQLITE, "NAME": str(path), "OPTIONS": options, "READ_ONLY": is_read_only}


def _is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and can_write(path.parent)


def _read_only_options(path: Path) -> dict[str, Any]:
    """SQLite reads a write-ahead log through an index file, which a reader here can use but cannot make."""
    address = f"{path.as_uri()}?mode=ro"
    if not Path(f"{path}-wal").exists():
        return {"database": f"{address}&immutable=1"}
    if Path(f"{path}-shm").exists():
        return {"database": address, "timeout": 60}
    # With no locks to share, the index is built in memory.
    lockless = "win32-none" if os.name == "nt" else "unix-none"
    return {"database": f"{address}&vfs={lockless}", "init_command": "PRAGMA locking_mode=EXCLUSIVE"}


def database_settings(url: str) -> dict[str, Any]:
    default_file = data_folder() / "correctionloop.sqlite3"
    if not url:
        if server := saved(SERVER_SETTING):
            raise SettingsError(
                f"DATABASE_URL is not set, but this data folder last used {server}. Set it again, "
                "or run `correctionloop config use-sqlite` to go back to the local file."
            )
        return sqlite_settings(default_file)
    scheme = url.partition("://")[0]
    if scheme not in SCHEMES:
        raise SettingsError("DATABASE_URL must start with postgres://, postgresql://, mssql:// or sqlite://.")
    if scheme == "sqlite":
        name = unquote(url.removeprefix("sqlite://").removeprefix("/").partition("?")[0])
        return sqlite_settings(name if name == ":memory:" else setting_path("DATABASE_URL", name or str(default_file)))
    # Past a slash or a question mark, the rest of a password would be taken for the host or the name, and shown.
    if re.search(r"^[^/?]*(?:/[^?]*|(?:/[^?]*)?\?[^=]*)@", url.partition("://")[2]):
        raise SettingsError("DATABASE_URL has / or ? in its password. Write them as %2F and %3F.")
    try:
        config = environ.Env.db_url_config(url)
    except ValueError:
        raise SettingsError("DATABASE_URL is not a valid URL. Check its port, and %-escape its password.") from None
    return _sql_server(config) if scheme == "mssql" else _postgres(config)


def _postgres(config: dict[str, Any]) -> dict[str, Any]:
    options = {"connect_timeout": 10, **config.get("OPTIONS", {})}
    # Prisma-style hints that Supabase adds to its URLs; libpq refuses them.
    for hint in ("pgbouncer", "supa"):
        options.pop(hint, None)
    # A transaction pooler hands each statement to any connection, so no cursor may outlive one.
    return {**config, "OPTIONS": options, "DISABLE_SERVER_SIDE_CURSORS": True, "CONN_HEALTH_CHECKS": True}


def _sql_server(config: dict[str, Any]) -> dict[str, Any]:
    try:
        importlib.import_module("pyodbc")
    except ImportError as error:
        raise SettingsError(f"SQL Server needs unixODBC and Microsoft's ODBC driver ({error}).") from error
    return {**config, "OPTIONS": {"connection_timeout": 10, "connection_retries": 0, **config.get("OPTIONS", {})}}


def describe(config: dict[str, Any]) -> str:
    """The database's address, without credentials."""
    if config["ENGINE"] == SQLITE:
        return str(config["NAME"])
    port = f":{config['PORT']}" if config.get("PORT") else ""
    return f"{config['ENGINE'].rpartition('.')[2]}://{config.get('HOST', '')}{port}/{config.get('NAME', '')}"


def describe_failure(error: Exception) -> str:
    from django.conf import settings

    from tracker.lib.redact import redact

    config: dict[str, Any] = settings.DATABASES["default"]
    if config.get("READ_ONLY") and "readonly" in str(error):
        return read_only_message(Path(config["NAME"]).parent)
    message = f"The database {describe(config)} cannot be used: {redact(one_line(str(error)))}"
    password = str(config.get("PASSWORD") or config.get("OPTIONS", {}).get("password") or "")
    return re.sub(rf"(?<!\w){re.escape(password)}(?!\w)", "***", message) if password else message
