"""The inbox's list, and one card on a page of its own."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone

from tracker import policy
from tracker.admin import first_run
from tracker.admin.base import actor, page_view, render_page
from tracker.admin.bulk import chosen_rows
from tracker.admin.counts import Count
from tracker.admin.inbox.shown import Card
from tracker.admin.paging import bounded_count, page_of
from tracker.admin.project_filter import chosen_project, narrow
from tracker.models import Quote, Repeat
from tracker.repeats import cards
from tracker.repeats.decisions import undo

SEE = "tracker.view_correction"
TABS = {"all": ("All", Q()), "needs_skill": ("Needs a new skill", Q(needs_skill=True))}
DECIDED = (Repeat.State.FILED, Repeat.State.DRAFTED, Repeat.State.DISMISSED)
DECISIONS_SHOWN = FILED_SHOWN = 5


def waiting(request: HttpRequest, tab: str = "all") -> QuerySet[Repeat]:
    return cards.waiting(chosen_project(request)).filter(TABS[tab][1])


def count_waiting(request: HttpRequest, tab: str = "all") -> Count:
    return Count(bounded_count(waiting(request, tab)), reverse("admin:inbox") + f"?show={tab}" * (tab != "all"))


@page_view("inbox/", "inbox", SEE)
def inbox(request: HttpRequest) -> HttpResponse:
    return _list(request, "all")


@page_view("review/", "review", SEE)
def review(request: HttpRequest) -> HttpResponse:
    return _list(request, "all")


@page_view("needs-skill/", "needs_skill", SEE)
def needs_skill(request: HttpRequest) -> HttpResponse:
    return _list(request, "needs_skill")


@page_view("inbox/decided/", "inbox_decided", SEE)
def decided(request: HttpRequest) -> HttpResponse:
    rows = narrow(request, Repeat.objects.filter(state__in=DECIDED, merged_into=None)).select_related("issue")
    page = page_of(request, rows.order_by(Coalesce("decided_at", "last_at").desc(), "-pk"), 50)
    return render_page(request, "inbox/decided.html", "Inbox", page=page, tab="decided", tabs=_tabs(request))


@page_view("inbox/reading/", "inbox_reading", SEE)
def reading(request: HttpRequest) -> HttpResponse:
    """What the inbox asks for again and again while capture runs. The whole page would slow capture down."""
    context = {"capturing": first_run.is_capturing(request), "found": count_waiting(request)}
    return TemplateResponse(request, "inbox/reading.html", context)


@page_view("inbox/<int:pk>/", "repeat", SEE)
def one_card(request: HttpRequest, pk: int) -> HttpResponse:
    return _card_page(request, get_object_or_404(Repeat, pk=pk))


@page_view("rules/<str:key>/", "homeless_rule", SEE)
def by_key(request: HttpRequest, key: str) -> HttpResponse:
    found = Repeat.objects.filter(key=key).first() or Repeat.objects.filter(quotes__correction__group=key).first()
    if found is None:
        raise Http404
    return _card_page(request, found)


def _list(request: HttpRequest, default_tab: str) -> HttpResponse:
    tab = request.GET["show"] if request.GET.get("show") in TABS else default_tab
    rows, size = waiting(request, tab), policy.current()["inbox_size"]
    if words := request.GET.get("q", "").replace("\0", "").strip():
        quoted = Exists(Quote.objects.filter(repeat=OuterRef("pk"), text__icontains=words))
        rows = rows.filter(Q(title__icontains=words) | quoted)
    page = page_of(request, rows.select_related("project", "skill", "issue"), size)
    # One that was just taken back, or picked from another list, shows wherever it would rank.
    asked = [card for card in chosen_rows(Repeat, request.GET.getlist("card")) if card.state == Repeat.State.WAITING]
    mine = undo.latest(actor(request)).filter(at__gte=timezone.now() - timedelta(days=1))
    filed = cards.top(chosen_project(request)).filter(state=Repeat.State.FILED, decided_at=None)
    return render_page(
        request,
        "inbox/list.html",
        "Inbox",
        cards=[Card(row) for row in (*(card for card in asked if card not in page), *page)],
        page=page,
        tab=tab,
        tabs=_tabs(request),
        filed=filed.select_related("issue")[:FILED_SHOWN] if tab == "all" and page.number == 1 and not words else [],
        # The inbox refills as it empties, so something has to say when five minutes are up.
        enough_for_today=mine.count() >= size,
        decided=list(mine.select_related("repeat")[:DECISIONS_SHOWN]),
        capturing=first_run.is_capturing(request),
        model=first_run.model_offer(request),
    )


def _tabs(request: HttpRequest) -> list[tuple[str, str, Count]]:
    return [(name, label, count_waiting(request, name)) for name, (label, _) in TABS.items()]


def _card_page(request: HttpRequest, row: Repeat) -> HttpResponse:
    row = cards.surviving(row)
    return render_page(
        request,
        "inbox/one.html",
        row.get_kind_display(),
        card=Card(row, whole=True),
        decision=row.decisions.order_by("-pk").first(),
        parent=("Inbox", reverse("admin:inbox")),
    )
