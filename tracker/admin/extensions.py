"""Where other apps add routes, panels and sidebar entries to the admin."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import URLPattern

Page = Literal["dashboard", "issue", "skill", "settings"]
# "top" and "main" are the wide column, above and below the page's own content; "actions" is its row of buttons.
# The issue page alone has "why", "fix" and "watch", in that order.
Slot = Literal["top", "why", "fix", "watch", "main", "side", "actions"]
Section = Literal["Triage", "Library", "Health", "Sources", "Access"]
PanelContext = Callable[[HttpRequest, Any], dict[str, Any] | None]


@dataclass(frozen=True)
class Panel:
    template: str
    context: PanelContext | None
    slot: Slot
    permission: str


@dataclass(frozen=True)
class SidebarEntry:
    section: Section
    title: str
    url_name: str
    icon: str
    permission: str
    count: Callable[[], int] | None


routes: list[URLPattern] = []
sidebar: list[SidebarEntry] = []
_panels: dict[Page, list[Panel]] = defaultdict(list)


def add_panel(
    page: Page, template: str, context: PanelContext | None = None, *, slot: Slot = "main", permission: str = ""
) -> None:
    """The template gets `issue` or `skill`, and what `context(request, row)` returns; None hides the panel."""
    _panels[page].append(Panel(template, context, slot, permission))


def add_sidebar_entry(
    section: Section, title: str, url_name: str, icon: str, permission: str = "", count: Callable[[], int] | None = None
) -> None:
    """`icon` is the name of a Material Symbol."""
    sidebar.append(SidebarEntry(section, title, url_name, icon, permission, count))


def render_panels(request: HttpRequest, page: Page, row: Any = None) -> dict[str, list[str]]:
    """The HTML of the page's panels, by slot."""
    rendered: dict[str, list[str]] = defaultdict(list)
    for panel in _panels[page]:
        if panel.permission and not request.user.has_perm(panel.permission):
            continue
        context = panel.context(request, row) if panel.context else {}
        if context is not None:
            rendered[panel.slot].append(render_to_string(panel.template, {page: row, **context}, request))
    return dict(rendered)
