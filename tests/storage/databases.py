"""Databases of a test's own, on the server in TEST_DATABASE_URL or as SQLite files."""

import os
import sqlite3
import uuid
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest

SERVER = os.environ.get("TEST_DATABASE_URL", "")
POOLER = os.environ.get("TEST_POOLER_URL", "")
ON_POSTGRES = SERVER.startswith("postgres")

postgres_only = pytest.mark.skipif(not ON_POSTGRES, reason="TEST_DATABASE_URL names no Postgres; see .ci/postgres.sh")
sqlite_only = pytest.mark.skipif(bool(SERVER), reason="the run without TEST_DATABASE_URL covers SQLite")


class SQLiteFile:
    def __init__(self, path):
        self.path, self.url = path, f"sqlite:///{path}"

    def run(self, script):
        with closing(sqlite3.connect(self.path)) as connection:
            connection.executescript(script)

    def rows(self, query):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(query).fetchall()

    def tables(self):
        return sorted(name for (name,) in self.rows("SELECT name FROM sqlite_master WHERE type = 'table'"))

    def drop(self):
        self.path.unlink(missing_ok=True)


class PostgresDatabase:
    def __init__(self, template=None):
        self.name = f"scratch_{uuid.uuid4().hex}"
        self.url = self.url_through(SERVER)
        on_server(f"CREATE DATABASE {self.name} TEMPLATE {template.name if template else 'template0'}")

    def url_through(self, server, user=""):
        parts = urlsplit(server)
        place = f"{user}@{parts.netloc.rpartition('@')[2]}" if user else parts.netloc
        return parts._replace(netloc=place, path=f"/{self.name}").geturl()

    def run(self, script):
        with psycopg.connect(self.url) as connection:
            connection.execute(script)

    def rows(self, query, role="NONE"):
        with psycopg.connect(self.url) as connection:
            connection.execute(f"SET ROLE {role}")
            return connection.execute(query).fetchall()

    def tables(self):
        return sorted(name for (name,) in self.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))

    def drop(self):
        on_server(f"DROP DATABASE {self.name} WITH (FORCE)")


def on_server(statement):
    with psycopg.connect(SERVER, autocommit=True) as connection:
        connection.execute(statement)


def new_database(folder, template=None):
    if ON_POSTGRES:
        return PostgresDatabase(template)
    if SERVER:
        pytest.skip("tests make databases of their own only on SQLite and Postgres")
    database = SQLiteFile(folder / f"{uuid.uuid4().hex}.sqlite3")
    if template:
        template.run(f"VACUUM INTO '{database.path}'")
    return database


@contextmanager
def connected(url):
    """Within this, the default connection is to `url`, so that commands need no process of their own."""
    from django.db import connections
    from django.db.utils import ConnectionHandler

    from correctionloop.database import database_settings

    earlier, own = connections["default"], ConnectionHandler({"default": database_settings(url)})["default"]
    connections["default"] = own
    try:
        yield own
    finally:
        own.close()
        connections["default"] = earlier


def every_row():
    """All that the connected database holds, by table."""
    from tracker.storage.tables import all_models

    return {model._meta.db_table: list(model._base_manager.order_by("pk").values()) for model in all_models()}
