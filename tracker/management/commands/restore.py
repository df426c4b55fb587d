from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from tracker.management import base
from tracker.storage import backups
from tracker.storage.tables import tally


class Command(base.Command):
    help = "Bring back a backup, into any kind of database."
    # The database may be the very thing that is broken.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a file that `backup` wrote")
        parser.add_argument("--replace", action="store_true", help="replace what the database holds, keeping a copy")
        parser.add_argument(
            "--new-machine", action="store_true", help="the machine that made the backup stays in use beside this one"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def run(self, **options: Any) -> None:
        restored = backups.restore(options["file"], replace=options["replace"], new_machine=options["new_machine"])
        if options["json"]:
            self.emit_json({**restored.rows, "notes": restored.notes})
        else:
            self.say("\n".join([f"Restored {tally(restored.rows)}.", *restored.notes]))
