"""The first page: what needs a person now, and whether capture is healthy."""

import os
from datetime import date, datetime, time, timedelta
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from tracker import language_model, surface
from tracker.admin import extensions
from tracker.admin.base import action_view, sent_text, set_breadcrumbs
from tracker.admin.charts import Chart
from tracker.admin.issues import AWAITING_PROOF, OPEN
from tracker.admin.paging import bounded_count, count_label
from tracker.capture import judging
from tracker.lib.errors import Refusal
from tracker.models import CaptureRun, Conversation, Correction, Issue

WEEKS = 12
ROWS_SHOWN = 8
# A run that has not finished after this long was killed, and the page stops waiting for it.
LONGEST_CAPTURE = timedelta(minutes=30)
# How long a capture that was asked for may take to record its run.
START_UP_SECONDS = 30


def fill(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    """Unfold's dashboard callback."""
    set_breadcrumbs(request, "Dashboard")
    context |= {"title": "Dashboard", "panels": extensions.render_panels(request, "dashboard")}
    if not request.user.has_perm("tracker.view_issue"):
        return context
    found = surface.surface()
    return context | {
        "surface": found,
        "candidates": found.candidates[:ROWS_SHOWN],
        "open_issues": bounded_count(Issue.objects.filter(OPEN)),
        "awaiting": Issue.objects.filter(AWAITING_PROOF).order_by("saved_at")[:ROWS_SHOWN],
        "newest": Issue.objects.filter(OPEN).exclude(saved_at__isnull=False).order_by("-pk")[:5],
        "is_empty": not (Conversation.objects.exists() or Correction.objects.exists() or Issue.objects.exists()),
        "run": surface.last_capture(),
        "capturing": _is_capturing(request),
        "chart": weekly_chart(),
        "model": _model(request),
    }


def weekly_chart() -> Chart | None:
    """The twelve weeks up to the newest correction, so that old transcripts still give a picture."""
    past = Correction.objects.filter(said_at__lte=timezone.now())
    newest = past.order_by("-said_at").values_list("said_at", flat=True).first()
    if newest is None:
        return None
    day = timezone.localdate(newest)
    mondays = [day - timedelta(days=day.weekday(), weeks=back) for back in reversed(range(WEEKS))]
    points = [(f"{monday:%b} {monday.day}", _heard_in_week(monday)) for monday in mondays]
    earlier = bounded_count(_kept().filter(said_at__lt=_start_of(mondays[0])))
    return Chart("Corrections per week", points, note=f"{count_label(earlier)} more came before." if earlier else "")


def _heard_in_week(monday: date) -> int:
    """A count for each week reads only the index, which makes twelve of them far faster than one grouped query."""
    start = _start_of(monday)
    return _kept().filter(said_at__gte=start, said_at__lt=start + timedelta(weeks=1)).count()


def _kept() -> QuerySet[Correction]:
    return Correction.objects.filter(
        state__in=[each for each in Correction.State if each != Correction.State.SET_ASIDE]
    )


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_current_timezone())


def _is_capturing(request: HttpRequest) -> bool:
    latest = CaptureRun.objects.order_by("-pk").first()
    asked = request.session.get("capture_asked_at", 0)
    if timezone.now().timestamp() - asked < START_UP_SECONDS and not (latest and latest.started_at.timestamp() > asked):
        return True
    return bool(latest and not latest.finished_at and timezone.now() - latest.started_at < LONGEST_CAPTURE)


def _model(request: HttpRequest) -> dict[str, Any]:
    spec = language_model.current_spec()
    fixed = bool(os.environ.get(language_model.MODEL_VARIABLE, "").strip())
    offers = language_model.offers() if _is_superuser(request) and not fixed else []
    return {
        # A command's arguments may hold a key.
        "spec": "a command of your own" if spec.startswith("command:") else spec,
        "in_use": spec != language_model.NONE,
        "may_choose": _is_superuser(request) and not fixed,
        "offers": offers,
        "ask": bool(offers) and not language_model.has_chosen(),
        "estimate": judging.estimate_tokens() if offers and spec == language_model.NONE else 0,
        "usage": language_model.usage_summary(30) if spec != language_model.NONE else None,
    }


def _is_superuser(request: HttpRequest) -> bool:
    return getattr(request.user, "is_superuser", False)


@action_view("model/choose/", "model_choose")
def choose_model(request: HttpRequest) -> str:
    if not _is_superuser(request):
        raise PermissionDenied
    spec = sent_text(request, "spec")
    # Never free text: a `command:` setting runs a program.
    labels = {offer.spec: offer.label for offer in language_model.offers()}
    if spec not in labels and spec != language_model.NONE:
        raise Refusal("Only the agents found on PATH can be chosen here. Use `correctionloop model` for the others.")
    language_model.choose_model(spec)
    if spec == language_model.NONE:
        return "The local judge decides, and no text leaves this machine."
    return f"{labels[spec]} will judge from the next capture on, starting with the newest messages."


@action_view("capture/start/", "capture_start", "tracker.add_capturerun")
def capture_now(request: HttpRequest) -> None:
    from tracker.serving.background import start_capture

    request.session["capture_asked_at"] = timezone.now().timestamp()
    start_capture()
    messages.info(request, "Capture has started.")


@action_view("demo/start/", "demo_start")
def start_demo(request: HttpRequest) -> HttpResponse:
    from tracker.serving.demo import launch_demo

    if not _is_superuser(request):
        raise PermissionDenied
    return HttpResponseRedirect(launch_demo())
