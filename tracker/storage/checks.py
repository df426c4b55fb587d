"""What `doctor` asks of the database itself."""

from django.db import connection

from tracker.storage import row_security


def problems() -> list[tuple[str, str]]:
    """Each is a problem and its mend."""
    found = []
    if tables := row_security.open_tables(connection):
        problem = f"Row-level security is off for {', '.join(tables)}. On Supabase, that opens them to the web API."
        found.append((problem, "Run `correctionloop migrate` as the role that owns them."))
    if tables := row_security.hidden_tables(connection):
        problem = f"Row-level security hides every row of {', '.join(tables)} from this role."
        found.append((problem, "Make this role a member of their owner: GRANT owner TO this_role."))
    if damage := _damage():
        mend = "Bring back a backup with `correctionloop restore FILE --replace`."
        found.append((f"The SQLite file is damaged: {damage}.", mend))
    return found


def _damage() -> str:
    if connection.vendor != "sqlite":
        return ""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA quick_check(1)")
        if (verdict := cursor.fetchone()[0]) != "ok":
            return " ".join(verdict.split())
        cursor.execute("PRAGMA foreign_key_check")
        orphan = cursor.fetchone()
    return f"row {orphan[1]} of {orphan[0]} points to a missing row of {orphan[2]}" if orphan else ""
