"""The record on an issue's page, its full list, and the predicate beside a GO. A page view changes nothing."""

import json
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from tracker import watches
from tracker.admin.base import page_url, page_view, render_page
from tracker.admin.model_work import model_work
from tracker.admin.template_filters import register
from tracker.admin.watches.timeline import stretches
from tracker.lib.memo import shared
from tracker.lib.text import fingerprint
from tracker.models import Issue, Job, Mark
from tracker.watches import reporting

MARKS_PER_PAGE = 50


def seal_of(predicate: dict[str, Any]) -> str:
    """Binds a person's acceptance to the predicate that they were shown."""
    return fingerprint(json.dumps(predicate))


@register.simple_tag(name="record_under")
def shown_record(issue: Issue, predicate: dict[str, Any]) -> watches.Record:
    return shared((watches.Record, issue, seal_of(predicate)), lambda: watches.record_for(issue, predicate))


def _in_view(issue: Issue) -> watches.Record | None:
    """The issue's record; with no predicate yet, the one that a GO would give it."""
    if watches.watch_of(issue):
        return watches.record_of(issue)
    suggestion = watches.suggest(issue)
    return shown_record(issue, suggestion.predicate) if suggestion else None


def record_context(issue: Issue) -> dict[str, Any] | None:
    if issue.closed_with_no_fix:
        return None
    record, draft = _in_view(issue), watches.waiting_draft(issue)
    jobs = issue.skill.jobs.filter(kind__in=(Job.Kind.PREDICATE, Job.Kind.READ))
    chosen_at = record.watch.accepted_at if record else None
    context = {"record": record, **model_work(jobs, issue=issue, since=chosen_at)}
    if record is None:
        return context
    excuses, marked = _excuses(issue), {mark.conversation_id for mark in record.whole.marks}
    is_redraft = draft is not None and record.watch.is_accepted
    return context | {
        "stretches": stretches(record),
        "draft": draft if draft and (is_redraft or draft.predicate == record.watch.predicate) else None,
        "seal": draft and seal_of(draft.predicate),
        "redrafted": shown_record(issue, draft.predicate) if draft and is_redraft else None,
        "unread": len(reporting.unread_marks(record)),
        "no_reader": reporting.want_of_a_reader(record),
        "excuses": excuses,
        # An exception that an excuse gave the predicate takes that conversation off the timeline.
        "left_out": [excuse for conversation, excuse in excuses.items() if conversation not in marked],
    }


def _excuses(issue: Issue) -> dict[int, Any]:
    return {excuse.conversation_id: excuse for excuse in issue.excuses.select_related("conversation").order_by("pk")}


@register.filter
def excuse_of(mark: Mark, excuses: dict[int, Any] | None) -> Any:
    return (excuses or {}).get(mark.conversation_id)


@page_view("issues/<int:pk>/record/", "watch_record", "tracker.view_issue")
def whole_record(request: HttpRequest, pk: int) -> HttpResponse:
    """The rows behind each of the record's counts."""
    issue = get_object_or_404(Issue, pk=pk)
    record, side, outcome = _in_view(issue), request.GET.get("side"), request.GET.get("outcome")
    tally = record and {"before": record.before, "after": record.after}.get(side or "", record.whole)
    marks = [mark for mark in reversed(tally.marks) if outcome in (None, mark.outcome)] if tally else []
    return render_page(
        request,
        "watches/record.html",
        "Record",
        parent=(f"Issue #{pk}", page_url(issue)),
        issue=issue,
        record=record,
        side=side if side in ("before", "after") else "",
        outcome=outcome if outcome in Mark.Outcome.values else "",
        marks=Paginator(marks, MARKS_PER_PAGE).get_page(request.GET.get("page")),
        excuses=_excuses(issue),
    )
