"""What the first pages offer and wait for: capture, a language model, and the demo."""

import os
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from tracker import language_model
from tracker.admin.base import SUPERUSER, action_view, may, sent_text
from tracker.capture import judging
from tracker.lib.errors import Refusal
from tracker.models import CaptureRun
from tracker.serving import background, demo

# A run that has not finished after this long was killed, and the page stops waiting for it.
LONGEST_CAPTURE = timedelta(minutes=30)
# How long a capture that was asked for may take to record its run.
START_UP_SECONDS = 30


def is_capturing(request: HttpRequest) -> bool:
    latest = CaptureRun.objects.order_by("-pk").first()
    asked = request.session.get("capture_asked_at", 0)
    if timezone.now().timestamp() - asked < START_UP_SECONDS and not (latest and latest.started_at.timestamp() > asked):
        return True
    return bool(latest and not latest.finished_at and timezone.now() - latest.started_at < LONGEST_CAPTURE)


def model_offer(request: HttpRequest) -> dict[str, Any] | None:
    """Until it is answered, here or in the terminal."""
    if language_model.has_chosen() or not may(request, "model_choose") or not language_model.offers():
        return None
    return model_choice(request)


def model_choice(request: HttpRequest) -> dict[str, Any]:
    spec = language_model.current_spec()
    may_choose = may(request, "model_choose") and not os.environ.get(language_model.MODEL_VARIABLE, "").strip()
    offers = language_model.offers() if may_choose else []
    in_use = spec != language_model.NONE
    return {
        # A command's arguments may hold a key.
        "spec": "a command of your own" if spec.startswith("command:") else spec,
        "in_use": in_use,
        "may_choose": may_choose,
        "offers": offers,
        "ask": bool(offers) and not language_model.has_chosen(),
        "estimate": judging.estimate_tokens() if offers and not in_use else 0,
        "usage": language_model.usage_summary(30) if in_use else None,
    }


@action_view("model/choose/", "model_choose", SUPERUSER)
def choose_model(request: HttpRequest) -> str:
    spec = sent_text(request, "spec")
    # Never free text: a `command:` setting runs a program.
    labels = {offer.spec: offer.label for offer in language_model.offers()}
    if spec not in labels and spec != language_model.NONE:
        raise Refusal("Only the agents found on PATH can be chosen here. Use `correctionloop model` for the others.")
    language_model.choose_model(spec)
    if spec == language_model.NONE:
        return "The local judge decides, and no text leaves this machine. You can change that under Settings."
    if "now" not in request.POST:
        return f"{labels[spec]} will judge from the next capture on, starting with the newest messages."
    _capture(request)
    return f"{labels[spec]} is reading your messages, the newest first."


@action_view("capture/start/", "capture_start", "tracker.add_capturerun")
def capture_now(request: HttpRequest) -> None:
    _capture(request)
    messages.info(request, "Capture has started.")


def _capture(request: HttpRequest) -> None:
    background.start_capture()
    request.session["capture_asked_at"] = timezone.now().timestamp()


@action_view("demo/start/", "demo_start", SUPERUSER)
def start_demo(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(demo.launch_demo())
