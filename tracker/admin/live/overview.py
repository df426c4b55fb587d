"""One page for everything that acts in this machine's agents, or waits to."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse

from correctionloop import home
from tracker.admin import extensions
from tracker.admin.base import page_view, render_page
from tracker.admin.live.existing import hooks_of
from tracker.admin.project_filter import chosen_project, narrow
from tracker.agents.live import approved, health, sharing, switching, waiting
from tracker.models import Firing, Issue, LiveWatch, Project

PROJECTS_SHOWN = 10


@page_view("live/", "live", "tracker.view_issue")
def overview(request: HttpRequest) -> HttpResponse:
    now, chosen = approved.read(), chosen_project(request)
    waits = waiting.everything(now)
    once_paused = LiveWatch.objects.here().filter(ending=LiveWatch.Ending.PAUSED).values("issue")
    numbers = [*(watch["issue"] for watch in now.watches), *(each.issue for each in waits)]
    known = narrow(request, Issue.objects.all()).in_bulk(numbers)
    watches = [watch for watch in now.watches if watch["issue"] in known or not chosen]
    fired = dict(Firing.objects.values_list("watch__issue").annotate(Count("pk")).order_by())
    shared, unreadable = sharing.waiting_in_repositories()
    here = Project.objects.filter(folders__machine=home.machine_id()).distinct().order_by("name")
    projects = [chosen] if chosen else list(here[:PROJECTS_SHOWN])
    return render_page(
        request,
        "live/overview.html",
        "Live watches",
        watches=[(watch, known.get(watch["issue"]), fired.get(watch["issue"], 0)) for watch in watches],
        elsewhere=len(now.watches) - len(watches),
        paused=list(filter(None, map(switching.paused, narrow(request, Issue.objects.filter(pk__in=once_paused))))),
        waits=[(known[each.issue], each.why) for each in waits if each.issue in known],
        troubles=health.troubles(now),
        shared=[entry for entry in shared if chosen in (None, entry.project)],
        shared_file=sharing.FILE,
        unreadable=unreadable,
        projects=[(project, hooks) for project in projects if (hooks := hooks_of(project))],
        has_more_projects=not chosen and here.count() > PROJECTS_SHOWN,
    )


extensions.add_sidebar_entry("Library", "Live watches", "admin:live", "front_hand", "tracker.view_issue")
