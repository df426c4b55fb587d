"""Dates as people write them."""

import re
import unicodedata
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time

_MONTHS = (
    "january januar janvier enero janeiro gennaio января",
    "february februar fevrier febrero fevereiro febbraio февраля",
    "march marz mars marzo marco марта",
    "april avril abril aprile апреля",
    "may mai mayo maio maggio мая",
    "june juni juin junio junho giugno июня",
    "july juli juillet julio julho luglio июля",
    "august aout agosto августа",
    "september septembre septiembre setembro settembre сентября",
    "october oktober octobre octubre outubro ottobre октября",
    "november novembre noviembre novembro ноября",
    "december dezember decembre diciembre dezembro dicembre декабря",
)
_YEAR, _NAME, _NTH = r"(?P<year>(?:19|20)\d\d)", r"(?P<name>[^\W\d_]{3,10})\.?", r"(?:st|nd|rd|th|er|\.)?"
_TIME = r"(?:[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:Z| ?UTC|[+-]\d\d:?\d\d)?)?"
_YEAR_LAST = rf"(?<![\d./-])(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark){_YEAR}(?!\d)"
_SPELLINGS = tuple(
    map(
        re.compile,
        (
            rf"(?<!\d){_YEAR}[-/.‑](?P<month>\d\d?)[-/.‑](?P<day>\d\d?)(?!\d)(?:/\d\d?\b)?{_TIME}",
            rf"{_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일]?",
            rf"\b{_NAME} (?P<day>\d\d?){_NTH},? {_YEAR}\b",
            rf"\b(?P<day>\d\d?){_NTH}(?: de | |-){_NAME}(?: de |,? |-){_YEAR}\b",
            _YEAR_LAST,
            rf"(?<![\w.]){_YEAR}(?P<month>[01]\d)(?P<day>[0-3]\d)(?![\w.])",
        ),
    )
)
_EDGE = " \t-–—:：|·•,/"


@dataclass
class Dates:
    """Reads one file's dates. Whether 03/04/2026 starts with the day is settled by its other dates, or not at all."""

    day_first: bool | None = None
    ambiguous: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, text: str) -> "Dates":
        pairs = [(int(found["first"]), int(found["second"])) for found in re.finditer(_YEAR_LAST, text)]
        orders = {first > 12 for first, second in pairs if (first > 12) != (second > 12)}
        return cls(orders.pop() if len(orders) == 1 else None)

    def find(self, text: str) -> date | None:
        found = _search(text)
        return self._date(found) if found else None

    def settled(self, text: str) -> str:
        """As YYYY-MM-DD, if only the file's other dates tell what `text` is."""
        day = self.find(text) if re.match(_YEAR_LAST, text) and moment(text) is None else None
        return str(day or text)

    def take(self, text: str) -> tuple[date | None, str]:
        """The date, and the text without it if it stands at either end."""
        found = _search(text)
        day = self._date(found) if found else None
        if found is None or day is None:
            return None, text
        before, after = text[: found.start()], text[found.end() :]
        if _opens(before):
            return day, re.sub(r"^[\])*]*(?:\s*\([^)]{0,40}\)(?=\s*[-–—:|·]))?", "", after).lstrip(_EDGE)
        if not after.strip(_EDGE + "])）*") and before.rstrip()[-1] in _EDGE + "[(（":
            return day, before.rstrip(_EDGE + "[(（")
        return day, text

    def _date(self, found: re.Match[str]) -> date | None:
        parts = found.groupdict()
        if "first" in parts:
            first, second = int(parts["first"]), int(parts["second"])
            if self.day_first is None and parts["mark"] != "." and first != second and max(first, second) <= 12:
                self.ambiguous.append(found[0])
                return None
            day_first = first > 12 or (second <= 12 and (self.day_first or parts["mark"] == "."))
            day, month = (first, second) if day_first else (second, first)
        else:
            day, month = int(parts["day"]), _month(parts["name"]) if "name" in parts else int(parts["month"])
        try:
            return date(int(parts["year"]), month, day)
        except ValueError:
            return None


def starts_with_date(text: str) -> bool:
    found = _search(text[:60])
    return found is not None and _opens(text[: found.start()])


def moment(text: str) -> datetime | None:
    """A time stamp, taken as UTC if it names no zone; for a date alone, its noon."""
    try:
        if text.isdecimal() and len(text) in (10, 13):
            return datetime.fromtimestamp(int(text[:10]), UTC)
        if len(text) > 10 and 1900 < (exact := datetime.fromisoformat(text)).year < 3000:
            return exact if exact.tzinfo else exact.replace(tzinfo=UTC)
    except ValueError:
        pass
    day = Dates().find(text)
    return datetime.combine(day, time(12), UTC) if day else None


def day_of(text: str) -> date | None:
    at = moment(text)
    return at.date() if at else None


def _search(text: str) -> re.Match[str] | None:
    found = (match for spelling in _SPELLINGS for match in spelling.finditer(text[:400]))
    real = (match for match in found if "name" not in match.groupdict() or _month(match["name"]))
    return min(real, key=re.Match.start, default=None)


def _opens(before: str) -> bool:
    return bool(re.fullmatch(r"\W*(?:(?:date|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\W*)?", before, re.IGNORECASE))


def _month(name: str) -> int:
    """0 if it is no month."""
    plain = "".join(char for char in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(char))
    named = (number for number, names in enumerate(_MONTHS, 1) if f" {plain}" in f" {names}")
    return next(named, 0)
