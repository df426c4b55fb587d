"""Which projects' review comments this machine reads."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from correctionloop import home
from tracker.admin.base import SUPERUSER, action_view
from tracker.admin.extensions import add_panel
from tracker.capture.reviews import choice
from tracker.github.api import Repository
from tracker.models import Project


@action_view("projects/<int:pk>/reviews/", "project_reviews", SUPERUSER)
def switch(request: HttpRequest, pk: int) -> str:
    project, on = get_object_or_404(Project, pk=pk), request.POST.get("reviews") == "on"
    choice.switch(project, on=on)
    return f"Reviews of {project.name} are {'read at the next capture' if on else 'no longer read'}."


def settings_panel(request: HttpRequest, _: None) -> dict[str, Any] | None:
    chosen = choice.chosen_projects()
    here = Project.objects.filter(merged_into=None, excluded=False, folders__machine=home.machine_id())
    hosted = [each for each in Project.objects.filter(pk__in=here).order_by("name") if Repository.at(each.address)]
    projects = list(dict.fromkeys([*chosen, *hosted]))
    return {"projects": projects, "chosen": chosen} if projects else None


add_panel("settings", "github/reviews.html", settings_panel, permission=SUPERUSER)
