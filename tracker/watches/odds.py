"""How long a run of kept chances must be before luck is an unlikely reason for it."""

from collections.abc import Sequence
from fractions import Fraction

BASELINE = 20
SHORTEST_RUN = 3
LONGEST_RUN = 15
LUCK = Fraction(1, 10)
# So many breaches within so many chances show that the fix failed.
RELAPSE = 2
RELAPSE_WITHIN = 5


def rate_before(kept: Sequence[bool]) -> Fraction:
    """The share kept of the latest chances, smoothed by one kept and one broken so that it is never 0 or 1."""
    latest = kept[-BASELINE:]
    return Fraction(sum(latest) + 1, len(latest) + 2)


def run_needed(kept_before: Sequence[bool]) -> int | None:
    """None if the rule was kept so often before the fix that no run we would wait for proves anything."""
    rate = rate_before(kept_before)
    return next((run for run in range(SHORTEST_RUN, LONGEST_RUN + 1) if rate**run < LUCK), None)


def relapse_in(broken: Sequence[bool], breaches: int = RELAPSE) -> list[int]:
    """The positions of the first breaches that lie close enough together; empty if none do."""
    positions = [position for position, is_broken in enumerate(broken) if is_broken]
    for first in range(len(positions) - breaches + 1):
        group = positions[first : first + breaches]
        if group[-1] - group[0] < RELAPSE_WITHIN:
            return group
    return []
