from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandParser

from tracker.agents import brief
from tracker.management import base


class Command(base.Command):
    help = "Say what needs attention, in a few lines for an agent. Prints nothing when nothing does."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def run(self, **options: Any) -> None:
        groups = brief.groups()
        if options["json"]:
            self.emit_json({"groups": [asdict(group) for group in groups]})
        elif groups:
            self.say(brief.as_text(groups))
