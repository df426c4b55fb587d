"""Scored runs, and the chart on a skill's page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from audit.admin.lessons import may_add_lesson
from audit.models import DIMENSIONS, ScoredRun
from audit.scores import history
from tracker.admin import badges, extensions
from tracker.admin.base import ReadOnlyAdmin, action_view, actor
from tracker.admin.charts import Chart
from tracker.models import Skill

CHARTED = 15
FIELDS = [(name, name.replace("_", " ")) for name in DIMENSIONS]
TONES = {"MOVED": "good", "FLAT": "plain", "REGRESSED": "bad"}


def verdict_badge(run: ScoredRun) -> str:
    if not run.fix_applied:
        return ""
    return badges.render([(run.verdict_text or "Awaiting the next run", TONES.get(run.verdict, "info"))])


@admin.register(ScoredRun)
class ScoredRunAdmin(ReadOnlyAdmin):
    intro = "One use of a skill, scored out of 50. Each run judges the fix that was applied before it."
    list_before_template = "audit/parts/runs_intro.html"
    page_template = "audit/run.html"
    list_display = ["ran_at", "skill", "score", "fix", "scored_by"]
    list_select_related = ["skill"]
    list_filter = ["verdict"]
    search_fields = ["skill__skill_name"]
    ordering = ["-ran_at", "-pk"]

    def page_context(self, request: HttpRequest, run: ScoredRun) -> dict[str, Any]:
        reasons = run.evidence.get("reasons", {})
        return {
            "run": run,
            "dimensions": [(name.replace("_", " "), score, reasons.get(name)) for name, score in run.scores.items()],
            "badge": verdict_badge(run),
            "may_add_lesson": may_add_lesson(request),
        }

    @admin.display(description="Total", ordering="total")
    def score(self, run: ScoredRun) -> str:
        return f"{run.total}/50"

    @admin.display(description="Fix after it")
    def fix(self, run: ScoredRun) -> str:
        return verdict_badge(run)


def scores_panel(request: HttpRequest, skill: Skill) -> dict[str, Any]:
    runs = history.runs_of(skill)
    points = [(f"{(day := timezone.localdate(run.ran_at)).day} {day:%b}", run.total) for run in runs[-CHARTED:]]
    return {
        "chart": Chart("Total out of 50", points, kind="line", maximum=50) if runs else None,
        "verdicts": [(verdict, verdict_badge(verdict.run)) for verdict in history.verdicts(runs)[:-4:-1]],
        "pending": history.has_pending_fix(skill, runs),
        "latest": runs[-1] if runs else None,
        "dimensions": FIELDS,
    }


@action_view("scores/record/", "scores_record", "audit.add_scoredrun")
def record(request: HttpRequest) -> str:
    skill = get_object_or_404(Skill, pk=request.POST.get("skill", ""))
    fix_applied = "fix_applied" in request.POST
    return news_of(history.record_run(skill, sent_scores(request), actor=actor(request), fix_applied=fix_applied))


def sent_scores(request: HttpRequest) -> list[int]:
    return history.parse_scores(",".join(request.POST.get(name, "") for name in DIMENSIONS))


def news_of(recorded: history.Recorded) -> str:
    verdict = f" The fix before it: {recorded.judged.verdict_text}." if recorded.judged else ""
    return f"{'Recorded' if recorded.new else 'Its score is now'} {recorded.run.total}/50.{verdict}"


extensions.add_panel("skill", "audit/parts/scores_panel.html", scores_panel, permission="audit.view_scoredrun")
extensions.add_sidebar_entry(
    "Health", "Scored runs", "admin:audit_scoredrun_changelist", "speed", "audit.view_scoredrun"
)
