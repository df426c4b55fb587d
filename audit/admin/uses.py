"""`audit run` in the admin: choose a captured use of a skill, read its log, and score it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse

from audit.admin.scores import FIELDS, news_of, sent_scores
from audit.scores.auditing import record_use
from audit.scores.captured import read_captured, scorable_uses
from audit.scores.history import run_from
from audit.scores.scoring import score_use
from tracker.admin.base import action_view, actor, page_url, page_view, render_page
from tracker.admin.paging import page_of
from tracker.admin.project_filter import narrow
from tracker.language_model import NONE, current_model, current_spec
from tracker.lib.errors import Refusal
from tracker.lib.text import storable

PER_PAGE = 25
EVENTS_SHOWN = 500
PERMISSIONS = ("audit.add_scoredrun", "tracker.view_conversation")


@page_view("scores/uses/", "scores_uses", *PERMISSIONS)
def choose(request: HttpRequest) -> HttpResponse:
    uses = narrow(request, scorable_uses()).order_by("-used_at", "-pk")
    if skill := storable(request.GET.get("skill", "")):
        uses = uses.filter(skill=skill)
    parent = ("Scored runs", reverse("admin:audit_scoredrun_changelist"))
    page = page_of(request, uses, PER_PAGE)
    return render_page(request, "audit/uses.html", "Score a run", uses=page, skill_name=skill, parent=parent)


@page_view("scores/uses/<int:pk>/", "scores_use", *PERMISSIONS)
def show(request: HttpRequest, pk: int) -> HttpResponse:
    row = get_object_or_404(scorable_uses(), pk=pk)
    context = {"row": row, "dimensions": FIELDS, "parent": ("Score a run", reverse("admin:scores_uses"))}
    try:
        use, _ = read_captured(row)
    except Refusal as refusal:
        context["problem"] = str(refusal)
    else:
        context |= {"use": use, "facts": use.facts, "events": use.events[:EVENTS_SHOWN]}
        context["scored"] = run_from(use.skill, use.source)
        context |= {"left_out": len(use.events[EVENTS_SHOWN:]), "has_model": current_spec() != NONE}
    return render_page(request, "audit/use.html", f"A use of {row.skill_id}", **context)


@action_view("scores/uses/<int:pk>/score/", "scores_score", *PERMISSIONS)
def score(request: HttpRequest, pk: int) -> HttpResponse:
    use, path = read_captured(get_object_or_404(scorable_uses(), pk=pk))
    if "by_model" not in request.POST:
        fix_applied = "fix_applied" in request.POST
        recorded = record_use(use, path, sent_scores(request), actor=actor(request), fix_applied=fix_applied)
    elif model := current_model():
        scoring = score_use(use, model)
        if scoring.unscored:
            lacking = ", ".join(scoring.unscored).replace("_", " ")
            raise Refusal(f"Nothing was recorded: the log gives the model no ground for {lacking}. Give your own.")
        scores = [each for each in scoring.scores.values() if each]
        recorded = record_use(use, path, scores, actor=model.name, scoring=scoring)
    else:
        raise Refusal("No model is chosen. Give your own scores.")
    messages.success(request, news_of(recorded))
    return HttpResponseRedirect(page_url(recorded.run))
