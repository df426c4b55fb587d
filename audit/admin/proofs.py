"""On an issue's page: did the rule hold, and should it become a skill?"""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404

from audit import verification
from tracker import guards, watches
from tracker.admin import extensions
from tracker.admin.base import action_view, actor, page_url, require
from tracker.issues import missing_heal_notes
from tracker.models import Issue, Proof


def hold_panel(request: HttpRequest, issue: Issue) -> dict[str, Any] | None:
    if not verification.has_fix(issue):
        return None
    watch = watches.watch_of(issue)
    return {
        "is_due": guards.due_for_probe().filter(pk=issue.pk).exists(),
        "missing": missing_heal_notes(issue),
        "is_measured": bool(watch and watch.is_accepted),
    }


@action_view("issues/<int:pk>/verify/", "issue_verify", "tracker.change_issue")
def verify(request: HttpRequest, pk: int) -> str:
    issue, form = get_object_or_404(Issue, pk=pk), request.POST
    if form.get("result") == verification.HELD:
        # It closes the issue.
        require(request, "tracker.go_proposal")
    notes = {name: form[name] for name in verification.NOTES if form.get(name, "").strip()}
    verification.set_notes(issue, actor=actor(request), **notes)  # type: ignore[arg-type]
    level = Proof.Level.BEHAVIOR if form.get("replayed") else Proof.Level.STATED
    result, note = form.get("result", ""), form.get("note", "")
    verification.record_result(issue, result, level=level, actor=actor(request), note=note)
    return f"Issue {pk} held." if result == verification.HELD else f"Issue {pk} is reopened."


@action_view("issues/<int:pk>/extract/", "issue_extract", "tracker.add_proposal")
def extract(request: HttpRequest, pk: int) -> HttpResponse:
    from audit import extraction

    issue = get_object_or_404(Issue, pk=pk)
    return HttpResponseRedirect(
        page_url(extraction.extract(issue, actor=actor(request), name=request.POST.get("name", "")))
    )


extensions.add_panel("issue", "audit/parts/hold_panel.html", hold_panel, slot="side")
