"""Every table that this project makes, Django's own included."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet

from tracker.lib.text import counted

OWN_APPS = ("tracker", "audit")
# A row can hold a whole skill or tool log.
PAGE_ROWS = 500


def all_models() -> list[type[Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def pages(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    """By key rather than with a cursor, which would not survive a pooler or a write."""
    ordered = rows.order_by("pk")
    page = list(ordered[:PAGE_ROWS])
    while page:
        last, full = page[-1].pk, len(page) == PAGE_ROWS
        yield page
        page = list(ordered.filter(pk__gt=last)[:PAGE_ROWS]) if full else []


def each(rows: QuerySet[Any]) -> Iterator[Any]:
    for page in pages(rows):
        yield from page


def tally(rows: dict[str, int]) -> str:
    """For counts under plural nouns: `1 skill, 3 issues`."""
    return ", ".join(counted(count, nouns.removesuffix("s")) for nouns, count in rows.items())
