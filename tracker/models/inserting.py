"""Writes the rows that come by the thousand."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import attrgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper

from tracker.lib.batches import batches

MOST_ROWS = 500
_NEED_NO_PREPARING = (models.BooleanField, models.CharField, models.ForeignKey, models.IntegerField, models.TextField)


def _reader(field: "models.Field[Any, Any]", connection: BaseDatabaseWrapper) -> Callable[[models.Model], Any]:
    """Gives a row's value of the field as the database takes it."""
    value_of = attrgetter(field.attname)
    if type(field) in _NEED_NO_PREPARING:
        return value_of
    prepare: Callable[[Any], Any] = partial(field.get_db_prep_save, connection=connection)
    if type(field) is models.DateTimeField:
        prepare = cache(prepare)  # Slow, and rows share their times.
    return lambda row: prepare(value_of(row))


def insert_all(rows: Sequence[models.Model]) -> None:
    """Like `bulk_create` at half its cost, for rows of one model that hold plain values. They get no ids."""
    if not rows:
        return
    connection, table = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [field for field in table.concrete_fields if not field.primary_key]
    quoted = connection.ops.quote_name
    insert = (
        f"INSERT INTO {quoted(table.db_table)} ({', '.join(quoted(str(field.column)) for field in fields)}) VALUES "
    )
    slots = f"({', '.join(['%s'] * len(fields))})"
    readers = [_reader(field, connection) for field in fields]
    with connection.cursor() as cursor:
        for batch in batches(rows, min(MOST_ROWS, connection.ops.bulk_batch_size(fields, rows))):
            values = [read(row) for row in batch for read in readers]
            cursor.execute(insert + ", ".join([slots] * len(batch)), values)


def update_all(rows: Sequence[models.Model], names: Sequence[str]) -> None:
    """Saves these fields of stored rows of one model. `bulk_update` is slower than saving each."""
    if not rows:
        return
    connection, table = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [*(field for field in table.concrete_fields if field.name in names), table.pk]
    quoted = connection.ops.quote_name
    *changed, chosen = (f"{quoted(str(field.column))} = %s" for field in fields)
    readers = [_reader(field, connection) for field in fields]
    values = [[read(row) for read in readers] for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quoted(table.db_table)} SET {', '.join(changed)} WHERE {chosen}", values)
