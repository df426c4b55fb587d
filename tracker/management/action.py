import argparse
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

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
