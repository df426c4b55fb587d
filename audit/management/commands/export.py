from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from audit.ledgers import export
from tracker.lib.errors import BadInput
from tracker.lib.text import counted, printable
from tracker.lib.typed import typed_path
from tracker.management import base
from tracker.projects import find_project
from tracker.skillfiles.editing.files import write_atomically
from tracker.storage.schema import ensure_ready


class Command(base.Command):
    help = "Write the corpus, a project's ledger and digest, or the issues as CSV. With no kind, write them all."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", nargs="?", choices=[*export.FILE_NAMES, "digest"], help="default: all")
        parser.add_argument("path", nargs="?", metavar="PATH", help="a file, a folder or -; default: the data folder")
        parser.add_argument("--out", metavar="PATH", help="the same as PATH")
        parser.add_argument("--project", help="its name, remote or folder; for a ledger, the default is this folder's")
        parser.add_argument("--check", action="store_true", help="write nothing, and exit 1 if a file is out of date")
        parser.add_argument("--replace", action="store_true", help="overwrite a ledger that has entries not ingested")
        parser.add_argument("--json", action="store_true", help="list the files as JSON")

    def run(self, **options: Any) -> None:
        given = options["path"] or options["out"]
        if given == "-" and (options["kind"] in (None, "digest") or options["check"] or options["json"]):
            raise BadInput("Only corpus, ledger or csv can go to standard output, and with neither --check nor --json.")
        planned = _planned(options["kind"], options["project"], typed_path(given).absolute() if given else None)
        if given == "-":
            self.stdout.write(printable(planned[0].text), ending="")
            return
        if not options["check"] and options["kind"] == "digest":
            write_atomically(planned[0].path, planned[0].text.encode())
        elif not options["check"]:
            export.write(planned, replace=options["replace"])
        stale = [output for output in planned if options["check"] and not output.is_fresh()]
        if options["json"]:
            files = [{"kind": o.kind, "path": o.path, "rows": o.rows, "fresh": o not in stale} for o in planned]
            self.emit_json({"files": files})
        else:
            for output in planned:
                verb = "Out of date:" if output in stale else "Up to date:" if options["check"] else "Wrote"
                self.say(f"{verb} {output.path} ({counted(output.rows, 'row')})")
        if stale:
            self.exit(1)


def _planned(kind: str | None, project: str | None, out: Path | None) -> list[export.Output]:
    if kind == "digest":
        return [export.digest_of_file(out or Path.cwd())]
    ensure_ready()
    chosen = project or (str(Path.cwd()) if kind == "ledger" else None)
    return export.outputs(kind, find_project(chosen) if chosen else None, out)
