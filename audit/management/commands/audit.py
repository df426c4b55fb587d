from typing import Any

from django.core.management.base import CommandParser

from audit.cli import ACTIONS
from tracker.management import base
from tracker.storage.schema import ensure_ready


class Command(base.Command):
    help = "Did the fix hold, and does the loop work? Scored runs, lessons, proofs, guards and health."
    # `check --ledger` runs where there is none.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
        for name, action in ACTIONS.items():
            own = actions.add_parser(name, help=action.__doc__, description=action.__doc__)
            action.add_arguments(own)
            own.add_argument("--json", action="store_true", help="print one JSON value")

    def run(self, **options: Any) -> None:
        action = ACTIONS[options["action"]](self, options)
        if action.needs_database:
            ensure_ready()
        action.run()
