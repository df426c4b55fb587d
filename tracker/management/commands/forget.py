from dataclasses import asdict
from functools import partial
from typing import Any

from django.core.management.base import CommandParser

from tracker.agents.live import switching
from tracker.forgetting import selection
from tracker.forgetting.removal import Removal, forget
from tracker.lib.errors import BadInput
from tracker.lib.text import counted
from tracker.management import base
from tracker.storage.tables import tally


class Command(base.Command):
    help = "Remove a conversation, a project or a quote for good. It is not captured again."

    def add_arguments(self, parser: CommandParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--conversation", metavar="ID", help="its session id, admin number or transcript file")
        what.add_argument("--project", help="its name, folder or remote; it is also excluded from capture")
        what.add_argument("--quote", metavar="TEXT", help="every message that holds these words, and every copy")
        parser.add_argument("--all", action="store_true", help=f"even if over {selection.MOST_MESSAGES} messages do")
        parser.add_argument("--dry-run", action="store_true", help="say what would go, and remove nothing")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def run(self, **options: Any) -> None:
        if options["conversation"]:
            select = partial(selection.of_conversation, options["conversation"])
        elif options["project"]:
            select = partial(selection.of_project, options["project"])
        elif options["quote"]:
            select = partial(selection.of_quote, options["quote"], however_many=options["all"] or options["dry_run"])
        else:
            raise BadInput("Say what to forget: the value given is empty.")
        removal = forget(select, actor=self.actor, dry_run=options["dry_run"])
        if not options["dry_run"]:
            switching.drop_forgotten()
        if options["json"]:
            self.emit_json(asdict(removal))
        else:
            self._describe(removal, "Would forget" if options["dry_run"] else "Forgot")

    def _describe(self, removal: Removal, verb: str) -> None:
        copies = f", and the copies in {counted(removal.rows_erased, 'other row')}" if removal.rows_erased else ""
        self.say(f"{verb} {tally(removal.deleted)}{copies}.")
        if removal.issues_kept:
            self.say(f"Issues that stay, on other evidence: {', '.join(map(str, removal.issues_kept))}.")
        self.say("Out of reach:")
        for place in removal.out_of_reach:
            self.say(f"  {place}")
