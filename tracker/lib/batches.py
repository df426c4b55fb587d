"""SQL Server takes about 2,000 parameters a query, so long lists go in parts."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from django.db.models import QuerySet

Item = TypeVar("Item")


def batches(items: Iterable[Item], size: int = 900) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def ahead(items: Iterable[Item], count: int) -> Iterator[Item]:
    """The same items, each made `count` items before it is given."""
    remaining = iter(items)
    made = deque(islice(remaining, count))
    while made:
        made.extend(islice(remaining, 1))
        yield made.popleft()


def matching(rows: "QuerySet[Any, Item]", field: str, values: Iterable[Any]) -> Iterator[Item]:
    """The rows whose `field` is among `values`, however many those are."""
    for batch in batches(values):
        yield from rows.filter(**{f"{field}__in": batch})
