"""Counting and paging whose cost does not grow with the table."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import cached_property

COUNT_LIMIT = 1000


def bounded_count(rows: QuerySet[Any], limit: int = COUNT_LIMIT) -> int:
    """The number of rows, or `limit` + 1 if there are more."""
    return rows.order_by().values("pk")[: limit + 1].count()


def count_label(count: int, limit: int = COUNT_LIMIT) -> str:
    return f"{limit:,}+" if count > limit else f"{count:,}"


class BoundedPaginator(Paginator):
    """Counts only so far past the page in view, so every row can still be reached."""

    template_name = "tracker/parts/list_paging.html"
    page_in_view = 1

    @property
    def limit(self) -> int:
        return COUNT_LIMIT + (self.page_in_view - 1) * self.per_page

    @cached_property
    def count(self) -> int:
        return bounded_count(self.object_list, self.limit)  # type: ignore[arg-type]

    @property
    def label(self) -> str:
        return count_label(self.count, self.limit)

    @classmethod
    def around(cls, page: str | None, rows: QuerySet[Any], per_page: int) -> "BoundedPaginator":
        paginator = cls(rows, per_page)
        if page and page.isascii() and page.isdigit() and len(page) < 9:
            paginator.page_in_view = max(int(page), 1)
        return paginator


def page_of(request: HttpRequest, rows: QuerySet[Any], per_page: int) -> Page:
    """The page that ?page= asks for. Show its links with tracker/parts/paging.html."""
    number = request.GET.get("page")
    return BoundedPaginator.around(number, rows, per_page).get_page(number)
