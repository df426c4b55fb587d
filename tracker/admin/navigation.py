"""The sidebar, in the form that django-unfold takes."""

from collections.abc import Callable
from typing import Any, get_args

from django.http import HttpRequest
from django.urls import reverse

from tracker.admin import extensions
from tracker.admin.paging import bounded_count, count_label
from tracker.models import Correction

_LISTS: list[tuple[extensions.Section, str, str, str]] = [
    ("Triage", "Issues", "tracker.issue", "adjust"),
    ("Library", "Skills", "tracker.skill", "menu_book"),
    ("Library", "Corrections", "tracker.correction", "format_quote"),
    ("Sources", "Conversations", "tracker.conversation", "forum"),
    ("Sources", "Projects", "tracker.project", "folder"),
    ("Sources", "Capture runs", "tracker.capturerun", "history"),
    ("Access", "Users", "auth.user", "person"),
    ("Access", "Groups", "auth.group", "group"),
]


def add_core_entries() -> None:
    add = extensions.add_sidebar_entry
    add("Triage", "Dashboard", "admin:index", "space_dashboard")
    add("Triage", "Review", "admin:review", "inbox", "tracker.view_correction", _counter("review"))
    add("Triage", "Needs a new skill", "admin:needs_skill", "add_box", "tracker.view_correction", _counter("needs_skill"))
    for section, title, model, icon in _LISTS:
        app, name = model.split(".")
        add(section, title, f"admin:{app}_{name}_changelist", icon, f"{app}.view_{name}")


def _counter(state: str) -> Callable[[], int]:
    return lambda: bounded_count(Correction.objects.filter(state=state))


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    entries = [entry for entry in extensions.sidebar if not entry.permission or request.user.has_perm(entry.permission)]
    links = {entry: reverse(entry.url_name) for entry in entries}
    current = max((link for link in links.values() if request.path.startswith(link)), key=len, default="")
    return [
        {
            "title": "" if section == "Triage" else section,
            "items": [_item(entry, link, current) for entry, link in links.items() if entry.section == section],
        }
        for section in get_args(extensions.Section)
    ]


def _item(entry: extensions.SidebarEntry, link: str, current: str) -> dict[str, Any]:
    count = entry.count() if entry.count else 0
    waiting = count_label(count) if count else ""
    return {"title": entry.title, "icon": entry.icon, "link": link, "active": link == current, "waiting": waiting}
