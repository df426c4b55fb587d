"""Options and printing that several actions share."""

import argparse
import math

from tracker.guards.running import TIMEOUT_SECONDS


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
