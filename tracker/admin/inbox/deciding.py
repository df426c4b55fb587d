"""What the buttons of a card do."""

import re
from collections.abc import Sequence

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.html import format_html

from tracker import skills
from tracker.admin.base import action_view, actor, page_url, require, return_url, sent_text
from tracker.admin.issue_actions import require_may_give_up
from tracker.admin.pickers import named_issue
from tracker.apply import requests
from tracker.lib.batches import matching
from tracker.lib.errors import Refusal
from tracker.lib.text import clip, one_line
from tracker.models import Correction, Decision, Issue, Project, Repeat, Skill
from tracker.repeats import cards, decisions
from tracker.repeats.decisions import Choice, undo

TRIAGE = "tracker.change_correction"


@action_view("inbox/<int:pk>/file/", "repeat_file", TRIAGE)
def file(request: HttpRequest, pk: int) -> str:
    choice = _choice(request, pk, may_be_filed=True)
    card, name = choice.card, sent_text(request, "skill")
    if not (title := one_line(sent_text(request, "title"))):
        raise Refusal("Say what the rule is.")
    if card.issue_id:
        require(request, "tracker.change_issue")
    if not name and card.issue_id:
        raise Refusal(f"Say where it should live: it is on issue {card.issue_id} already.")
    if not name:
        decisions.defer(choice, title)
        return f"Accepted “{clip(title, 80)}”. It is now under “Needs a new skill”."

    def home(corrections: list[Correction]) -> Skill:
        require_may_gather(request, corrections)
        proposed = cards.home(card)
        return proposed.skill() if name == proposed.name else chosen_skill(name, corrections, card.project)

    return filed_message(decisions.file(choice, title, home))


@action_view("inbox/<int:pk>/same/", "repeat_same_as", TRIAGE)
def same_as(request: HttpRequest, pk: int) -> str:
    issue = named_issue(sent_text(request, "shown_issue") or sent_text(request, "issue"))
    return filed_message(decisions.count_on(_choice(request, pk), issue, sent_text(request, "if_closed")))


@action_view("inbox/<int:pk>/reject/", "repeat_reject", TRIAGE)
def reject(request: HttpRequest, pk: int) -> str:
    choice = _choice(request, pk)
    title = choice.card.title
    decisions.reject(choice)
    return f"Rejected “{clip(title, 80)}”. The same words will not be offered again."


@action_view("inbox/<int:pk>/draft/", "repeat_draft", TRIAGE, "tracker.add_proposal")
def draft(request: HttpRequest, pk: int) -> str:
    choice = _choice(request, pk)
    card, name = choice.card, sent_text(request, "name").removeprefix("/")
    proposal = decisions.draft(
        choice,
        lambda: requests.draft_request(
            name,
            cards.wordings(card),
            project=card.project,
            actor=choice.actor,
            title=one_line(sent_text(request, "title")),
            kind="skill" if sent_text(request, "kind") == "skill" else "command",
        ),
    )
    return format_html('Drafted {}. <a href="{}">Read it, then give GO</a>.', proposal.skill_id, page_url(proposal))


@action_view("inbox/decisions/<int:pk>/undo/", "decision_undo", TRIAGE)
def undo_decision(request: HttpRequest, pk: int) -> HttpResponse:
    if (decision := Decision.objects.filter(pk=pk).first()) is None:
        raise Refusal("That decision was taken back already.")
    return take_back(request, decision)


@transaction.atomic
def take_back(request: HttpRequest, decision: Decision) -> HttpResponse:
    """Then back to the same page, with the cursor on the card."""
    if decision.proposal:
        requests.withdraw_request(decision.proposal)
    undo.take_back(decision, actor=actor(request))
    if decision.repeat_id is None:
        return HttpResponseRedirect(reverse("admin:inbox"))
    return _back_to(request, cards.surviving(Repeat.objects.get(pk=decision.repeat_id)))


@action_view("inbox/<int:pk>/bring-back/", "repeat_bring_back", TRIAGE)
def bring_back(request: HttpRequest, pk: int) -> HttpResponse:
    card = cards.surviving(get_object_or_404(Repeat, pk=pk))
    decisions.bring_back(card, actor=actor(request))
    return _back_to(request, card)


def _back_to(request: HttpRequest, card: Repeat) -> HttpResponse:
    messages.success(request, f"“{clip(card.title, 80)}” is back as it was.")
    return HttpResponseRedirect(f"{return_url(request, card=card.pk)}#card-{card.pk}")


def chosen_skill(name: str, corrections: Sequence[Correction], project: Project | None) -> Skill:
    """The skill with that name, which may be a memory file that has no row yet; else a newly planned one."""
    for owner in dict.fromkeys([project, None]):
        if name == skills.memory_name(owner):
            return skills.memory_skill(owner)
    known = skills.skill_named(name, project, person=corrections[0].owner)
    return known or skills.plan_skill(name, corrections[0].scenario)


def require_may_gather(request: HttpRequest, corrections: Sequence[Correction]) -> None:
    """Filing what is on issues already moves and merges them."""
    if holders := {each.issue for each in corrections if each.issue and each.issue.is_open}:
        require(request, "tracker.change_issue")
    for issue in holders if len(holders) > 1 else ():
        require_may_give_up(request, issue)


def filed_message(issue: Issue) -> str:
    link = format_html('<a href="{}">{}</a>', page_url(issue), clip(str(issue), 80))
    if not issue.is_open:
        return format_html("Counted on {}, which stays closed.", link)
    planned = issue.skill.stage == Skill.Stage.PLANNED
    return format_html("Filed on {} in {}{}.", link, issue.skill_id, ", which has no file yet" if planned else "")


def _choice(request: HttpRequest, pk: int, *, may_be_filed: bool = False) -> Choice:
    card = cards.surviving(get_object_or_404(Repeat, pk=pk))
    gathering = may_be_filed and "gather" in request.POST and card.state == Repeat.State.FILED
    if card.state != Repeat.State.WAITING and not gathering:
        by = f" by {card.decided_by}" if card.decided_by else ""
        raise Refusal(f"“{clip(card.title, 80)}” was already {card.state}{by}.")
    ticked = _numbers(request, "quotes")
    shown = list(matching(cards.quotes_of(card), "pk", _numbers(request, "shown") | ticked))
    unticked = [quote for quote in shown if quote.pk not in ticked]
    return Choice(card, [quote for quote in shown if quote.pk in ticked], unticked, actor(request))


def _numbers(request: HttpRequest, name: str) -> set[int]:
    return {int(number) for value in request.POST.getlist(name) for number in re.findall(r"[0-9]{1,18}", value)}
