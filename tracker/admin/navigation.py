"""The sidebar, in the form that django-unfold takes."""

from typing import Any, get_args

from django.http import HttpRequest
from django.urls import reverse

from tracker.admin import extensions
from tracker.admin.extensions import Section, SidebarEntry
from tracker.admin.paging import bounded_count, count_label
from tracker.models import Correction


def _queue(title: str, state: str, icon: str) -> SidebarEntry:
    def count() -> int:
        return bounded_count(Correction.objects.filter(state=state))

    return SidebarEntry("Triage", title, f"admin:{state}", icon, "tracker.view_correction", count)


def _list(section: Section, title: str, model: str, icon: str) -> SidebarEntry:
    app, name = model.split(".")
    return SidebarEntry(section, title, f"admin:{app}_{name}_changelist", icon, f"{app}.view_{name}", None)


CORE = [
    SidebarEntry("Triage", "Dashboard", "admin:index", "space_dashboard", "", None),
    _queue("Review", "review", "inbox"),
    _queue("Needs a new skill", "needs_skill", "add_box"),
    _list("Triage", "Issues", "tracker.issue", "adjust"),
    _list("Library", "Skills", "tracker.skill", "menu_book"),
    _list("Library", "Corrections", "tracker.correction", "format_quote"),
    _list("Sources", "Conversations", "tracker.conversation", "forum"),
    _list("Sources", "Projects", "tracker.project", "folder"),
    _list("Sources", "Capture runs", "tracker.capturerun", "history"),
    _list("Access", "Users", "auth.user", "person"),
    _list("Access", "Groups", "auth.group", "group"),
]


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    links = {
        entry: reverse(entry.url_name)
        for entry in [*CORE, *extensions.sidebar]
        if not entry.permission or request.user.has_perm(entry.permission)
    }
    below_home = [link for link in links.values() if link != reverse("admin:index") and request.path.startswith(link)]
    current = max(below_home, key=len, default=request.path)
    return [
        {
            "title": "" if section == "Triage" else section,
            "items": [_item(entry, link, current) for entry, link in links.items() if entry.section == section],
        }
        for section in get_args(Section)
    ]


def _item(entry: SidebarEntry, link: str, current: str) -> dict[str, Any]:
    count = entry.count() if entry.count else 0
    waiting = count_label(count) if count else ""
    return {"title": entry.title, "icon": entry.icon, "link": link, "active": link == current, "waiting": waiting}
