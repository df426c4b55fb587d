"""Inserts the rows that come by the thousand."""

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
