"""Collects the T-SQL that SQL Server would be sent: python -m tests.storage.tsql OUTPUT.json

The main paths run on SQLite, so that they take their real branches, and each query is compiled a second time by
mssql-django, for a connection that only writes down what it is given. It runs as a process of its own because
importing that backend patches Django.
"""

import copy
import itertools
import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

import tests.isolation

MOST_PARAMETERS = 2100


class Recorder:
    """Stands in for pyodbc's connection and its cursor."""

    description, rowcount, autocommit = (), 0, True

    def __init__(self):
        self.statements, self.faults = {}, {}

    def execute(self, sql, parameters=()):
        if len(parameters) > MOST_PARAMETERS:
            self.faults[sql[:300]] = f"{len(parameters)} parameters"
        # The driver numbers the question marks. Those inside a literal stay.
        numbers = itertools.count(1)
        self.statements[re.sub(r"'[^']*'|\?", lambda m: f"@P{next(numbers)}" if m[0] == "?" else m[0], sql)] = None
        return self

    def cursor(self):
        return self

    __enter__ = cursor

    def fetchall(self):
        return []

    def fetchmany(self, size):
        return []

    def fetchone(self):
        return (1,)

    def close(self, *_):
        """Nothing is open, and nothing is ever committed."""

    commit = rollback = nextset = __exit__ = close


def sql_server(recorder):
    from django.db import connections
    from django.db.utils import ConnectionHandler

    from correctionloop.database import database_settings

    settings = ConnectionHandler({"default": database_settings("mssql://loop@localhost/loop")}).settings["default"]
    from mssql.base import DatabaseWrapper

    server = connections["sql_server"] = DatabaseWrapper(settings, "sql_server")
    server.connection, server.autocommit, server.driver_charset = recorder, True, None
    server.sql_server_version, server.to_azure_sql_db, server.supports_mars = 2016, False, True
    return server


def record_migrations(server):
    from django.db.migrations.executor import MigrationExecutor
    from django.db.migrations.state import ProjectState

    executor, state = MigrationExecutor(None), ProjectState()
    for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True):
        with server.schema_editor(atomic=False) as editor:
            state = migration.apply(state, editor)


def shadow_queries(server, recorder):
    from django.core.exceptions import EmptyResultSet
    from django.db.models.sql import compiler

    def shadow(original, query, arguments):
        twin = query.get_compiler(using=server.alias)
        server.autocommit = not original.connection.in_atomic_block
        inserting = isinstance(original, compiler.SQLInsertCompiler)
        if inserting:
            query.objs = query.objs[: server.ops.bulk_batch_size(query.fields, query.objs)]
            twin.returning_fields = arguments.get("returning_fields") if len(query.objs) == 1 else None
        with suppress(EmptyResultSet), server.cursor() as cursor:
            for sql, parameters in twin.as_sql() if inserting else [twin.as_sql()]:
                if sql:
                    cursor.execute(sql, parameters)

    def wrap(execute_sql, first_argument):
        def both(self, *positional, **named):
            if self.connection.vendor == "sqlite":
                query = copy.copy(self.query) if first_argument == "returning_fields" else self.query.clone()
                try:
                    shadow(self, query, dict(zip([first_argument], positional, strict=False)) | named)
                except Exception as error:
                    recorder.faults[f"a query on {query.model}"] = repr(error)
            return execute_sql(self, *positional, **named)

        return both

    compiler.SQLCompiler.execute_sql = wrap(compiler.SQLCompiler.execute_sql, "result_type")
    compiler.SQLInsertCompiler.execute_sql = wrap(compiler.SQLInsertCompiler.execute_sql, "returning_fields")


def record_model_faults(server, recorder):
    from tracker.storage.tables import all_models

    for model in all_models():
        indexed = {name.lstrip("-") for index in model._meta.indexes for name in index.fields}
        for field in model._meta.concrete_fields:
            if (field.db_index or field.unique or field.name in indexed) and "max" in field.db_type(server):
                recorder.faults[str(field)] = "an index on unbounded text"


def main(output):
    os.environ["DJANGO_SETTINGS_MODULE"] = "correctionloop.settings"
    os.chdir(home := tests.isolation.scratch)
    import django

    django.setup()
    from tests.storage import story

    story.succeed("migrate")
    server = sql_server(recorder := Recorder())
    record_model_faults(server, recorder)
    record_migrations(server)
    migrations, recorder.statements = list(recorder.statements), {}
    shadow_queries(server, recorder)
    story.play_everything(home)
    story.visit_every_page()
    story.succeed("forget", "--project", "shop")
    story.succeed("forget", "--quote", "lockfile")
    found = {"migrations": migrations, "queries": list(recorder.statements), "faults": recorder.faults}
    output.write_text(json.dumps(found), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
