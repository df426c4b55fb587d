"""Charts drawn on the server. Show one with {% include "tracker/parts/chart.html" with chart=... %}."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Literal


@dataclass(frozen=True)
class Mark:
    label: str
    value: str
    # Per cent of the plot's height.
    height: str
    detail: str = ""
    flag: str = ""
    link: str = ""


@dataclass(frozen=True)
class Chart:
    """`points` are (label, value), left to right. A value of None is a gap."""

    title: str
    points: Sequence[tuple[str, float | None]]
    kind: Literal["bar", "line"] = "bar"
    maximum: float | None = None
    note: str = ""
    # For each point, if given: what its value was worked out from, a short label below it, and where it leads.
    details: Sequence[str] = ()
    flags: Sequence[str] = ()
    links: Sequence[str] = ()

    @property
    def is_flagged(self) -> bool:
        return any(self.flags)

    @property
    def top(self) -> float:
        return self.maximum or math.ceil(max((value or 0 for _, value in self.points), default=0)) or 1

    @property
    def marks(self) -> list[Mark]:
        extras = (chain(texts, repeat("")) for texts in (self.details, self.flags, self.links))
        return [
            Mark(label, "" if value is None else f"{round(value, 2):,g}", f"{self._percent(value or 0):.1f}", *more)
            for (label, value), more in zip(self.points, zip(*extras, strict=False), strict=False)
        ]

    @property
    def line(self) -> str:
        """The points of an SVG polyline in a 100 by 100 box."""
        return " ".join(
            f"{(index + 0.5) * 100 / len(self.points):.1f},{100 - self._percent(value):.1f}"
            for index, (_, value) in enumerate(self.points)
            if value is not None
        )

    def _percent(self, value: float) -> float:
        return min(max(100 * value / self.top, 0), 100)
