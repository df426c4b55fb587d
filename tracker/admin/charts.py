"""Charts drawn on the server. Show one with {% include "tracker/parts/chart.html" with chart=... %}."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Mark:
    label: str
    value: str
    # Per cent of the plot's height.
    height: str


@dataclass(frozen=True)
class Chart:
    """`points` are (label, value), left to right. A value of None is a gap."""

    title: str
    points: Sequence[tuple[str, float | None]]
    kind: Literal["bar", "line"] = "bar"
    maximum: float | None = None
    note: str = ""

    @property
    def top(self) -> float:
        return self.maximum or math.ceil(max((value or 0 for _, value in self.points), default=0)) or 1

    @property
    def marks(self) -> list[Mark]:
        return [
            Mark(label, "" if value is None else f"{round(value, 2):,g}", f"{self._percent(value or 0):.1f}")
            for label, value in self.points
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
