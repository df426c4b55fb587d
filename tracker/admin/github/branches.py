"""GO to a branch or a pull request, and a change's time in review."""

from pathlib import Path
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404

from tracker.admin.apply.display import file_cards
from tracker.admin.base import GO, action_view, actor, page_url, page_view, render_page, sent_text
from tracker.admin.extensions import add_panel
from tracker.admin.template_filters import register
from tracker.apply import targets
from tracker.apply.pull_requests import branches, description, following, sending
from tracker.apply.pull_requests.report import QUOTES_OFFERED
from tracker.lib.errors import Refusal
from tracker.lib.git import default_branch
from tracker.lib.text import fingerprint
from tracker.models import Issue, Proposal, ReviewBranch


def _ticked(form: Any) -> list[int]:
    return [int(number) for number in form.getlist("quote") if number.isdecimal() and len(number) < 19]


@register.filter
def repository_of(proposal: Proposal) -> str:
    """Empty if its checkout has no GitHub remote."""
    try:
        return str(branches.repository_of(Path(proposal.checkout)))
    except Refusal:
        return ""


@page_view("proposals/<int:pk>/branch/", "proposal_branch", GO)
def choose(request: HttpRequest, pk: int) -> HttpResponse:
    proposal = get_object_or_404(Proposal, pk=pk)
    review = sending.review_of(proposal)
    may_go = proposal.awaits_save or (review and proposal.state == Proposal.State.IN_REVIEW and not review.number)
    if not (may_go and targets.is_here(proposal) and proposal.checkout):
        return HttpResponseRedirect(page_url(proposal))
    root, quotes = Path(proposal.checkout), list(description.quotes_of(proposal)[:QUOTES_OFFERED])
    ticked = [quote.pk for quote in quotes if quote.pk in _ticked(request.GET)]
    body = description.body_of(proposal, ticked)
    return render_page(
        request,
        "github/branch.html",
        "Send it for review",
        parent=(f"Proposal {pk}", page_url(proposal)),
        proposal=proposal,
        review=review,
        name=review.name if review else request.GET.get("name") or sending.suggested_name(proposal),
        base=default_branch(root),
        repository=repository_of(proposal),
        files=file_cards(proposal.diff),
        quotes=quotes,
        ticked=ticked,
        subject=description.title_of(proposal),
        body=body,
        body_seal=fingerprint(body),
    )


@action_view("proposals/<int:pk>/branch/go/", "proposal_branch_go", GO)
def go(request: HttpRequest, pk: int) -> HttpResponse:
    proposal, form, body = get_object_or_404(Proposal, pk=pk), request.POST, None
    if form.get("to") == "pr":
        body = description.body_of(proposal, _ticked(form))
        if fingerprint(body) != form.get("body_seal"):
            raise Refusal("The pull request's text has changed since you read it. Read it again.")
    name, seal = sent_text(request, "name"), form.get("seal", "")
    review = sending.send(proposal, actor=actor(request), name=name, body=body, seal=seal)
    messages.success(request, f"The change is in review, on {review}. Your checkout is as it was.")
    issues = [item.issue for item in proposal.items.select_related("issue")[:2] if item.issue]
    return HttpResponseRedirect(page_url(issues[0] if len(issues) == 1 else proposal))


@action_view("proposals/<int:pk>/branch/check/", "proposal_branch_check", GO)
def check(request: HttpRequest, pk: int) -> None:
    review = get_object_or_404(ReviewBranch, proposal=pk)
    if review.proposal.state == Proposal.State.IN_REVIEW and targets.is_here(review.proposal):
        messages.info(request, following.follow(review) or f"The {review} is not merged yet.")


@action_view("proposals/<int:pk>/branch/give-up/", "proposal_branch_give_up", GO)
def give_up(request: HttpRequest, pk: int) -> str:
    review = get_object_or_404(ReviewBranch, proposal=pk)
    sending.give_up(review, actor=actor(request), why=f"{actor(request)} stopped waiting for {review}.")
    return f"No longer waiting. The {review} is still there, for you to remove."


def issue_panel(request: HttpRequest, issue: Issue) -> dict[str, Any] | None:
    reviews = ReviewBranch.objects.filter(proposal__items__issue=issue, proposal__state=Proposal.State.IN_REVIEW)
    review = reviews.select_related("proposal").first() if issue.is_in_review else None
    return {"review": review, "is_here": targets.is_here(review.proposal)} if review else None


add_panel("issue", "github/in_review.html", issue_panel, slot="fix", permission="tracker.view_proposal")
