"""Guards: their list, the panel on an issue, and the check."""

from datetime import datetime
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.request import split_domain_port
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from audit.checks.outcomes import explain
from audit.checks.report import UNAPPROVED
from audit.checks.wording import OK
from tracker import guards
from tracker.admin import badges, extensions
from tracker.admin.base import ReadOnlyAdmin, action_view, actor, page_url, page_view, render_page
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import clip
from tracker.lib.typed import typed_path
from tracker.models import Guard, Issue

LAST_CHECK = "last_check"
TONES = {"clean": "good", "failing": "bad", "broken": "warn"}
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")


def may_approve(request: HttpRequest) -> bool:
    """Approval runs a command here, so it takes the owner at this very machine, never a teammate's browser."""
    return (
        request.user.is_superuser
        and request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1")
        and split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1", "[::1]")
        and not any(header in request.headers for header in _PROXY_HEADERS)
    )


def standing(guard: Guard) -> str:
    if guard.retired_at:
        return badges.render([("Retired", "plain")])
    labels = (
        [(guard.outcome.capitalize(), TONES.get(guard.outcome, "plain"))] if guard.outcome else [("Not run", "info")]
    )
    if guard.outcome == Guard.Outcome.CLEAN and not guard.seen_failing:
        labels.append((guards.NEVER_FAILED.capitalize(), "warn"))
    return badges.render(labels)


@admin.register(Guard)
class GuardAdmin(ReadOnlyAdmin):
    intro = "A guard is a command that fails when a rule is broken. It runs only where a person has approved it."
    list_before_template = "audit/parts/guards_intro.html"
    list_display = ["shown_command", "rule", "state", "origin", "ran_at"]
    list_filter = ["outcome", "origin"]
    search_fields = ["command", "issue__title"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Guard]:
        return super().get_queryset(request).filter(retired_at=None).select_related("issue")

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        """A guard is shown on its issue's page."""
        guard = self.get_object(request, object_id) if self.has_view_permission(request) else None
        if guard is None:
            return super().change_view(request, object_id)
        return HttpResponseRedirect(f"{page_url(guard.issue)}#guard")

    @admin.display(description="Command")
    def shown_command(self, guard: Guard) -> str:
        return format_html('<span class="cl-mono">{}</span>', clip(guard.command, 80))

    @admin.display(description="Issue", ordering="issue")
    def rule(self, guard: Guard) -> str:
        return clip(str(guard.issue), 80)

    @admin.display(description="State")
    def state(self, guard: Guard) -> str:
        return standing(guard)


def guard_panel(request: HttpRequest, issue: Issue) -> dict[str, Any] | None:
    if issue.closed_with_no_fix:
        return None
    current = list(issue.guards.filter(retired_at=None).order_by("pk")[:5])
    approved = [guards.approved_folder(guard) for guard in current]
    return {
        "guards": [(guard, standing(guard), folder) for guard, folder in zip(current, approved, strict=True)],
        "command": current[-1].command if current else "",
        "folder": next(filter(None, approved), None) or next(iter(guards.project_folders(issue)), ""),
        "may_approve": may_approve(request),
        "mended": list(guards.mended_guards().filter(issue=issue)) if current else [],
        "is_debt": guards.prevention_debt().filter(pk=issue.pk).exists(),
        "violations": issue.violations.filter(ended_at=None).order_by("pk")[:5],
    }


@action_view("issues/<int:pk>/enforce/", "issue_enforce", "tracker.add_guard")
def enforce(request: HttpRequest, pk: int) -> None:
    issue = get_object_or_404(Issue, pk=pk)
    if not may_approve(request):
        raise Refusal(f"A guard is approved on the machine that runs it: correctionloop audit enforce {pk} --cmd C")
    folder = typed_path(request.POST.get("folder", "").strip())
    if not folder.is_absolute():
        raise BadInput("Give the full path of the folder that the guard runs in.")
    command = request.POST.get("command", "").replace("\r\n", "\n")
    result = guards.enforce(issue, command, folder, actor=actor(request))
    _announce(request, result, issue)


@action_view("guards/<int:pk>/close/", "guard_close", "tracker.change_guard", "tracker.go_proposal")
def close(request: HttpRequest, pk: int) -> None:
    guard = get_object_or_404(Guard, pk=pk)
    _announce(request, guards.run_to_close(guard, actor=actor(request)), guard.issue)


@action_view("guards/<int:pk>/self-test/", "guard_self_test", "tracker.change_guard")
def self_test(request: HttpRequest, pk: int) -> None:
    run = guards.self_test(get_object_or_404(Guard, pk=pk), actor=actor(request))
    level = messages.SUCCESS if run.outcome == Guard.Outcome.FAILING else messages.WARNING
    messages.add_message(request, level, guards.describe_self_test(run))


def _announce(request: HttpRequest, result: guards.GuardResult, issue: Issue) -> None:
    issue.refresh_from_db()
    level = messages.SUCCESS if result.run.outcome == Guard.Outcome.CLEAN else messages.WARNING
    # A command that was not kept leaves its output nowhere else.
    output = f" It said: {clip(result.run.output, 300)}" if result.kept and result.run.output else ""
    messages.add_message(request, level, explain(result, issue) + output)


@action_view("issues/<int:pk>/no-guard/", "issue_waive", "tracker.change_issue")
def waive(request: HttpRequest, pk: int) -> str:
    guards.waive(get_object_or_404(Issue, pk=pk), request.POST.get("reason", ""), actor=actor(request))
    return "The reason is noted."


@action_view("guards/<int:pk>/retire/", "guard_retire", "tracker.change_guard")
def retire(request: HttpRequest, pk: int) -> str:
    guards.retire(get_object_or_404(Guard, pk=pk), actor=actor(request))
    return "The guard is retired."


@action_view("guards/check/", "guards_check", "tracker.change_guard")
def check(request: HttpRequest) -> HttpResponse:
    from audit.checks.database import check_all

    report = check_all(actor=actor(request))
    # Numbers and states only: a person's words are read from their rows, where `forget` reaches them.
    request.session[LAST_CHECK] = {
        "at": timezone.now().isoformat(),
        "summary": report.summary,
        "tone": "bad" if report.violated else "warn" if report.doubtful else "good",
        "rules": [(rule.issue, rule.state, rule.file) for rule in report.rules if rule.state != OK],
        "reopened": report.reopened,
        "closed": report.closed,
    }
    return HttpResponseRedirect(reverse("admin:guards_checked"))


@page_view("guards/checked/", "guards_checked", "tracker.view_guard", "tracker.view_issue")
def checked(request: HttpRequest) -> HttpResponse:
    """The guards as they stand, and the saved rules as this person's last check found them."""
    last = request.session.get(LAST_CHECK, {})
    rules, closed = last.get("rules", []), last.get("closed", [])
    issues = Issue.objects.in_bulk([*(number for number, _, _ in rules), *closed])
    live = [(guard, guards.approved_folder(guard)) for guard in guards.live_guards().select_related("issue")]
    troubled = [(guard, guard.outcome if folder else UNAPPROVED) for guard, folder in live]
    return render_page(
        request,
        "audit/check.html",
        "Check",
        parent=("Guards", reverse("admin:tracker_guard_changelist")),
        last=last,
        checked_at=last and datetime.fromisoformat(last["at"]),
        guards=sorted((each for each in troubled if each[1] != "clean"), key=lambda each: each[1] != "failing"),
        mended=[guard for guard in guards.mended_guards().select_related("issue") if guards.approved_folder(guard)],
        rules=[(issues[number], state, file) for number, state, file in rules if number in issues],
        closed=[issues[number] for number in closed if number in issues],
    )


extensions.add_panel("issue", "audit/parts/guard_panel.html", guard_panel, permission="tracker.view_guard")
extensions.add_sidebar_entry("Health", "Guards", "admin:tracker_guard_changelist", "shield", "tracker.view_guard")
