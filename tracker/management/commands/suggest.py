from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandParser

from tracker.agents.consult import Suggestion, suggest
from tracker.lib.errors import BadInput
from tracker.management import base
from tracker.models import Issue


class Command(base.Command):
    help = "List known issues that resemble an error. Prints metadata only; `show ID` prints one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--error", default="", metavar="TEXT", help="the error, or a description of it")
        parser.add_argument("--area", default="", help="rank this area's issues higher")
        parser.add_argument("--type", choices=Issue.EntryType.values, help="only issues of this type")
        parser.add_argument("--limit", type=int, default=5, metavar="N", help="default 5")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def run(self, **options: Any) -> None:
        if options["limit"] < 1:
            raise BadInput("--limit must be 1 or more.")
        found = suggest(
            options["error"], area=options["area"], entry_type=options["type"] or "", limit=options["limit"]
        )
        if options["json"]:
            self.emit_json({"suggestions": [asdict(suggestion) for suggestion in found]})
        elif found:
            self.say("\n".join([*map(_line, found), "Each is a hypothesis. `show ID` prints one."]))
        else:
            self.say("No known issue resembles this.")


def _line(found: Suggestion) -> str:
    shown = {"skill": found.skill, "type": found.type, "priority": found.priority, "area": found.area}
    shown |= {"key": found.pattern_key, "heard": str(found.count), "matched": ",".join(found.matched)}
    number = f"#{found.id}" if isinstance(found.id, int) else found.id
    details = (f"{name}={value}" for name, value in shown.items() if value)
    return "  ".join([number, f"{found.score:.2f}", found.status, *details])
