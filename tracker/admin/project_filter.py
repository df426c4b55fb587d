"""The one project filter. It is kept in the session, so it holds from page to page."""

from typing import Any, TypeVar

from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest

from tracker.models import Correction, Issue, Project, Quote, Repeat, Skill

Rows = TypeVar("Rows", bound=QuerySet[Any])
SESSION_KEY = "project"
MOST_OFFERED = 200


def chosen_project(request: HttpRequest) -> Project | None:
    if not hasattr(request, "chosen_project"):
        number = getattr(request, "session", {}).get(SESSION_KEY)
        project = Project.objects.filter(pk=number).first() if number else None
        while project and project.merged_into:
            project = project.merged_into
        request.chosen_project = project  # type: ignore[attr-defined]
    return request.chosen_project  # type: ignore[attr-defined]


def narrow(request: HttpRequest, rows: Rows) -> Rows:
    project = chosen_project(request)
    return rows.filter(_belongs(rows.model, project)) if project else rows


def picker(request: HttpRequest) -> dict[str, Any] | None:
    """What the header offers. With one project there is nothing to choose."""
    if not request.user.has_perm("tracker.view_project"):
        return None
    chosen = chosen_project(request)
    projects = list(Project.objects.filter(merged_into=None).order_by("name", "pk")[:MOST_OFFERED])
    if chosen and chosen not in projects:
        projects.append(chosen)
    return {"chosen": chosen, "projects": projects} if chosen or len(projects) > 1 else None


def _belongs(model: type[Model], project: Project) -> Q:
    if model is Issue:
        heard_there = Correction.objects.filter(project=project, issue__isnull=False).values("issue")
        return Q(project=project) | Q(skill__project=project) | Q(pk__in=heard_there)
    if model is Skill:
        # A person's own skills and memory file are at work in every project.
        return Q(project=project) | Q(project=None)
    if model is Repeat:
        return Q(pk__in=Quote.objects.filter(project=project, repeat__isnull=False).values("repeat"))
    keys = {field.name: field.related_model for field in model._meta.fields if field.is_relation}
    if "project" in keys:
        return Q(project=project)
    for name in ("conversation", "issue", "skill"):
        if parent := keys.get(name):
            rows = parent._default_manager.filter(_belongs(parent, project))  # type: ignore[union-attr,arg-type]
            return Q(**{f"{name}__in": rows}) | Q(**{name: None})
    return Q()
