"""A database whose changes are thrown away, so that a dry run is the real pipeline."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection, transaction

from correctionloop.database import sqlite_settings
from tracker.storage.schema import ensure_ready


@contextmanager
def throwaway_database() -> Iterator[None]:
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        ensure_ready(remember_server=False)
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        return
    # A copy, because a long SQLite transaction would keep every other writer waiting.
    real = dict(connection.settings_dict)
    with tempfile.TemporaryDirectory(prefix="correctionloop-") as folder:
        copy = Path(folder) / "dry-run.sqlite3"
        if Path(real["NAME"]).is_file():
            connection.ensure_connection()
            with closing(sqlite3.connect(copy)) as target:
                connection.connection.backup(target)
        connection.close()
        connection.settings_dict.update(sqlite_settings(copy))
        try:
            ensure_ready()
            yield
        finally:
            connection.close()
            connection.settings_dict.update(real)
