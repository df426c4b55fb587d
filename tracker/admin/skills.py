"""The places where rules live, with their files and versions."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.utils.html import format_html

from correctionloop import home
from tracker import skills
from tracker.admin import badges, extensions
from tracker.admin.base import (
    ReadOnlyAdmin,
    action_view,
    actor,
    listing,
    page_url,
    page_view,
    render_page,
    require,
    sent_text,
)
from tracker.admin.bulk import bulk_action, each, form_page
from tracker.admin.filters import EVERYTHING, ProjectFilter, Tabs
from tracker.admin.paging import page_of
from tracker.admin.pickers import SkillPicker
from tracker.admin.rules.cards import card_context
from tracker.lib.text import clip, one_line
from tracker.models import Issue, Skill, SkillCopy, SkillVersion
from tracker.rules.context import NEVER_USED
from tracker.skills.copies import is_overwritten
from tracker.skills.planning import why_not_removable
from tracker.skills.report import Clash, find_clashes

COPIES = SkillCopy.objects.filter(skill=OuterRef("pk"))
# A planned memory file has a place but no file yet, which is no loss.
FILE_MISSING = Q(Exists(COPIES), ~Exists(COPIES.filter(missing_since=None)), stage=Skill.Stage.LIVE)


class PlanForm(forms.Form):
    skill_name = forms.CharField(label="Name", help_text="Lower-case words and hyphens, such as release-notes.")
    what_it_does = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Say when it applies: corrections are routed by these words.",
    )


class MergeForm(forms.Form):
    keep = SkillPicker(label="Skill to keep")


@bulk_action(Skill, "Merge", MergeForm)
def merge(request: HttpRequest, rows: list[Skill], keep: Skill) -> HttpResponse:
    """The skill that you keep takes over the issues and the names. No file is changed. This cannot be undone."""
    others = [skill for skill in rows if skill != keep] or rows
    each(request, others, lambda skill: skills.merge_skills(keep, skill, actor=actor(request)), "Merged {} into this.")
    return HttpResponseRedirect(page_url(keep))


class SkillTabs(Tabs):
    def views(self) -> dict[str, tuple[str, Q]]:
        return {
            EVERYTHING: ("All", Q(merged_into=None)),
            "issues": ("With open issues", Q(open_issues__gt=0)),
            "planned": ("Planned", Q(stage=Skill.Stage.PLANNED, merged_into=None)),
            "unused": ("Never used", NEVER_USED),
            "missing": ("File missing", FILE_MISSING & Q(merged_into=None)),
            "merged": ("Merged", Q(merged_into__isnull=False)),
        }


@admin.register(Skill)
class SkillAdmin(ReadOnlyAdmin):
    intro = "Every place where rules live: skills, commands, subagents, rules files and memory files."
    page_template = "tracker/skill.html"
    list_display = ["headline", "kind", "standing", "open_issues", "last_updated"]
    list_filter = [SkillTabs, "kind", "scope_kind", ProjectFilter]
    list_filter_submit = True
    search_fields = ["skill_name", "what_it_does", "aliases__name"]
    search_help_text = "Search names and descriptions"
    ordering = ["-open_issues", "skill_name"]
    actions = [merge]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Skill]:
        return super().get_queryset(request).prefetch_related("copies")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("tracker.add_skill")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        require(request, "tracker.add_skill")

        def plan(skill_name: str, what_it_does: str) -> HttpResponse:
            skill = skills.plan_skill(skill_name, what_it_does)
            messages.success(request, f"Planned {skill}. Issues can be filed on it now.")
            return HttpResponseRedirect(page_url(skill))

        intro = "A planned skill has no file yet. It collects issues, and goes live when a file by its name appears."
        return form_page(request, PlanForm, plan, "Plan a skill", intro=intro, parent=listing(Skill))

    def page_context(self, request: HttpRequest, skill: Skill) -> dict[str, Any]:
        open_issues = skill.issues.filter(status=Issue.Status.OPEN).order_by("-count", "-pk")
        return {
            **card_context(skill),
            "badges": self.standing(skill),
            "machine": home.machine_id(),
            "copies": [
                (copy, copy.machine == home.machine_id() and is_overwritten(copy)) for copy in skill.copies.all()
            ],
            "is_removable": not why_not_removable(skill),
            "issues": page_of(request, open_issues, 20),
            "versions": skill.versions.defer("text").order_by("-written_at", "-pk")[:20],
            "aliases": skill.aliases.values_list("name", flat=True).distinct().order_by("name"),
            "clashes": _clashes(skill),
            "panels": extensions.render_panels(request, "skill", skill),
        }

    @admin.display(description="Skill", ordering="skill_name")
    def headline(self, skill: Skill) -> str:
        about = clip(one_line(skill.what_it_does or ""), 110)
        return format_html('<span class="cl-headline">{}<small class="cl-under">{}</small></span>', skill.pk, about)

    @admin.display(description="Stage")
    def standing(self, skill: Skill) -> str:
        copies = skill.copies.all()
        if skill.merged_into_id:
            return badges.render([("Merged", "plain")])
        if skill.stage == Skill.Stage.PLANNED:
            return badges.render([("Planned", "info")])
        if copies and all(copy.missing_since for copy in copies):
            return badges.render([("File missing", "bad")])
        return badges.render([("Live", "good") if copies else ("No file known", "plain")])


@action_view("planned-skills/remove/", "skill_remove", "tracker.add_skill")
def remove(request: HttpRequest) -> HttpResponse:
    skill = get_object_or_404(Skill, pk=sent_text(request, "skill"))
    name = skill.pk
    skills.remove_planned(skill)
    messages.success(request, f"Removed the planned skill {name}.")
    return HttpResponseRedirect(listing(Skill)[1])


@page_view("skill-versions/<int:pk>/", "skill_version", "tracker.view_skill")
def version(request: HttpRequest, pk: int) -> HttpResponse:
    row = get_object_or_404(SkillVersion.objects.select_related("skill"), pk=pk)
    title, parent = f"Version {row.digest[:8]}", (row.skill_id, page_url(row.skill))
    return render_page(request, "tracker/skill_version.html", title, version=row, parent=parent)


def _clashes(skill: Skill) -> list[Clash]:
    own = skill.copies.all()
    names = {name for copy in own for name in (copy.folder_name, copy.declared_name) if name}
    namesakes = SkillCopy.objects.filter(
        Q(folder_name__in=names) | Q(declared_name__in=names), machine__in={copy.machine for copy in own}
    )
    return [clash for clash in find_clashes(namesakes.select_related("skill", "version")) if skill.pk in clash.skills]
