import argparse
from collections.abc import Iterable, Mapping
from types import SimpleNamespace
from typing import Any

from django.core.management.base import CommandParser

from tracker.management.base import Command


class Action:
    """One subcommand. Its docstring is its help."""

    def __init__(self, command: Command, options: dict[str, Any]) -> None:
        self.command = command
        self.options = SimpleNamespace(**options)

    @property
    def needs_database(self) -> bool:
        return True

    @staticmethod
    def add_arguments(parser: argparse.ArgumentParser) -> None:
        """Besides --json."""

    def run(self) -> None:
        raise NotImplementedError

    def report(self, value: Any, lines: Iterable[str], *, code: int = 0) -> None:
        """Print `value` under --json, else `lines`."""
        if self.options.json:
            self.command.emit_json(value)
        else:
            self.command.say("\n".join(lines))
        if code:
            self.command.exit(code)


class ActionCommand(Command):
    """A command made of subcommands. The action named "" runs when none is given."""

    actions: Mapping[str, type[Action]]
    # Each action says whether it needs one.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        named = parser.add_subparsers(dest="action", required="" not in self.actions, metavar="ACTION")
        for name, action in self.actions.items():
            about: dict[str, Any] = {"help": action.__doc__, "description": action.__doc__}
            self.add_action(named.add_parser(name, **about) if name else parser, action)
        parser.set_defaults(json=False)

    def add_action(self, parser: CommandParser, action: type[Action]) -> None:
        action.add_arguments(parser)
        parser.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print one JSON value")

    def run(self, **options: Any) -> None:
        action = self.actions[options["action"] or ""](self, options)
        if action.needs_database:
            self.open_database()
        action.run()
