"""The sidebar, in the form that django-unfold takes."""

from typing import Any, get_args

from django.http import HttpRequest
from django.urls import reverse

from tracker.admin import extensions
from tracker.admin.paging import count_label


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
