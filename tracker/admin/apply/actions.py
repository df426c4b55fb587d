"""Every change that the apply pages can make. Each is a POST, and none runs inside a transaction."""

from pathlib import Path

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404

from tracker.admin.base import action_view, actor, page_url, require
from tracker.apply import advice, approval, drafts, jobs, proving, rehoming, report, revising, saving
from tracker.issues import find_issue
from tracker.language_model import NONE, current_spec
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import counted
from tracker.models import Issue, Proposal, Skill
from tracker.skillfiles.editing.tables import format_row

GO = "tracker.go_proposal"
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
    if form.get("how") != "rows" and current_spec() != NONE:
        jobs.start_draft(skill, issues, actor=who, section=section, place=place)
        return HttpResponseRedirect(page_url(issues[0] if len(form.getlist("issue")) == 1 else skill))
    proposal = drafts.draft(skill, issues, actor=who, rows=True, section=section, place=place)
    return HttpResponseRedirect(page_url(proposal))


@action_view("issues/<int:pk>/go/", "issue_go", GO)
def go_on_row(request: HttpRequest, pk: int) -> HttpResponse:
    """GO on the row that the issue's page showed without storing it."""
    issue = get_object_or_404(Issue, pk=pk)
    proposal = drafts.store_as_shown(issue, request.POST.get("seal", ""), actor=actor(request), place=_place(request))
    _go(request, proposal)
    return HttpResponseRedirect(page_url(issue))


@action_view("proposals/<int:pk>/go/", "proposal_go", GO)
def go(request: HttpRequest, pk: int) -> None:
    _go(request, get_object_or_404(Proposal, pk=pk))


def _go(request: HttpRequest, proposal: Proposal) -> None:
    form = request.POST
    outcome = approval.go(
        proposal,
        actor=actor(request),
        seal=form.get("seal", ""),
        reason=form.get("reason", ""),
        commit="commit" in form,
        background=True,
        recheck_all="recheck_all" in form,
    )
    if not outcome.saved:
        messages.success(request, f"Approved. Where the file is, run: {report.go_command(proposal)}")
    elif outcome.job:
        messages.success(request, f"Saved to {advice.destination(proposal)}. The proof is running.")
    else:
        closed = f" {counted(len(outcome.closed), 'issue')} closed on a guard." if outcome.closed else ""
        messages.success(request, f"Saved to {advice.destination(proposal)}.{closed}")
    for warning in [*outcome.warnings, *(f"This broke issue {n}, which is open again." for n in outcome.reopened)]:
        messages.warning(request, warning)


@action_view("proposals/<int:pk>/undo/", "proposal_undo", GO)
def undo(request: HttpRequest, pk: int) -> str:
    proposal = get_object_or_404(Proposal, pk=pk)
    reopened = saving.undo(proposal, actor=actor(request))
    for warning in report.undo_warnings(proposal):
        messages.warning(request, warning)
    return "The file is as it was before." + (f" Reopened {counted(len(reopened), 'issue')}." if reopened else "")


@action_view("issues/<int:pk>/confirm/", "issue_confirm", GO)
def confirm(request: HttpRequest, pk: int) -> str:
    proving.confirm(get_object_or_404(Issue, pk=pk), actor=actor(request), seal=request.POST.get("seal", ""))
    return f"Issue {pk} is closed, on your word."


@action_view("issues/<int:pk>/replay/", "issue_replay", REVISE)
def replay(request: HttpRequest, pk: int) -> None:
    jobs.start_replay(get_object_or_404(Issue, pk=pk), actor=actor(request))


@action_view("proposals/<int:pk>/prove/", "proposal_prove", REVISE)
def prove(request: HttpRequest, pk: int) -> None:
    jobs.start_proof(get_object_or_404(Proposal, pk=pk), actor=actor(request))


@action_view("proposals/<int:pk>/reject/", "proposal_reject", REVISE)
def reject(request: HttpRequest, pk: int) -> str:
    revising.reject(get_object_or_404(Proposal, pk=pk), request.POST.get("reason", ""), actor=actor(request))
    if current_spec() == NONE:
        return "Rejected. With no model to read your reason, the next draft only avoids this wording."
    return "Rejected. The next draft takes your reason into account."


@action_view("proposals/<int:pk>/edit/", "proposal_edit", REVISE)
def edit(request: HttpRequest, pk: int) -> str:
    form, proposal = request.POST, get_object_or_404(Proposal, pk=pk)
    issue = find_issue(form["issue"]) if form.get("issue") else None
    if "watch" in form:
        revising.set_watch(proposal, issue, form["watch"], form.get("match", ""))
        return "The watch predicate is changed."
    if form.get("seal") != proposal.seal:
        raise Refusal("Somebody edited this draft after you opened it. Here is how it stands now.")
    if not form.get("number", "").isdecimal():
        raise BadInput("The form names no edit.")
    if "drop" in form:
        revising.drop(proposal, issue, int(form["number"]), actor=actor(request))
        return "The edit is dropped."
    text = format_row(form.getlist("cell")) if "cell" in form else form.get("text", "")
    revising.reword(proposal, issue, int(form["number"]), text, section=form.get("section"))
    return "The draft is changed. Nothing is written until GO."


def _place(request: HttpRequest) -> Path | None:
    place = request.POST.get("place", "").strip()
    return Path(place) if place else None
