"""Takes over `skills` and `issues` tables that were made by hand, with their rows."""

from typing import Any

from django.apps import apps
from django.db import migrations
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import ProjectState
from django.db.models import Model

from correctionloop.home import SettingsError
from tracker.storage import row_security

_FAMILIES = {"Char": "text", "Text": "text", "Integer": "integer", "Auto": "integer", "Date": "date"}


class CreateOrAdoptModel(migrations.CreateModel):
    def database_forwards(
        self, app_label: str, schema_editor: BaseDatabaseSchemaEditor, from_state: ProjectState, to_state: ProjectState
    ) -> None:
        model, connection = to_state.apps.get_model(app_label, self.name), schema_editor.connection
        # `sqlmigrate` prints what an empty database would get.
        if schema_editor.collect_sql or model._meta.db_table not in connection.introspection.table_names():
            super().database_forwards(app_label, schema_editor, from_state, to_state)
        else:
            adopt(model, schema_editor)

    def database_backwards(self, *_: Any, **__: Any) -> None:
        """The table stays: it may have been there first."""


def adopt(model: type[Model], editor: BaseDatabaseSchemaEditor) -> None:
    connection, table = editor.connection, model._meta.db_table
    if obstacle := _obstacle(model, connection):
        raise SettingsError(
            f"This database already has a table named {table}, which cannot be adopted: {obstacle}. "
            "Nothing was changed. Mend or rename that table, or give Correction Loop a database of its own."
        )
    _fill_gaps(model, connection)
    # SQLite's next migration builds the table anew, with the model's constraints.
    if connection.vendor != "sqlite":
        _align_names(model, editor)
    if connection.vendor == "postgresql":
        row_security.keep_logins(connection, table)


def _obstacle(model: type[Model], connection: BaseDatabaseWrapper) -> str:
    table, introspection = model._meta.db_table, connection.introspection
    with connection.cursor() as cursor:
        found = {column.name: column for column in introspection.get_table_description(cursor, table)}
        key = introspection.get_primary_key_columns(cursor, table)
    fields = {str(field.column): field for field in model._meta.concrete_fields}
    if missing := [name for name in fields if name not in found]:
        return f"it has no column {', '.join(missing)}"
    if key != [model._meta.pk.column]:
        return f"its primary key is not {model._meta.pk.column}"
    for name, field in fields.items():
        wanted = _family((field.target_field if field.is_relation else field).get_internal_type())  # type: ignore[attr-defined]
        # SQLite's column types are only hints.
        if connection.vendor != "sqlite" and _family(_field_type(connection, found[name])) != wanted:
            return f"its column {name} is not of type {wanted}"
    if connection.vendor != "sqlite" and "id" in fields and "Auto" not in _field_type(connection, found["id"]):
        return "its id is not an identity column (seam 1 in ddl/portable-ansi.sql)"
    return _extra_column_obstacle(model, connection, [column for name, column in found.items() if name not in fields])


def _extra_column_obstacle(model: type[Model], connection: BaseDatabaseWrapper, extra: list[Any]) -> str:
    to_come = {field.column for field in apps.get_model(model._meta.label)._meta.concrete_fields}
    for column in extra:
        if column.name in to_come:
            return f"Correction Loop needs the name of its column {column.name}"
        if connection.vendor == "sqlite":
            return f"on SQLite its own column {column.name} would be lost"
        if not column.null_ok and column.default is None:
            return f"its column {column.name} is required and has no default"
    return ""


def _field_type(connection: BaseDatabaseWrapper, column: Any) -> str:
    try:
        return connection.introspection.get_field_type(column.type_code, column)
    except KeyError:
        return ""


def _family(field_type: str) -> str:
    return next((family for word, family in _FAMILIES.items() if field_type.endswith(f"{word}Field")), "")


def _fill_gaps(model: Any, connection: BaseDatabaseWrapper) -> None:
    """What a looser table let in: nulls, and issues of a skill that has no row (SQLite checks no keys by default)."""
    rows = model._base_manager.using(connection.alias)
    for field in model._meta.concrete_fields:
        if field.has_default() and not field.null:
            rows.filter(**{f"{field.name}__isnull": True}).update(**{field.name: field.get_default()})
        if field.is_relation:
            targets = field.related_model._base_manager.using(connection.alias)
            orphans = rows.exclude(**{f"{field.name}__in": targets.all()}).values_list(field.name, flat=True)
            targets.bulk_create([field.related_model(pk=name) for name in set(orphans)])


def _align_names(model: type[Model], editor: BaseDatabaseSchemaEditor) -> None:
    """Later migrations find checks and indexes by the names in the model."""
    connection, table = editor.connection, model._meta.db_table
    with connection.cursor() as cursor:
        found = connection.introspection.get_constraints(cursor, table)
    for check in model._meta.constraints:
        # The name that Postgres gives a check written beside its column.
        automatic = f"{check.name.removeprefix('ck_')}_check"
        if check.name not in found and automatic in found and connection.vendor == "postgresql":
            editor.execute(f"ALTER TABLE {table} RENAME CONSTRAINT {automatic} TO {check.name}")
        elif check.name not in found:
            editor.add_constraint(model, check)
    for index in model._meta.indexes:
        if index.name not in found:
            editor.add_index(model, index)
