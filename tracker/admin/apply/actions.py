"""Every change that the apply pages can make. Each is a POST, and no GO runs inside a transaction."""

from pathlib import Path

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse

from tracker.admin.base import GO, action_view, actor, page_url, require
from tracker.apply import advice, approval, drafts, jobs, proving, redrafting, rehoming, report, revising, saving
from tracker.issues import find_issue
from tracker.language_model import NONE, current_spec
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import counted
from tracker.models import Issue, Proposal, Skill
from tracker.skillfiles.editing.tables import format_row

DRAFT = "tracker.add_proposal"
REVISE = "tracker.change_proposal"


@action_view("proposals/draft/", "proposal_draft", DRAFT)
def draft(request: HttpRequest) -> HttpResponse | None:
    form, who = request.POST, actor(request)
    skill, place = get_object_or_404(Skill, pk=form.get("skill", "")), _place(request)
    issues = drafts.chosen_issues(skill, [find_issue(number) for number in form.getlist("issue")])
    if form.get("how") == "memory":
        require(request, "tracker.change_issue")
        skill = rehoming.to_memory(issues, actor=who)
    elif form.get("how") == "copy":
        require(request, GO)
        messages.success(request, f"Copied the skill to {rehoming.own_copy(skill)}.")
    section = form.get("section", "")
    if form.get("how") not in ("rows", "anyway") and current_spec() != NONE:
        jobs.start_draft(skill, issues, actor=who, section=section, place=place)
        return HttpResponseRedirect(page_url(issues[0] if len(form.getlist("issue")) == 1 else skill))
    proposal = drafts.draft(
        skill, issues, actor=who, rows=True, section=section, place=place, anyway=form.get("how") == "anyway"
    )
    return HttpResponseRedirect(page_url(proposal))


@action_view("proposals/prune/", "proposal_prune", DRAFT)
def prune(request: HttpRequest) -> HttpResponse:
    skill = get_object_or_404(Skill, pk=request.POST.get("skill", ""))
    if request.POST.get("how") != "rows" and current_spec() != NONE:
        jobs.start_prune(skill, actor=actor(request))
        return HttpResponseRedirect(page_url(skill) + "#apply")
    return HttpResponseRedirect(page_url(drafts.prune(skill, actor=actor(request), model=None)))


@action_view("issues/<int:pk>/go/", "issue_go", GO)
def go_on_row(request: HttpRequest, pk: int) -> HttpResponse:
    """GO on the row that the issue's page showed without storing it."""
    issue = get_object_or_404(Issue, pk=pk)
    proposal = drafts.store_as_shown(issue, request.POST.get("seal", ""), actor=actor(request), place=_place(request))
    return _go(request, proposal) or HttpResponseRedirect(page_url(issue))


@action_view("proposals/<int:pk>/go/", "proposal_go", GO)
def go(request: HttpRequest, pk: int) -> HttpResponse | None:
    return _go(request, get_object_or_404(Proposal, pk=pk))


def _go(request: HttpRequest, proposal: Proposal) -> HttpResponse | None:
    form = request.POST
    if "review" in form:
        return HttpResponseRedirect(reverse("admin:proposal_branch", args=[proposal.pk]))
    outcome = approval.go(
        proposal,
        actor=actor(request),
        seal=form.get("seal", ""),
        reason=form.get("reason", ""),
        commit="commit" in form,
        background=True,
        # The page sends an empty value before the box's own. A form with neither gets the replay.
        replay=bool(form.get("replay", "on")) or "recheck_all" in form,
        recheck_all="recheck_all" in form,
    )
    first, *others = advice.destinations(proposal)
    saved = f"Saved to {first}" + (f" and {counted(len(others), 'other file')}." if others else ".")
    if not outcome.saved:
        messages.success(request, f"Approved. Where the file is, run: {report.go_command(proposal)}")
    elif outcome.job:
        messages.success(request, f"{saved} The proof is running.")
    else:
        closed = f" {counted(len(outcome.closed), 'issue')} closed on a guard." if outcome.closed else ""
        messages.success(request, saved + closed)
    for warning in [*outcome.warnings, *(f"This broke issue {n}, which is open again." for n in outcome.reopened)]:
        messages.warning(request, warning)
    return None


@action_view("proposals/<int:pk>/undo/", "proposal_undo", GO)
def undo(request: HttpRequest, pk: int) -> str:
    proposal = get_object_or_404(Proposal, pk=pk)
    reopened = saving.undo(proposal, actor=actor(request))
    for warning in report.undo_warnings(proposal):
        messages.warning(request, warning)
    back = "The files are as they were before." if proposal.other_files else "The file is as it was before."
    return back + (f" Reopened {counted(len(reopened), 'issue')}." if reopened else "")


@action_view("issues/<int:pk>/confirm/", "issue_confirm", GO)
def confirm(request: HttpRequest, pk: int) -> str:
    proving.confirm(get_object_or_404(Issue, pk=pk), actor=actor(request), seal=request.POST.get("seal", ""))
    return f"Issue {pk} is closed, on your word."


@action_view("issues/<int:pk>/replay/", "issue_replay", REVISE)
def replay(request: HttpRequest, pk: int) -> None:
    jobs.start_replay(get_object_or_404(Issue, pk=pk), actor=actor(request))


@action_view("proposals/<int:pk>/prove/", "proposal_prove", REVISE)
def prove(request: HttpRequest, pk: int) -> None:
    proposal = get_object_or_404(Proposal, pk=pk)
    redrafting.shed_settled(proposal)
    # A trial's answers are kept for the GO.
    jobs.start_proof(proposal, actor=actor(request), afresh=not proposal.awaits_save)


@action_view("proposals/<int:pk>/redraft/", "proposal_redraft", DRAFT)
def redraft(request: HttpRequest, pk: int) -> HttpResponse:
    proposal = drafts.carry_over(get_object_or_404(Proposal, pk=pk), actor=actor(request))
    messages.success(request, "This is the same draft on the files as they are now. Nothing is written until GO.")
    return HttpResponseRedirect(page_url(proposal))


@action_view("proposals/<int:pk>/reject/", "proposal_reject", REVISE)
def reject(request: HttpRequest, pk: int) -> str:
    revising.reject(get_object_or_404(Proposal, pk=pk), request.POST.get("reason", ""), actor=actor(request))
    if current_spec() == NONE:
        return "Rejected. With no model to read your reason, the next draft only avoids this wording."
    return "Rejected. The next draft takes your reason into account."


@action_view("proposals/<int:pk>/edit/", "proposal_edit", REVISE)
@transaction.atomic
def edit(request: HttpRequest, pk: int) -> str:
    """One form holds all that concerns an issue: each of its edits, and what to watch for."""
    form, proposal, who = request.POST, get_object_or_404(Proposal, pk=pk), actor(request)
    issue, numbers = find_issue(form["issue"]) if form.get("issue") else None, form.getlist("number")
    redrafting.shed_settled(proposal)
    if numbers and form.get("seal") != proposal.seal:
        raise Refusal("Somebody edited this draft after you opened it. Here is how it stands now.")
    dropped = (form["drop"] or form.get("number", "")) if "drop" in form else None
    if not all(number.isdecimal() for number in (*numbers, dropped or "0")) or not (numbers or "watch" in form):
        raise BadInput("The form names no edit.")
    if "watch" in form:
        # The text to match takes the predicate's place, so it counts only if the person changed it.
        match = None if form.get("match", "") == form.get("match_was") else form.get("match", "")
        revising.set_watch(proposal, issue, form["watch"], match, actor=who)
    for position, number in enumerate(numbers):
        suffix = f"-{position}" if position else ""
        cells, text = form.getlist("cell" + suffix), form.get("text" + suffix)
        if number != dropped and (cells or text is not None):
            text, section = format_row(cells) if cells else text or "", form.get("section" + suffix)
            revising.reword(proposal, issue, int(number), text, section=section, actor=who)
    if dropped is None:
        return "The draft is changed. Nothing is written until GO."
    revising.drop(proposal, issue, int(dropped or 0), actor=who)
    return "The edit is dropped."


def _place(request: HttpRequest) -> Path | None:
    place = request.POST.get("place", "").strip()
    return Path(place) if place else None
