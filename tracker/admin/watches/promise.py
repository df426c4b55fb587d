"""What leads the dashboard: do people repeat themselves less, and do the fixes hold?"""

from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from tracker.admin.base import page_view, render_page
from tracker.admin.charts import Chart
from tracker.admin.counts import count_of
from tracker.admin.extensions import add_panel
from tracker.admin.paging import page_of
from tracker.admin.project_filter import narrow
from tracker.lib.text import counted
from tracker.models import Issue, Message
from tracker.watches import trends

PER_PAGE = 50
_TONES = {"holding": "good", "slipped": "warn", "came_back": "bad"}
_ONLY_IF_ANY = ("slipped", "unmeasured")


def _messages(request: HttpRequest) -> QuerySet[Message]:
    return narrow(request, Message.objects.human().exclude(kind="review"))


def promise(request: HttpRequest, _: None) -> dict[str, Any] | None:
    messages, issues = _messages(request), narrow(request, Issue.objects.all())
    if not (weeks := trends.weeks_of(messages)):
        return None
    points, notes, flags = [], [], []
    for week in weeks:
        said = messages.filter(said_at__range=week.span)
        total = said.count()
        again = trends.repeated(said).count() if total else 0
        fixes = trends.fixed_in(issues, week).count()
        points.append((f"{week.monday.day} {week.monday:%b}", round(100 * again / total, 1) if total else None))
        notes.append(f"{again:,} of {counted(total, 'message')}")
        flags.append(counted(fixes, "fix", "fixes") if fixes else "")
    links = [reverse("admin:week", args=[week.monday.isoformat()]) for week in weeks]
    counts = [
        (label, _TONES.get(name, ""), count)
        for name, (label, _) in trends.trends().items()
        if (count := count_of(request, Issue, show="all", record=name)).number or name not in _ONLY_IF_ANY
    ]
    return {
        "chart": Chart("Repeated corrections per 100 messages", points, details=notes, flags=flags, links=links),
        "counts": counts if any(count.number for *_, count in counts) else [],
    }


@page_view("weeks/<str:monday>/", "week", "tracker.view_issue", "tracker.view_conversation")
def week(request: HttpRequest, monday: str) -> HttpResponse:
    """The rows behind one of the chart's bars."""
    try:
        shown = trends.Week(date.fromisoformat(monday))
        said = _messages(request).filter(said_at__range=shown.span)
        total = said.count()
    except (ValueError, OverflowError):
        raise Http404 from None
    again = trends.repeated(said).prefetch_related("corrections__issue").order_by("said_at", "pk")
    return render_page(
        request,
        "watches/week.html",
        f"Week of {shown.monday.day} {shown.monday:%B %Y}",
        parent=("Dashboard", reverse("admin:index")),
        total=total,
        repeated=page_of(request, again, PER_PAGE),
        fixed=trends.fixed_in(narrow(request, Issue.objects.with_standing()), shown).order_by("pk")[:PER_PAGE],
    )


add_panel("dashboard", "watches/promise.html", promise, slot="top", permission="tracker.view_issue")
