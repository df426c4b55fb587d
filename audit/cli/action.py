import argparse
import math
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

from tracker.guards.running import TIMEOUT_SECONDS
from tracker.management.base import Command


class Action:
    """One of `audit`'s actions. Its docstring is its help."""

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


def add_timeout(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout", type=_seconds, default=TIMEOUT_SECONDS, metavar="S", help="seconds for a guard (%(default)s)"
    )


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
    return seconds


def indented(text: str) -> list[str]:
    return [f"    {line}" for line in text.splitlines()]
