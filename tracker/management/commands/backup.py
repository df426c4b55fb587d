from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from tracker.management import base
from tracker.storage import backups
from tracker.storage.tables import tally


class Command(base.Command):
    help = "Write the whole database, the copies for undo and the saved settings to one file. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="an earlier backup of this name is replaced")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def run(self, **options: Any) -> None:
        rows = backups.backup(options["file"])
        if options["json"]:
            self.emit_json({"file": options["file"], **rows})
        else:
            self.say(f"Backed up to {options['file']}: {tally(rows)}.")
