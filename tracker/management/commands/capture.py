import re
from argparse import ArgumentTypeError
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from correctionloop import home
from tracker.capture.run import CaptureOptions, capture
from tracker.management import base
from tracker.management.findings import report_lines
from tracker.management.progress import progress_bar
from tracker.storage.schema import ensure_ready

UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


def moment(text: str) -> datetime:
    words = text.strip().lower()
    try:
        if words in ("today", "yesterday"):
            day = timezone.localdate() - timedelta(days=words == "yesterday")
            return timezone.make_aware(datetime.combine(day, time.min))
        if span := re.fullmatch(r"(\d+) ?(m|min|minute|h|hour|d|day|w|week)s?( ago)?", words):
            return timezone.now() - timedelta(**{UNITS[span[2][0]]: int(span[1])})
        parsed = datetime.fromisoformat(text.strip())
    except (ValueError, OverflowError):
        raise ArgumentTypeError(f"{text!r} is not a time; use 2026-12-01, 2026-12-01T09:00, 7d or yesterday") from None
    return parsed if timezone.is_aware(parsed) else timezone.make_aware(parsed)


def path(text: str) -> Path:
    return Path(text).expanduser()


class Command(base.Command):
    help = "Read transcripts and file the lasting corrections in them."
    # A dry run must not create the database, so `run` decides.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("paths", nargs="*", type=path, metavar="PATH", help="files or folders (default: every agent's folder)")
        add("--skills", action="append", type=path, metavar="DIR", help="more skills; remembered for later runs")
        add("--since", type=moment, metavar="WHEN", help="only what was said since a date, or a span such as 7d")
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
            judge=not options["no_judge"],
            **{
                name: options[name] for name in ("since", "include_headless", "dry_run", "explain", "budget", "reviews")
            },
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
