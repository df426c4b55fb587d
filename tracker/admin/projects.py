"""Projects: name a product, keep one out of capture, or merge two that are the same."""

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from tracker.admin import badges
from tracker.admin.base import ModelAdmin
from tracker.admin.bulk import bulk_action, each
from tracker.admin.live.existing import project_hooks
from tracker.admin.pickers import ProjectPicker
from tracker.models import Project
from tracker.projects import is_lost, merge_projects


class MergeForm(forms.Form):
    keep = ProjectPicker(label="Project to keep", help_text="Its name or address.")


@bulk_action(Project, "Merge", MergeForm)
def merge(request: HttpRequest, rows: list[Project], keep: Project) -> None:
    """The project that you keep takes over the folders, conversations, skills and issues. This cannot be undone.

    If any of them is excluded from capture, the merged project is.
    """
    others = [project for project in rows if project != keep] or rows
    each(request, others, lambda project: merge_projects(keep, project), f"Merged {{}} into {keep}.")
    if Project.objects.get(pk=keep.pk).excluded:
        messages.warning(request, f"{keep} is excluded from capture, because one of them was.")


@admin.register(Project)
class ProjectAdmin(ModelAdmin):
    intro = "A project is a git remote, or else a root folder. If one shows twice, select it and merge."
    list_display = ["name", "address", "product", "captured"]
    search_fields = ["name", "address", "product"]
    ordering = ["name"]
    fields = ["name", "address", "product", "excluded", "known_folders", "own_hooks"]
    readonly_fields = ["name", "address", "known_folders", "own_hooks"]
    actions = [merge]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Project]:
        return super().get_queryset(request).filter(merged_into=None)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description="Capture", ordering="excluded")
    def captured(self, project: Project) -> str:
        state = ("Excluded", "warn") if project.excluded else ("Included", "plain")
        return badges.render([state, ("Folder gone: merge it if it moved", "warn")] if is_lost(project) else [state])

    @admin.display(description="Folders")
    def known_folders(self, project: Project) -> str:
        return format_html_join("", '<div class="cl-mono">{}</div>', project.folders.values_list("path")[:100]) or "-"

    @admin.display(description="Your own hooks")
    def own_hooks(self, project: Project) -> str:
        return project_hooks(project)
