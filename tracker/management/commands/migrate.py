from typing import Any

from django.core.management.commands import migrate

from tracker.storage import schema, sqlite


class Command(migrate.Command):
    help = "Create or upgrade the tables, adopting `skills` and `issues` if they are there already."

    def execute(self, *args: Any, **options: Any) -> Any:
        schema.require_setting()
        return super().execute(*args, **options)

    def check(self, *args: Any, **kwargs: Any) -> None:
        # The checks connect, and a new SQLite file must not be opened outside the lock.
        with sqlite.opening_lock():
            super().check(*args, **kwargs)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            schema.pending_migrations()
            super().handle(*args, **options)
            return
        with schema.migrating() as copy:
            super().handle(*args, **options)
        if self._called_from_command_line:  # type: ignore[attr-defined]
            schema.note_server()
        if copy:
            self.stderr.write(f"The database was upgraded. Its earlier state is in {copy}.", style_func=str)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        schema.run_deferred_checks()
        super().migration_progress_callback(action, migration, fake)
