"""The sidebar, in the form that django-unfold takes."""

from typing import Any, get_args

from django.http import HttpRequest
from django.urls import reverse

from tracker.admin import extensions
from tracker.admin.extensions import Section, SidebarEntry
from tracker.admin.inbox.pages import count_waiting
from tracker.admin.paging import count_label


def _list(section: Section, title: str, model: str, icon: str) -> SidebarEntry:
    app, name = model.split(".")
    return SidebarEntry(section, title, f"admin:{app}_{name}_changelist", icon, f"{app}.view_{name}", None)


INBOX = "admin:inbox"
# The older addresses of the inbox.
ALSO_INBOX = ("review", "needs_skill", "homeless_rule")
CORE = [
    SidebarEntry("Triage", "Dashboard", "admin:index", "space_dashboard", "", None),
    SidebarEntry("Triage", "Inbox", INBOX, "inbox", "tracker.view_correction", None),
    _list("Triage", "Issues", "tracker.issue", "adjust"),
    _list("Library", "Skills", "tracker.skill", "menu_book"),
    _list("Library", "Corrections", "tracker.correction", "format_quote"),
    _list("Sources", "Conversations", "tracker.conversation", "forum"),
    _list("Sources", "Projects", "tracker.project", "folder"),
    _list("Sources", "Capture runs", "tracker.capturerun", "history"),
    SidebarEntry("Access", "Settings", "admin:settings", "settings", "tracker.view_issue", None),
    _list("Access", "Users", "auth.user", "person"),
    _list("Access", "Groups", "auth.group", "group"),
]
# What a daily user needs. Everything else is folded under "More".
DAILY = ("Dashboard", "Inbox", "Issues", "Skills", "Health", "Settings")


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    entries = sorted([*CORE, *extensions.sidebar], key=lambda entry: get_args(Section).index(entry.section))
    links = {
        entry: _address(entry.url_name)
        for entry in entries
        if not entry.permission or request.user.has_perm(entry.permission)
    }
    below_home = [link for link in links.values() if link != reverse("admin:index") and request.path.startswith(link)]
    current = max(below_home, key=len, default=request.path)
    if request.resolver_match and request.resolver_match.url_name in ALSO_INBOX:
        current = reverse(INBOX)
    items = [_item(request, entry, link, current) for entry, link in links.items()]
    return [
        {"items": [item for item in items if item["title"] in DAILY]},
        {
            "title": "More",
            "collapsible": True,
            "separator": True,
            "items": [item for item in items if item["title"] not in DAILY],
        },
    ]


def _address(url_name: str) -> str:
    """As `may` does, this takes an admin route's name with or without "admin:"."""
    is_ours = any(route.name == url_name for route in extensions.routes)
    return reverse(f"admin:{url_name}" if is_ours else url_name)


def _item(request: HttpRequest, entry: SidebarEntry, link: str, current: str) -> dict[str, Any]:
    count = count_waiting(request).number if entry.url_name == INBOX else entry.count() if entry.count else 0
    waiting = count_label(count) if count else ""
    return {"title": entry.title, "icon": entry.icon, "link": link, "active": link == current, "waiting": waiting}
