from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from audit.ledgers.ingest import ingest
from audit.ledgers.report import FileReport, Report
from tracker.lib.text import counted
from tracker.management import base
from tracker.management.progress import progress_bar

TOTALS = ("entries", "new", "updated", "issues")


class Command(base.Command):
    help = "Bring in retrospectives, ledgers, score histories and exports. No source file is changed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a folder to search, or a file")
        parser.add_argument("--stats", action="store_true", help="show what was found in each file")
        parser.add_argument("--dry-run", action="store_true", help="store nothing")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def run(self, **options: Any) -> None:
        with progress_bar() as progress:
            report = ingest(options["paths"], actor=self.actor, dry_run=options["dry_run"], progress=progress)
        for skipped in report.skipped:
            self.warn(f"Skipped {skipped.path}{f', line {skipped.line}' if skipped.line else ''}: {skipped.reason}")
        for warning in report.warnings:
            self.warn(warning)
        if not report.files:
            self.warn("Found no LEARNING.md, LEARNINGS.md, LESSONS.md, .learnings folder or history.json there.")
        if options["json"]:
            totals = {name: report.total(name) for name in TOTALS}
            files = [_described(file) for file in report.files]
            self.emit_json(
                totals | {"skipped": list(map(asdict, report.skipped)), "warnings": report.warnings, "files": files}
            )
        else:
            if options["stats"]:
                self._print_stats(report)
            self.say(report.summary() + (" Nothing was stored." if options["dry_run"] else ""))
        if any(skipped.line is None for skipped in report.skipped):
            self.exit(1)

    def _print_stats(self, report: Report) -> None:
        self.say(f"{'Entries':>7} {'Dated':>6} {'New':>6} {'Unread':>6}  {'Format':<13}  File")
        for file in report.files:
            reading = file.reading
            counts = f"{file.entries:>7} {file.dated:>6} {file.new:>6} {len(reading.skipped):>6}"
            self.say(f"{counts}  {reading.format:<13}  {reading.path}")
            if file.copy_of:
                self.say(f"{'':>47}a working copy of {file.copy_of}")
            if reading.left_out:
                self.say(f"{'':>47}not lessons: {'; '.join(reading.left_out)}")
        repositories = counted(len({file.repo for file in report.files if file.repo}), "repository", "repositories")
        empty = sum(not file.entries and not file.reading.recurrences for file in report.files)
        self.say(f"\n{repositories}; {report.total('dated')} dated; {counted(empty, 'file')} with no entry.")


def _described(file: FileReport) -> dict[str, Any]:
    reading = file.reading
    place = {"path": reading.path, "format": reading.format, "repo": file.repo, "copy_of": file.copy_of or None}
    return place | {name: getattr(file, name) for name in (*TOTALS, "dated")} | {"left_out": reading.left_out}
