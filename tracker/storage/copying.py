"""Copies every row from one database to another, whatever their kinds."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from graphlib import TopologicalSorter
from io import StringIO
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLiteDatabase
from django.db.models import Model

from correctionloop.database import SQLITE
from tracker.lib.errors import Refusal
from tracker.storage.schema import pending_migrations
from tracker.storage.tables import all_models, pages

_ONE_MOMENT = {
    "postgresql": "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
    # SNAPSHOT would let writers go on, but is off in a new database.
    "microsoft": "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE",
}
_ALWAYS_GENERATED = """
    SELECT attrelid::regclass::text, quote_ident(attname) FROM pg_attribute
    WHERE attidentity = 'a' AND attrelid = ANY(%s::regclass[])
"""


@contextmanager
def staging_database(path: Path) -> Iterator[str]:
    """Gives a scratch SQLite file this release's tables, and opens it. Yields its alias."""
    config = {"ENGINE": SQLITE, "NAME": str(path), "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"}}
    config = connections.configure_settings({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]
    # As the default database, so that no migration, however it is written, can reach the real one.
    with _connected(SQLiteDatabase(config)):
        if pending_migrations():
            call_command("migrate", interactive=False, verbosity=0, stderr=StringIO())
    with _connected(SQLiteDatabase(config, alias=str(path))):
        yield str(path)


@contextmanager
def _connected(database: BaseDatabaseWrapper) -> Iterator[None]:
    earlier = connections[DEFAULT_DB_ALIAS] if database.alias == DEFAULT_DB_ALIAS else None
    connections[database.alias] = database
    try:
        yield
    finally:
        database.close()
        if earlier:
            connections[database.alias] = earlier
        else:
            del connections[database.alias]


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read from the database server sees the same state."""
    with transaction.atomic(), connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(_ONE_MOMENT[cursor.db.vendor])
        yield


def replace_rows(*, source: str, target: str) -> None:
    """In one transaction, the database `target` loses its rows and gets those of `source`, ids and all."""
    database, models = connections[target], _parents_first()
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(using=target), database.cursor() as cursor:
        database.ops.execute_sql_flush(database.ops.sql_flush(no_style(), tables))
        # SQL Server cannot put a key's check off until the commit, and issues and proofs point at each other.
        unchecked = database.constraint_checks_disabled() if database.vendor == "microsoft" else nullcontext()
        with _given_ids(database, tables):
            with unchecked:
                for model in models:
                    _copy_table(model, source, database)
            database.check_constraints(table_names=tables)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: Any, source: str, target: BaseDatabaseWrapper) -> None:
    fields, rows = model._meta.concrete_fields, model._base_manager
    try:
        for page in pages(rows.using(source)):
            size = max(target.ops.bulk_batch_size(fields, page), 1)
            for start in range(0, len(page), size):
                # What `loaddata` uses. bulk_create would stamp auto_now columns with the present.
                rows._insert(page[start : start + size], fields=fields, raw=True, using=target.alias)
    except (DataError, IntegrityError, ValidationError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise Refusal(f"A row of {model._meta.db_table} cannot be copied ({cause}). Nothing was changed.") from error


def _parents_first() -> list[type[Model]]:
    """An adopted `issues` table checks its skill at once, not at the commit."""
    parents: dict[Any, list[Any]] = {
        model: [field.related_model for field in model._meta.concrete_fields if field.is_relation and not field.null]
        for model in all_models()
    }
    return list(TopologicalSorter(parents).static_order())


@contextmanager
def _given_ids(database: BaseDatabaseWrapper, tables: list[str]) -> Iterator[None]:
    """An adopted Postgres table takes no id but its own. A failure's rollback puts that back too."""
    with database.cursor() as cursor:
        columns = []
        if database.vendor == "postgresql":
            cursor.execute(_ALWAYS_GENERATED, [tables])
            columns = cursor.fetchall()
        for table, column in columns:
            cursor.execute(f"ALTER TABLE {table} ALTER {column} SET GENERATED BY DEFAULT")
        yield
        for table, column in columns:
            cursor.execute(f"ALTER TABLE {table} ALTER {column} SET GENERATED ALWAYS")
