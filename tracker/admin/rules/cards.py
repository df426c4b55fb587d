"""A skill's report card, the page of all of them, and the buttons that turn a finding into an issue."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404

from tracker.admin import extensions
from tracker.admin.base import action_view, actor, listing, page_url, page_view, render_page, sent_text
from tracker.admin.counts import count_of
from tracker.admin.model_work import model_work
from tracker.admin.project_filter import chosen_project
from tracker.apply import jobs
from tracker.language_model import NONE, current_spec
from tracker.lib.errors import Refusal
from tracker.models import Job, Project, Skill
from tracker.rules import filing, reporting
from tracker.rules.card import CardRule, NoFile, report_card
from tracker.rules.notes import noted_rules
from tracker.rules.overview import overview

_TONES = {"broken": "bad", "kept": "good"}
_BREACHES = 5


def card_context(skill: Skill) -> dict[str, Any]:
    """For rules/card.html. Empty for a skill with no file."""
    if skill.merged_into_id:
        return {}
    try:
        card = report_card(skill)
    except NoFile:
        return {}
    notable = sorted((rule for rule in card.rules if rule.is_notable), key=_urgency)
    return {
        "card": card,
        "summary": reporting.summary(card),
        "when": reporting.WHEN[card.when],
        "notable": [_row(rule) for rule in notable],
        "others": [rule for rule in card.rules if not rule.is_notable],
        "stale": reporting.other_stale(card),
        "unasked": sum(not rule.origin for rule in card.rules),
        **model_work(skill.jobs.filter(kind=Job.Kind.MEASURE)),
    }


def _urgency(rule: CardRule) -> tuple[int, ...]:
    return (
        -rule.broken - rule.broken_unloaded,
        -len(rule.stale),
        -len(rule.contradictions),
        -rule.kept,
        not rule.predicate,
    )


def _row(rule: CardRule) -> dict[str, Any]:
    return {
        "rule": rule,
        "tone": _TONES.get(rule.state, "plain"),
        "caveats": reporting.caveats(rule),
        "breaches": rule.breaches[:_BREACHES],
        "is_worth_an_issue": bool(rule.broken or rule.broken_unloaded or rule.stale or rule.contradictions),
    }


@page_view("report-cards/", "report_cards", "tracker.view_skill")
def all_cards(request: HttpRequest) -> HttpResponse:
    found = overview(chosen_project(request))
    unused = count_of(request, Skill, show="unused")
    return render_page(
        request, "rules/overview.html", "Report cards", found=found, unused=unused, parent=listing(Skill)
    )


@action_view("report-cards/issue/", "rule_issue", "tracker.add_issue")
def make_issue(request: HttpRequest) -> HttpResponse:
    card = report_card(get_object_or_404(Skill, pk=sent_text(request, "skill")), with_details=False)
    issue = filing.file_rule(card, filing.rule_at(card, sent_text(request, "rule")), actor=actor(request))
    return HttpResponseRedirect(page_url(issue))


@action_view("report-cards/measure/", "rules_measure", "tracker.change_issue")
def measure(request: HttpRequest) -> None:
    if current_spec() == NONE:
        raise Refusal("No language model is chosen.")
    jobs.start_measuring(get_object_or_404(Skill, pk=sent_text(request, "skill")), actor=actor(request))


@action_view("report-cards/notes/<int:pk>/", "note_issue", "tracker.add_issue")
def give_a_home(request: HttpRequest, pk: int) -> HttpResponse:
    notes = {noted.key: noted for noted in noted_rules(get_object_or_404(Project, pk=pk))}
    if (noted := notes.get(sent_text(request, "note"))) is None:
        raise Refusal("That note is gone, or a memory file says it by now.")
    return HttpResponseRedirect(page_url(filing.file_note(noted, actor=actor(request))))


extensions.add_sidebar_entry("Library", "Report cards", "admin:report_cards", "grading", "tracker.view_skill")
