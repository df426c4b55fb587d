from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from tracker.lib.text import counted
from tracker.models import Issue

# How many cases of one kind are named; the rest are counted.
NAMED = 20


@dataclass(frozen=True, slots=True)
class Problem:
    kind: str
    problem: str
    mend: str
    issue: int | None = None


Check = Callable[[], Iterable[Problem]]


def for_issues(kind: str, rows: QuerySet[Issue], problem: str, mend: str) -> Iterator[Problem]:
    """`problem` follows the issue's number, and `mend` may hold {id}."""
    found = list(rows.order_by("pk").values_list("pk", flat=True))
    for pk in found[:NAMED]:
        yield Problem(kind, f"Issue {pk} {problem}.", mend.format(id=pk), pk)
    yield from the_rest(kind, len(found))


def the_rest(kind: str, total: int) -> Iterator[Problem]:
    if total > NAMED:
        yield Problem(
            kind, f"{counted(total - NAMED, 'more case')} of this kind.", "Mend those above, then look again."
        )
