from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandParser

from audit.doctor import Diagnosis, diagnose
from tracker.lib.text import counted
from tracker.management import base


class Command(base.Command):
    help = "Check the settings and the data, and name the mend for each problem. Exit 1 if there is one."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--fix", action="store_true", help="set wrong counters right and clear a hook's past fault")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def run(self, **options: Any) -> None:
        found = diagnose(mend_counters=options["fix"])
        if options["json"]:
            self.emit_json({"ok": not found.problems, **asdict(found)})
        else:
            self._print(found)
        if found.problems:
            self.exit(1 if found.database_usable else 2)

    def _print(self, found: Diagnosis) -> None:
        if found.counters_mended:
            self.say(f"Mended {counted(found.counters_mended, 'counter')}.")
        for label, problems in (("PROBLEM", found.problems), ("warning", found.warnings)):
            for problem in problems:
                self.say(f"{label}  {problem.problem}\n         {problem.mend}")
        self.say("Problems were found." if found.problems else "No problems found.")
