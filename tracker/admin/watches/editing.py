"""The form that edits a predicate, beside what it catches."""

from typing import Any

import yaml
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import get_object_or_404, render

from tracker import predicates, watches
from tracker.admin.base import actor, form_view, page_url, page_view, render_page
from tracker.admin.watches import rows
from tracker.admin.watches.actions import GO
from tracker.lib.errors import Refusal
from tracker.lib.text import storable
from tracker.models import Issue

HITS_SHOWN = 15


def _sent(form: QueryDict) -> dict[str, Any]:
    """Raises ValueError, which names the key that is wrong."""
    if "yaml" in form:
        return predicates.loads(storable(str(form["yaml"]))).data
    return predicates.parse(rows.predicate_of(rows.sent_rows(form))).data


def _preview(issue: Issue, predicate: dict[str, Any]) -> dict[str, Any]:
    record = watches.record_for(issue, predicate)
    hits = record.whole.hits
    return {"issue": issue, "record": record, "hits": hits[:HITS_SHOWN], "more": max(len(hits) - HITS_SHOWN, 0)}


@page_view("issues/<int:pk>/watch/preview/", "watch_preview", "tracker.view_issue")
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    issue = get_object_or_404(Issue, pk=pk)
    try:
        context = _preview(issue, _sent(request.GET))
    except (ValueError, Refusal) as problem:
        context = {"problem": str(problem)}
    return render(request, "watches/parts/preview.html", context)


@form_view("issues/<int:pk>/watch/", "watch_edit", GO)
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    issue = get_object_or_404(Issue, pk=pk)
    if request.method == "POST":
        try:
            watches.accept(issue, _sent(request.POST), actor=actor(request))
        except (ValueError, Refusal) as problem:
            return _as_typed(request, issue, request.POST, str(problem))
        messages.success(request, "The predicate is saved and accepted.")
        return HttpResponseRedirect(f"{page_url(issue)}#record")
    if any(name == "yaml" or name.endswith("-key") for name in request.GET):
        # What was typed comes along from the form's other look, and stays in that look if it cannot.
        try:
            predicate = _sent(request.GET)
        except ValueError as problem:
            return _as_typed(request, issue, request.GET, str(problem))
    else:
        start = watches.waiting_draft(issue) or watches.suggest(issue)
        predicate = start.predicate if start else {}
    as_rows = None if request.GET.get("as") == "yaml" else rows.rows_of(predicate)
    text = yaml.safe_dump(predicate, sort_keys=False, allow_unicode=True, width=1000) if predicate else ""
    shown = _preview(issue, predicate) if predicate else {}
    return _page(request, issue, as_rows, text, fits_rows=rows.rows_of(predicate) is not None, **shown)


def _as_typed(request: HttpRequest, issue: Issue, form: QueryDict, cause: str) -> HttpResponse:
    typed = None if "yaml" in form else rows.sent_rows(form)
    return _page(request, issue, typed, form.get("yaml", ""), cause=cause, fits_rows=True)


def _page(request: HttpRequest, of: Issue, typed: rows.Rows | None, text: str, **context: Any) -> HttpResponse:
    sections = [
        {"name": name, "title": title, "help": about, "rows": [*typed[name], rows.Row("", "")]}
        | {"is_folded": position >= rows.ALWAYS_SHOWN and not typed[name]}
        for position, (name, (title, about)) in enumerate(rows.SECTIONS.items())
        if typed
    ]
    return render_page(
        request,
        "watches/edit.html",
        "Predicate",
        parent=(f"Issue #{of.pk}", page_url(of)),
        sections=sections,
        keys=rows.KEYS.items(),
        yaml=text,
        watch=watches.watch_of(of),
        **context | {"issue": of},
    )
