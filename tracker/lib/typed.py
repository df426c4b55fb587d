"""Paths and dates as people type them in an argument or a form. Imports no Django."""

import os
import re
from datetime import date, datetime, time, timedelta, tzinfo
from pathlib import Path

from tracker.lib.errors import BadInput

_SPAN = re.compile(r"(\d+) ?(m|min|minute|h|hour|d|day|w|week)s?( ago)?")
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
_DAY = re.compile(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})")


def typed_path(typed: str | os.PathLike[str]) -> Path:
    path = Path(typed)
    if "\0" in str(path):
        raise BadInput("A path cannot hold a NUL character.")
    try:
        return path.expanduser()
    except RuntimeError:
        raise BadInput(f"{path} is not a path here: this machine has no user {path.parts[0][1:]}.") from None


def typed_moment(text: str, zone: tzinfo | None = None) -> datetime:
    """A day, a day and a time, or a span back from now. `zone` is the machine's unless given."""
    words, now = text.strip().lower(), datetime.now(zone)
    try:
        if words in ("today", "yesterday"):
            moment = datetime.combine(now.date() - timedelta(days=words == "yesterday"), time.min)
        elif span := _SPAN.fullmatch(words):
            moment = now - timedelta(**{_UNITS[span[2][0]]: int(span[1])})
        elif day := _DAY.fullmatch(words):
            moment = datetime.combine(date(*map(int, day.groups())), time.min)
        else:
            moment = datetime.fromisoformat(text.strip())
        return moment if moment.tzinfo else moment.replace(tzinfo=zone) if zone else moment.astimezone()
    except (ValueError, OverflowError, OSError):
        raise BadInput(f"{text!r} is not a date such as 2026-03-14, 2026-03-14T09:00, 7d or yesterday.") from None


def typed_day(text: str, zone: tzinfo | None = None) -> date:
    return typed_moment(text, zone).date()
