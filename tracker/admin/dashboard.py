"""The first page: what needs a person now, and whether capture is healthy."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from tracker import surface
from tracker.admin import extensions, first_run
from tracker.admin.base import may, set_breadcrumbs
from tracker.admin.charts import Chart
from tracker.admin.counts import Count, count_of
from tracker.admin.inbox.pages import count_waiting
from tracker.admin.paging import bounded_count, count_label
from tracker.admin.project_filter import chosen_project, narrow
from tracker.models import Conversation, Correction, Issue, Proposal
from tracker.repeats import cards

WEEKS = 12
ROWS_SHOWN = 8


def fill(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    """Unfold's dashboard callback."""
    set_breadcrumbs(request, "Dashboard")
    context |= {"title": "Dashboard", "panels": extensions.render_panels(request, "dashboard")}
    if not request.user.has_perm("tracker.view_issue"):
        return context
    project, shown = chosen_project(request), narrow(request, Issue.objects.with_standing())
    if may(request, "inbox"):
        context["repeats"] = cards.top(project).select_related("issue")[:ROWS_SHOWN]
    return context | {
        "surface": surface.surface(project=project),
        "counts": list(_counts(request)),
        "awaiting": shown.awaiting_proof().order_by("saved_at")[:ROWS_SHOWN],
        "newest": shown.open().filter(saved_at=None).order_by("-pk")[:5],
        "is_empty": not (Conversation.objects.exists() or Correction.objects.exists() or Issue.objects.exists()),
        "run": surface.last_capture(),
        "capturing": first_run.is_capturing(request),
        "chart": weekly_chart(narrow(request, Correction.objects.all())),
        "model": first_run.model_offer(request),
    }


def _counts(request: HttpRequest) -> Iterator[tuple[str, Count]]:
    if may(request, "inbox"):
        yield "In the inbox", count_waiting(request)
        yield "Need a new skill", count_waiting(request, "needs_skill")
    yield "Open issues", count_of(request, Issue)
    if request.user.has_perm("tracker.view_proposal"):
        drafts = count_of(request, Proposal, state__exact=Proposal.State.DRAFT)
        if drafts.number:
            yield "Drafts waiting for GO", drafts
    yield "Saved, awaiting proof", count_of(request, Issue, show="saved")
    if (failed := count_of(request, Issue, show="failed")).number:
        yield "Proof failed", failed


def weekly_chart(corrections: QuerySet[Correction] | None = None) -> Chart | None:
    """The twelve weeks up to the newest correction, so that old transcripts still give a picture."""
    rows = Correction.objects.all() if corrections is None else corrections
    newest = rows.filter(said_at__lte=timezone.now()).order_by("-said_at").values_list("said_at", flat=True).first()
    if newest is None:
        return None
    kept = rows.filter(state__in=[each for each in Correction.State if each != Correction.State.SET_ASIDE])
    day = timezone.localdate(newest)
    mondays = [day - timedelta(days=day.weekday(), weeks=back) for back in reversed(range(WEEKS))]
    points = [(f"{monday:%b} {monday.day}", _heard_in_week(kept, monday)) for monday in mondays]
    earlier = bounded_count(kept.filter(said_at__lt=_start_of(mondays[0])))
    return Chart("Corrections per week", points, note=f"{count_label(earlier)} more came before." if earlier else "")


def _heard_in_week(kept: QuerySet[Correction], monday: date) -> int:
    """A count for each week reads only the index, which makes twelve of them far faster than one grouped query."""
    start = _start_of(monday)
    return kept.filter(said_at__gte=start, said_at__lt=start + timedelta(weeks=1)).count()


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_current_timezone())
