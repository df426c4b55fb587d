"""Writes the rows that come by the thousand."""

from collections.abc import Sequence

from django.db import DEFAULT_DB_ALIAS, connections, models

from tracker.lib.batches import batches

MOST_ROWS = 500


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
    with connection.cursor() as cursor:
        for batch in batches(rows, min(MOST_ROWS, connection.ops.bulk_batch_size(fields, rows))):
            values = [
                field.get_db_prep_save(getattr(row, field.attname), connection) for row in batch for field in fields
            ]
            cursor.execute(insert + ", ".join([slots] * len(batch)), values)


def update_all(rows: Sequence[models.Model], names: Sequence[str]) -> None:
    """Saves these fields of stored rows of one model. `bulk_update` is slower than saving each."""
    if not rows:
        return
    connection, table = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [*(field for field in table.concrete_fields if field.name in names), table.pk]
    quoted = connection.ops.quote_name
    *changed, chosen = (f"{quoted(str(field.column))} = %s" for field in fields)
    values = [[field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields] for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quoted(table.db_table)} SET {', '.join(changed)} WHERE {chosen}", values)
