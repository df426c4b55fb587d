"""List filters that never load a whole table to offer its values."""

from functools import cached_property
from typing import Any

from django.contrib.admin import ModelAdmin, SimpleListFilter
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from unfold.contrib.filters.admin import TextFilter

EVERYTHING = "all"


class Tabs(SimpleListFilter):
    """The main views of a list, shown above it. The first is the default, but a search looks in all."""

    title = "view"
    parameter_name = "show"
    template = "tracker/parts/tab_filter.html"

    def views(self) -> dict[str, tuple[str, Q]]:
        """Label and condition, by the value in the address."""
        raise NotImplementedError

    @cached_property
    def _views(self) -> dict[str, tuple[str, Q]]:
        return self.views()

    def lookups(self, request: HttpRequest, model_admin: ModelAdmin) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self._views.items()]

    def chosen(self) -> str:
        views = self._views
        searching = any(value for name, value in self.request.GET.items() if name == "q" or name.startswith("status"))
        return str(self.value()) if self.value() in views else EVERYTHING if searching else next(iter(views))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(self._views[self.chosen()][1])


class ContainsFilter(TextFilter):
    lookup = ""

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        text = (self.value() or "").strip()
        return queryset.filter(**{self.lookup: text}) if text else queryset


class ProjectFilter(ContainsFilter):
    """For links that name a project. People use the picker in the header, which holds across pages."""

    title = "project"
    parameter_name = "in_project"
    lookup = "project__name__icontains"

    def has_output(self) -> bool:
        return bool(self.value())


class SkillFilter(ContainsFilter):
    title = "skill"
    parameter_name = "in_skill"
    lookup = "skill__skill_name__icontains"
