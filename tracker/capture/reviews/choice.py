"""Which projects' reviews this machine reads. The choice is this machine's, because the sign-in is."""

from pathlib import Path

from correctionloop import home
from tracker.github.api import Repository
from tracker.lib.checkouts import locate
from tracker.lib.errors import Refusal
from tracker.models import Project
from tracker.projects import project_for, surviving

SETTING = "review_projects"


def chosen_projects() -> list[Project]:
    keys = home.saved(SETTING, [])
    return list(dict.fromkeys(map(surviving, Project.objects.filter(key__in=keys).order_by("pk")))) if keys else []


def repository_of(project: Project) -> Repository:
    if repository := Repository.at(project.address):
        return repository
    raise Refusal(f"{project.name} has no remote of the form host/owner/repo, so it has no reviews to read.")


def switch(project: Project, *, on: bool) -> None:
    if on:
        repository_of(project)
    keys = [each.key for each in chosen_projects() if each != project] + [project.key] * on
    home.save(SETTING, keys or None)


def project_here() -> Project | None:
    """The project that `capture --reviews` means: this folder's, else the only one that has a remote."""
    checkout = locate(str(Path.cwd()))
    # `manage.py` is run from our own checkout, whose reviews are nobody's corrections.
    if Repository.at(checkout.remote) and Path(checkout.root) != home.CHECKOUT:
        return project_for(Path.cwd())
    if chosen_projects():
        return None
    known = Project.objects.filter(merged_into=None, excluded=False, folders__machine=home.machine_id()).distinct()
    hosted = [project for project in known if Repository.at(project.address)]
    if len(hosted) == 1:
        return hosted[0]
    raise Refusal(
        "No project's reviews are switched on. Run `correctionloop capture --reviews` in a checkout that has a "
        "remote, or `correctionloop config reviews-on PROJECT`."
    )
