"""Ingest, export, garden and patterns, started from a page and run in the background."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse

from correctionloop import home
from tracker.admin import extensions
from tracker.admin.base import SUPERUSER, action_view, actor, may, page_view, render_page, sent_text
from tracker.admin.bulk import chosen_rows
from tracker.admin.project_filter import chosen_project
from tracker.lib.errors import Refusal
from tracker.lib.typed import typed_path
from tracker.models import Project
from tracker.projects import project_roots
from tracker.serving.background import Chore

NAMES = ("patterns", "garden", "ingest", "export")


@page_view("jobs/", "chores", "tracker.view_issue")
def overview(request: HttpRequest) -> HttpResponse:
    # What a command printed names this machine's files, so it is for those who may run it.
    runs = {name: Chore(name).last_run() for name in NAMES if may(request, f"chore_{name}")}
    here = Project.objects.filter(folders__machine=home.machine_id(), merged_into=None).distinct().order_by("name")
    return render_page(
        request, "chores/overview.html", "Jobs", runs=runs, projects=here, chosen=chosen_project(request)
    )


@action_view("jobs/patterns/", "chore_patterns", "audit.change_pattern")
def patterns(request: HttpRequest) -> HttpResponse:
    return _start(request, "patterns")


@action_view("jobs/garden/", "chore_garden", "tracker.add_proposal")
def garden(request: HttpRequest) -> HttpResponse:
    projects = chosen_rows(Project, [sent_text(request, "project")])
    roots = [root for project in projects for root in project_roots(project) if root.is_dir()]
    if not roots:
        raise Refusal("That project has no folder on this machine.")
    return _start(request, "garden", str(roots[0]), *(["--propose"] if "propose" in request.POST else []))


# It reads any folder that the server can.
@action_view("jobs/ingest/", "chore_ingest", SUPERUSER)
def ingest(request: HttpRequest) -> HttpResponse:
    path = typed_path(sent_text(request, "path").strip("\"'"))
    if not path.is_absolute():
        raise Refusal("Give the whole path, starting at the top or with ~.")
    if not path.exists():
        raise Refusal(f"There is nothing at {path} on this machine.")
    return _start(request, "ingest", str(path), *(["--dry-run"] if "trial" in request.POST else []))


@action_view("jobs/export/", "chore_export", "tracker.go_proposal")
def export(request: HttpRequest) -> HttpResponse:
    project = chosen_project(request)
    return _start(request, "export", *([f"--project={project.address}"] if project else []))


def _start(request: HttpRequest, name: str, *arguments: str) -> HttpResponse:
    Chore(name).start(*arguments, actor=actor(request))
    return HttpResponseRedirect(f"{reverse('admin:chores')}#{name}")


extensions.add_sidebar_entry("Sources", "Jobs", "admin:chores", "play_circle", "tracker.view_issue")
