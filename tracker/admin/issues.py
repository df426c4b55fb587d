"""The list of issues, and an issue's page."""

from functools import cached_property
from typing import Any, cast

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html

from tracker.admin import badges, extensions, issue_actions
from tracker.admin.base import ReadOnlyAdmin
from tracker.admin.filters import EVERYTHING, ProjectFilter, SkillFilter, Tabs
from tracker.admin.template_filters import ticks
from tracker.admin.watches.panels import record_context
from tracker.lib.text import clip
from tracker.models import Correction, Issue
from tracker.models.issues import IssueQuerySet, has_change_in_review, last_proof_failed
from tracker.watches.trends import trends

OCCASIONS_PER_PAGE = 20
OCCASIONS_UNFOLDED = 2
EVENTS_SHOWN = 200
OPEN = Q(status=Issue.Status.OPEN)
AWAITING_PROOF = OPEN & Q(~last_proof_failed(), saved_at__isnull=False)


class IssueTabs(Tabs):
    def views(self) -> dict[str, tuple[str, Q]]:
        return {
            "open": ("Open", OPEN),
            "in_review": ("In review", OPEN & Q(has_change_in_review())),
            "saved": ("Awaiting proof", AWAITING_PROOF),
            "failed": ("Proof failed", OPEN & Q(last_proof_failed())),
            "conflicts": ("Conflicts", OPEN & Q(conflicts_with__isnull=False)),
            "snoozed": ("Snoozed", OPEN & Q(snoozed_until__gt=timezone.now())),
            "closed": ("Closed", Q(status=Issue.Status.CLOSED, archived_at=None)),
            "archived": ("Archived", Q(archived_at__isnull=False)),
            EVERYTHING: ("All", Q()),
        }

    def chosen(self) -> str:
        tab = super().chosen()
        return EVERYTHING if tab == "open" and self.request.GET.get("q", "").strip() else tab


class ClosedHowFilter(admin.SimpleListFilter):
    title = "how it closed"
    parameter_name = "status_closed"
    WAYS = {
        "artifact": ("Artifact proof (a guard)", Q(closing_proof__level="artifact")),
        "observed": ("Observed proof (real use)", Q(closing_proof__level="observed")),
        "behavior": ("Behavior proof (a replay)", Q(closing_proof__level="behavior")),
        "stated": ("Stated proof (a person's word)", Q(closing_proof__level="stated")),
        "unproven": ("Unproven", Q(closed_reason__in=["", "unproven"])),
        "wont_fix": ("Won't fix", Q(closed_reason="wont_fix")),
        "merged": ("Merged", Q(closed_reason="merged")),
        "withdrawn": ("Withdrawn", Q(closed_reason="withdrawn")),
    }

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.WAYS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        way = self.WAYS.get(self.value() or "")
        return queryset.filter(way[1], status=Issue.Status.CLOSED) if way else queryset


class RecordFilter(admin.SimpleListFilter):
    title = "how its fix is doing"
    parameter_name = "record"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.trends.items()]

    @cached_property
    def trends(self) -> dict[str, tuple[str, Q]]:
        return trends()

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        trend = self.trends.get(self.value() or "")
        return queryset.filter(trend[1]) if trend else queryset


def _what_was_said(request: HttpRequest, issue: Issue) -> dict[str, Any]:
    """One row for each time that the issue counts, newest first. Quotes of one conversation share a row."""
    occasions = issue.corrections.values("occasion").annotate(last=Max("said_at")).order_by("-last", "occasion")
    page = Paginator(occasions, OCCASIONS_PER_PAGE).get_page(request.GET.get("page"))
    rows: dict[str, list[Correction]] = {row["occasion"]: [] for row in page}
    quotes = issue.corrections.filter(occasion__in=list(rows)).select_related("conversation", "project")
    for correction in quotes.order_by("said_at", "pk"):
        rows[correction.occasion].append(correction)
    shown = len(rows) if "page" in request.GET else OCCASIONS_UNFOLDED
    said = list(rows.values())
    return {
        "evidence": page,
        "said": said[:shown],
        "said_earlier": said[shown:],
        "folded": page.paginator.count - shown,
        "unquoted": max(issue.count - page.paginator.count, 0),
    }


@admin.register(Issue)
class IssueAdmin(ReadOnlyAdmin):
    intro = "An issue is one change to one skill. It closes when a proof shows that the change works."
    page_template = "tracker/issue.html"
    list_display = ["headline", "skill_name", "standing", "times_heard", "date_filed"]
    list_filter = [IssueTabs, SkillFilter, ProjectFilter, ClosedHowFilter, RecordFilter, "priority", "kind", "gap"]
    list_filter_submit = True
    search_fields = ["title", "what_to_change", "skill__skill_name", "pattern_key", "area", "external_id"]
    search_help_text = "Search titles, quotes, skills or #number"
    ordering = ["-pk"]
    actions = issue_actions.ACTIONS

    def get_queryset(self, request: HttpRequest) -> QuerySet[Issue]:
        return cast(IssueQuerySet, super().get_queryset(request)).with_standing()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Issue], search_term: str
    ) -> tuple[QuerySet[Issue], bool]:
        term = search_term.strip()
        if not term:
            return queryset, False
        digits = term.removeprefix("#")
        numbered = queryset.filter(pk=digits) if digits.isdecimal() and len(digits) < 19 else queryset.none()
        if term.startswith("#") and digits.isdecimal():
            return numbered, False
        worded, _ = super().get_search_results(request, queryset, term)
        quoted = queryset.filter(Exists(Correction.objects.filter(issue=OuterRef("pk"), quote__icontains=term)))
        return worded | quoted | numbered, False

    def page_context(self, request: HttpRequest, issue: Issue) -> dict[str, Any]:
        panels = extensions.render_panels(request, "issue", issue)
        if (record := record_context(issue)) is not None:
            shown = {"issue": issue, "panels": panels, **record}
            panels["record"] = [render_to_string("watches/issue/record.html", shown, request)]
        return {
            "title": f"#{issue.pk} {clip(issue.title, 60)}",
            **_what_was_said(request, issue),
            "events": issue.events.reverse()[:EVENTS_SHOWN],
            "absorbed": issue.merged_issues.order_by("pk"),
            "panels": panels,
        }

    @admin.display(description="Issue", ordering="pk")
    def headline(self, issue: Issue) -> str:
        title = ticks(clip(issue.title, 140))
        return format_html('<span class="cl-headline"><small>#{}</small> {}</span>', issue.pk, title)

    @admin.display(description="Skill", ordering="skill_id")
    def skill_name(self, issue: Issue) -> str:
        return issue.skill_id

    @admin.display(description="Status")
    def standing(self, issue: Issue) -> str:
        return badges.for_issue(issue)

    @admin.display(description="Heard", ordering="count")
    def times_heard(self, issue: Issue) -> str:
        return f"{issue.count}×"
