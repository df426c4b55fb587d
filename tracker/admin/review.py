"""The review inbox, and the decisions that it offers."""

from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.html import format_html

from tracker import policy, skills
from tracker.admin.base import action_view, actor, page_url, page_view, render_page, sent_text
from tracker.admin.paging import bounded_count
from tracker.admin.pickers import named_issue
from tracker.corrections import triage
from tracker.lib.text import clip
from tracker.models import Correction, Project, Skill
from tracker.skillfiles import layout

TRIAGE = "tracker.change_correction"
DECISIONS_SHOWN = 5


@page_view("review/", "review", "tracker.view_correction")
def inbox(request: HttpRequest) -> HttpResponse:
    mine = Correction.objects.filter(decided_by=actor(request), decided_at__gte=timezone.now() - timedelta(days=1))
    return render_page(
        request,
        "tracker/review.html",
        "Review",
        corrections=list(triage.inbox()),
        # The inbox refills as it empties, so something has to say when five minutes are up.
        enough_for_today=mine.count() >= policy.current()["inbox_size"],
        waiting=bounded_count(triage.waiting()),
        decided=list(mine.order_by("-decided_at")[:DECISIONS_SHOWN]),
    )


@action_view("review/<int:pk>/accept/", "correction_accept", TRIAGE)
@transaction.atomic
def accept(request: HttpRequest, pk: int) -> str:
    correction = get_object_or_404(Correction, pk=pk)
    title, name = sent_text(request, "title"), sent_text(request, "skill")
    if name or "skill" not in request.POST:
        skill = chosen_skill(name, correction, correction.project) if name else None
        triage.accept(correction, actor=actor(request), title=title, skill=skill)
    else:
        triage.send_to_needs_skill(correction, actor=actor(request), title=title)
    if correction.issue is None:
        return f"Accepted “{clip(correction.title, 80)}”. It is now under “Needs a new skill”."
    return _filed(correction)


@action_view("review/<int:pk>/same/", "correction_same_as", TRIAGE)
def same_as(request: HttpRequest, pk: int) -> str:
    correction = get_object_or_404(Correction, pk=pk)
    triage.same_as(correction, named_issue(sent_text(request, "issue")), actor=actor(request))
    return _filed(correction)


@action_view("review/<int:pk>/reject/", "correction_reject", TRIAGE)
def reject(request: HttpRequest, pk: int) -> str:
    correction = triage.reject(get_object_or_404(Correction, pk=pk), actor=actor(request))
    return f"Rejected “{clip(correction.title, 80)}”. The same words will not be offered again."


@action_view("review/<int:pk>/restore/", "correction_restore", TRIAGE)
def restore(request: HttpRequest, pk: int) -> str:
    correction = triage.restore(get_object_or_404(Correction, pk=pk), actor=actor(request))
    return f"“{clip(correction.title, 80)}” is back in the inbox."


def chosen_skill(name: str, correction: Correction, project: Project | None) -> Skill:
    """The skill with that name, which may be a memory file that has no row yet; else a newly planned one.

    A bare CLAUDE.md is that of `project`, or with None the user's.
    """
    if name in layout.MEMORY_FILES:
        return skills.memory_skill(project, name)
    if skill := skills.find_skill(name):
        return skill
    for owner in dict.fromkeys([correction.project, None]):
        if name == skills.memory_name(owner):
            return skills.memory_skill(owner)
    return skills.plan_skill(name, correction.scenario)


def _filed(correction: Correction) -> str:
    issue = correction.issue
    assert issue is not None
    link = format_html('<a href="{}">{}</a>', page_url(issue), clip(str(issue), 80))
    planned = issue.skill.stage == Skill.Stage.PLANNED
    return format_html("Filed on {} in {}{}.", link, issue.skill_id, ", which has no file yet" if planned else "")
