from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from correctionloop import home
from tracker.capture.run import CaptureOptions, capture
from tracker.lib.typed import typed_moment
from tracker.management import base
from tracker.management.findings import report_lines
from tracker.management.progress import progress_bar
from tracker.storage.schema import ensure_ready


class Command(base.Command):
    help = "Read transcripts and file the lasting corrections in them."
    # A dry run must not create the database, so `run` decides.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("paths", nargs="*", type=Path, metavar="PATH", help="files or folders (default: every agent's folder)")
        add("--skills", action="append", type=Path, metavar="DIR", help="more skills; remembered for later runs")
        add("--since", metavar="WHEN", help="only what was said since a date, or a span such as 7d")
        add("--include-headless", action="store_true", help="also read runs with no person at the keyboard")
        add("--reviews", action="store_true", help="also read this project's review comments with gh, from now on")
        add("--dry-run", action="store_true", help="show what would be filed, and store nothing")
        add("--explain", action="store_true", help="give a finding for every new human message")
        add("--budget", type=int, metavar="TOKENS", help="stop asking the language model after this many tokens")
        add("--no-judge", action="store_true", help="store the messages and leave them for a later run to judge")
        add("--json", action="store_true", help="print one JSON object")

    def run(self, **options: Any) -> None:
        if not options["dry_run"]:
            ensure_ready()
            if options["include_headless"]:
                home.save("include_headless", True)
        wanted = CaptureOptions(
            paths=options["paths"],
            skill_folders=options["skills"] or (),
            since=typed_moment(options["since"], timezone.get_current_timezone()) if options["since"] else None,
            judge=not options["no_judge"],
            **{name: options[name] for name in ("include_headless", "dry_run", "explain", "budget", "reviews")},
        )
        with progress_bar() as progress:
            report = capture(wanted, progress)
        for warning in report.warnings:
            self.warn(f"warning: {warning}")
        for failure in report.failures:
            self.warn(f"ERROR: {failure}")
        if options["json"]:
            self.emit_json(report.as_json())
        else:
            self.say("\n".join(report_lines(report, explain=options["explain"])))
            if options["dry_run"]:
                self.say("Dry run: nothing was stored.")
        if report.failures:
            self.exit(1)
