"""The health page with its lists, tuning and archiving, and the doctor's page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from audit import rollup
from audit.admin.snapshots import Snapshot
from audit.health import tuning
from audit.health.stats import keeps_holding, measure
from tracker import guards, policy
from tracker.admin import extensions
from tracker.admin.base import action_view, actor, page_view, render_page
from tracker.admin.charts import Chart
from tracker.admin.paging import bounded_count, count_label, page_of
from tracker.admin.project_filter import chosen_project, narrow
from tracker.issues import bulk
from tracker.lib.errors import Refusal
from tracker.lib.text import counted
from tracker.models import Issue, PolicyChange
from tracker.surface import capture_warning

LISTED = 5
PER_PAGE = 50
LISTS: dict[str, tuple[str, str, Callable[[], QuerySet[Issue]]]] = {
    "watch": ("Watch list", "Saved rules with no guard. Look for each mistake in recent work.", guards.watched_issues),
    "due": ("Due for a probe", "Rules with no guard that nobody has replayed lately.", guards.due_for_probe),
    "debt": ("Prevention debt", "Closed mechanical issues with no guard and no reason why.", guards.prevention_debt),
    "holding": ("Keeps holding", "Rules confirmed often enough to become skills of their own.", keeps_holding),
}


def _figures(request: HttpRequest) -> dict[str, Any]:
    stats = measure(LISTED, partial(narrow, request))
    # The thresholds hold for every project.
    advice = tuning.advise(measure(listed=0) if chosen_project(request) else stats)
    idle = bounded_count(narrow(request, rollup.idle_issues()))
    listings = (stats.watch_list, stats.due_for_probe, stats.prevention_debt, stats.keeps_holding)
    return {
        "stats": stats,
        "funnel": Chart("Funnel", [(stage.capitalize(), count) for stage, count in stats.funnel.items()]),
        "strength": Chart("Closed issues by proof", [(level.capitalize(), n) for level, n in stats.proofs.items()]),
        "lists": [(name, *LISTS[name][:2], listing) for name, listing in zip(LISTS, listings, strict=True)],
        "areas": list(stats.areas_over_budget.items())[:PER_PAGE],
        "advice": advice,
        "can_tune": any(item.threshold for item in advice),
        "thresholds": [(name, stats.policy[name], limit) for name, limit in policy.THRESHOLDS.items()],
        "history": list(PolicyChange.objects.order_by("-pk")[:10]),
        "idle": count_label(idle) if idle else "",
    }


def _diagnosis() -> dict[str, Any]:
    from audit.doctor import diagnose

    found = diagnose()
    return {"found": found, "has_counters": any(problem.kind == "counter" for problem in found.problems)}


DIAGNOSIS = Snapshot("doctor", _diagnosis)


def _snapshot(request: HttpRequest) -> Snapshot:
    project = chosen_project(request)
    return Snapshot(f"health-{project.pk}" if project else "health", partial(_figures, request))


@page_view("health/", "health", "tracker.view_issue")
def health(request: HttpRequest) -> HttpResponse:
    context = {"warning": capture_warning(), "chosen_project": chosen_project(request), **_snapshot(request).context()}
    return render_page(request, "audit/health.html", "Health", **context)


@action_view("health/refresh/", "health_refresh", "tracker.view_issue")
def refresh_health(request: HttpRequest) -> None:
    _snapshot(request).refresh()


@page_view("health/lists/<slug:name>/", "health_list", "tracker.view_issue")
def health_list(request: HttpRequest, name: str) -> HttpResponse:
    if name not in LISTS:
        raise Http404
    title, intro, rows = LISTS[name]
    page = page_of(request, narrow(request, rows()).order_by("pk"), PER_PAGE)
    parent = ("Health", reverse("admin:health"))
    return render_page(request, "audit/list.html", title, intro=intro, name=name, issues=page, parent=parent)


@action_view("health/tune/", "health_tune", "tracker.add_policychange")
def tune(request: HttpRequest) -> str:
    changes = tuning.apply_advice(tuning.advise(measure(listed=0)), actor=actor(request))
    _snapshot(request).refresh()
    if not changes:
        raise Refusal("No threshold needs moving now.")
    return f"Moved {'; '.join(map(str, changes))}."


@action_view("health/threshold/", "health_threshold", "tracker.add_policychange")
def set_threshold(request: HttpRequest) -> str:
    change = tuning.set_threshold(request.POST.get("name", ""), request.POST.get("value", ""), actor=actor(request))
    _snapshot(request).refresh()
    return f"Moved {change}."


@action_view("health/rollup/", "health_rollup", "tracker.change_issue")
def roll_up(request: HttpRequest) -> str:
    archived = bulk.archive(narrow(request, rollup.idle_issues()), actor=actor(request))
    _snapshot(request).refresh()
    return f"Archived {counted(len(archived), 'issue')}."


# It names this machine's files and settings, so it is for those who may change the thresholds.
@page_view("doctor/", "doctor", "tracker.add_policychange")
def doctor(request: HttpRequest) -> HttpResponse:
    return render_page(request, "audit/doctor.html", "Doctor", **DIAGNOSIS.context())


@action_view("doctor/refresh/", "doctor_refresh", "tracker.add_policychange")
def refresh_doctor(request: HttpRequest) -> None:
    DIAGNOSIS.refresh()


@action_view("doctor/counters/", "doctor_counters", "tracker.add_policychange")
def mend_counters(request: HttpRequest) -> str:
    from audit.doctor import data

    mended = data.mend_counters()
    DIAGNOSIS.refresh()
    return f"Mended {counted(mended, 'counter')}."


extensions.add_sidebar_entry("Health", "Health", "admin:health", "monitor_heart", "tracker.view_issue")
extensions.add_sidebar_entry("Health", "Doctor", "admin:doctor", "stethoscope", "tracker.add_policychange")
