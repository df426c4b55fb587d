"""Decisions on corrections by their own numbers, for the list of corrections and for older addresses."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404

from tracker import issues, skills
from tracker.admin.base import action_view, actor, page_url, sent_text
from tracker.admin.bulk import chosen_rows
from tracker.admin.inbox.deciding import TRIAGE, chosen_skill, filed_message, require_may_gather, take_back
from tracker.admin.issue_actions import require_may_give_up
from tracker.admin.pickers import named_issue
from tracker.corrections import triage
from tracker.lib.errors import Refusal
from tracker.lib.text import clip
from tracker.models import Correction, Decision, Skill
from tracker.repeats import cards
from tracker.repeats.decisions.undo import recorded

Action = Decision.Action


@action_view("review/<int:pk>/accept/", "correction_accept", TRIAGE)
def accept(request: HttpRequest, pk: int) -> str:
    correction = get_object_or_404(Correction, pk=pk)
    title, name = sent_text(request, "title"), sent_text(request, "skill")
    with recorded(Action.FILED, [correction], actor=actor(request)) as decision:
        if name or "skill" not in request.POST:
            skill = chosen_skill(name, [correction], correction.project) if name else None
            triage.accept(correction, actor=actor(request), title=title, skill=skill)
        else:
            triage.send_to_needs_skill(correction, actor=actor(request), title=title)
        decision.issue, decision.action = correction.issue, Action.FILED if correction.issue else Action.DEFERRED
    if correction.issue is None:
        return f"Accepted “{clip(correction.title, 80)}”. It is now under “Needs a new skill”."
    return filed_message(correction.issue)


@action_view("review/<int:pk>/same/", "correction_same_as", TRIAGE)
def same_as(request: HttpRequest, pk: int) -> str:
    correction = get_object_or_404(Correction, pk=pk)
    issue = issues.surviving(named_issue(sent_text(request, "issue")))
    with recorded(Action.FILED, [correction], actor=actor(request), onto=issue) as decision:
        triage.ready_to_take(issue, sent_text(request, "if_closed"), actor=actor(request))
        decision.issue = triage.same_as(correction, issue, actor=actor(request)).issue
    return filed_message(issue)


@action_view("review/<int:pk>/reject/", "correction_reject", TRIAGE)
def reject(request: HttpRequest, pk: int) -> str:
    correction = get_object_or_404(Correction, pk=pk)
    reject_all(request, [correction])
    return f"Rejected “{clip(correction.title, 80)}”. The same words will not be offered again."


@action_view("review/<int:pk>/restore/", "correction_restore", TRIAGE)
def restore(request: HttpRequest, pk: int) -> HttpResponse | str:
    """Undoes the decision that was about this one alone. Out of a larger one, it takes only this."""
    correction = get_object_or_404(Correction, pk=pk)
    if correction.issue:
        # An issue that loses its last quote is withdrawn.
        require_may_give_up(request, correction.issue)
    last = Decision.objects.filter(repeat__quotes__correction=correction).order_by("-pk").first()
    if last and list(last.trail["corrections"]) == [str(pk)]:
        return take_back(request, last)
    cards.refresh_for([triage.restore(correction, actor=actor(request))])
    return f"“{clip(correction.title, 80)}” is back in the inbox."


@action_view("corrections/house/", "corrections_house", TRIAGE)
def house(request: HttpRequest) -> HttpResponse | str:
    """The given corrections become one issue, without the rest of their group."""
    if not (ticked := chosen_rows(Correction, request.POST.getlist("id"))):
        raise Refusal("Tick at least one correction.")
    if sent_text(request, "home") == "nowhere":
        reject_all(request, ticked)
        return "Rejected. The same words will not be offered again."
    require_may_gather(request, ticked)
    ticked.sort(key=lambda correction: (-correction.score, correction.pk))
    rest = [each for each in Correction.objects.filter(group=ticked[0].group).exclude(group="") if each not in ticked]
    with recorded(Action.FILED, [*ticked, *rest], actor=actor(request)) as decision:
        skill = find_home(sent_text(request, "home"), sent_text(request, "skill"), ticked)
        title = sent_text(request, "title")
        decision.issue = issue = triage.file_as_one(ticked, skill, actor=actor(request), title=title, without=rest)
    if "open_issue" not in request.POST:
        return filed_message(issue)
    messages.success(request, filed_message(issue))
    return HttpResponseRedirect(page_url(issue))


def reject_all(request: HttpRequest, corrections: Sequence[Correction]) -> None:
    with recorded(Action.REJECTED, corrections, actor=actor(request)):
        for correction in corrections:
            triage.reject(correction, actor=actor(request))


def find_home(home: str, name: str, corrections: Sequence[Correction]) -> Skill:
    """`home` is "user" or "project" for a memory file; anything else means the skill called `name`."""
    project = corrections[0].project if len({each.project_id for each in corrections}) == 1 else None
    if home == "project" and project is None:
        raise Refusal("These were not all said in one project. Use your own memory file, or choose fewer.")
    if home in ("project", "user"):
        return skills.home_of(corrections, project if home == "project" else None).skill()
    if not name:
        raise Refusal("Name a skill.")
    return chosen_skill(name, corrections, project)
