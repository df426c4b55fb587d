"""Numbers that link to a list. Each is counted by that list's own query, so the two cannot differ."""

from copy import copy
from dataclasses import dataclass

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, QueryDict
from django.utils.http import urlencode

from tracker.admin.base import listing
from tracker.admin.paging import count_label


@dataclass(frozen=True)
class Count:
    number: int
    url: str

    def __str__(self) -> str:
        return count_label(self.number)


def count_of(request: HttpRequest, model: type[Model], **query: str | int) -> Count:
    """How many rows the model's list shows for this query string, and its address."""
    opened, parameters = copy(request), urlencode(query)
    opened.GET = QueryDict(parameters)
    number = admin.site.get_model_admin(model).get_changelist_instance(opened).result_count
    return Count(number, f"{listing(model)[1]}?{parameters}".removesuffix("?"))
