"""Postgres row-level security. With it on and no policy, Supabase's web API sees no row, and the owner sees all."""

from django.db.backends.base.base import BaseDatabaseWrapper

from tracker.storage.tables import all_models

_TABLES = "SELECT relname FROM pg_class WHERE relname = ANY(%s) AND relkind = 'r' AND pg_table_is_visible(oid) AND {}"
_LOGINS_WITH_ACCESS = """
    SELECT quote_ident(rolname) FROM pg_roles, pg_class
    WHERE pg_class.oid = %s::regclass AND NOT relrowsecurity
      AND rolcanlogin AND NOT rolbypassrls AND rolname NOT IN ('anon', 'authenticated')
      AND NOT pg_has_role(pg_roles.oid, relowner, 'USAGE')
      AND has_table_privilege(pg_roles.oid, pg_class.oid, 'SELECT, INSERT, UPDATE, DELETE')
"""


def switch_on(connection: BaseDatabaseWrapper) -> None:
    for table in _tables(connection, "NOT relrowsecurity AND pg_has_role(relowner, 'USAGE')"):
        with connection.cursor() as cursor:
            cursor.execute(f"ALTER TABLE {connection.ops.quote_name(table)} ENABLE ROW LEVEL SECURITY")


def open_tables(connection: BaseDatabaseWrapper) -> list[str]:
    return _tables(connection, "NOT relrowsecurity")


def hidden_tables(connection: BaseDatabaseWrapper) -> list[str]:
    """The tables that would look empty to this role."""
    return _tables(connection, "row_security_active(oid) AND oid NOT IN (SELECT polrelid FROM pg_policy)")


def keep_logins(connection: BaseDatabaseWrapper, table: str) -> None:
    """Before security goes on for an adopted table: the roles that log in and use it go on doing so."""
    with connection.cursor() as cursor:
        cursor.execute(_LOGINS_WITH_ACCESS, [table])
        if roles := ", ".join(name for (name,) in cursor.fetchall()):
            cursor.execute(f"CREATE POLICY earlier_logins ON {table} TO {roles} USING (true)")


def _tables(connection: BaseDatabaseWrapper, condition: str) -> list[str]:
    if connection.vendor != "postgresql":
        return []
    names = ["django_migrations", *(model._meta.db_table for model in all_models())]
    with connection.cursor() as cursor:
        cursor.execute(_TABLES.format(condition), [names])
        return sorted(name for (name,) in cursor.fetchall())
