from dataclasses import dataclass


@dataclass(slots=True)
class Outcome:
    """What became of one finding: an entry of `findings` in the JSON."""

    quote: str
    score: float
    outcome: str = "none"
    path: str | None = None
    line: int | None = None
    kind: str = "user"
    reason: str | None = None
    skill: str | None = None
    issue: int | None = None
    title: str | None = None
    correction: int | None = None
    count: int | None = None
    suggested_name: str | None = None
    likely_issue: int | None = None
    conflicts_with: int | None = None
