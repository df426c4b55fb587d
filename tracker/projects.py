"""Which project a folder belongs to."""

import os
import re
from pathlib import Path

from django.db import transaction

from correctionloop import home
from tracker.lib.checkouts import Checkout, clean_remote, locate
from tracker.lib.errors import Refusal
from tracker.lib.text import fingerprint, storable
from tracker.models import Project, ProjectFolder


def project_for(folder: str | Path | None, remote: str | None = None) -> Project | None:
    """The project of a working folder, remembered from the first time that the folder was seen."""
    address = clean_remote(remote or "")
    if not folder:
        return project_at(address) if address else None
    path, machine = storable(str(folder)), home.machine_id()
    key = fingerprint(machine, path)
    if known := ProjectFolder.objects.select_related("project").filter(key=key).first():
        return surviving(known.project)
    checkout = locate(path)
    address = checkout.remote or address
    project = project_at(address) if address else _relative_of(checkout, machine) or project_at(checkout.main_root)
    place = {"machine": machine, "path": path, "root": checkout.root, "main_root": checkout.main_root}
    ProjectFolder.objects.get_or_create(key=key, defaults={"project": project, **place})
    return project


def project_roots(project: Project) -> list[Path]:
    """This machine's checkouts of the project that still exist, main checkouts first."""
    folders = list(project.folders.filter(machine=home.machine_id()).order_by("pk"))
    roots = dict.fromkeys([*(folder.main_root for folder in folders), *(folder.root for folder in folders)])
    return [Path(root) for root in roots if _is_folder(Path(root))]


def surviving(project: Project) -> Project:
    while project.merged_into is not None:
        project = project.merged_into
    return project


@transaction.atomic
def merge_projects(keep: Project, drop: Project) -> None:
    keep = surviving(keep)
    if keep.pk == drop.pk:
        raise Refusal("A project cannot be merged into itself.")
    for relation in Project._meta.related_objects:
        if relation.one_to_many:
            rows = relation.related_model._base_manager.filter(**{relation.field.name: drop})  # type: ignore[union-attr]
            rows.update(**{relation.field.name: keep})
    drop.merged_into = keep
    drop.save(update_fields=["merged_into"])


def project_at(address: str) -> Project:
    name = re.split(r"[/\\]", address.rstrip("/\\"))[-1][:200] or address
    project, _ = Project.objects.get_or_create(key=fingerprint(address), defaults={"address": address, "name": name})
    return surviving(project)


def _relative_of(checkout: Checkout, machine: str) -> Project | None:
    """The project of a remembered folder that this one, with no remote to go by, belongs with."""
    folders = ProjectFolder.objects.filter(machine=machine).select_related("project")
    if checkout.repository_name:
        namesakes = {folder.project for folder in folders.filter(project__name=checkout.repository_name)}
        return surviving(namesakes.pop()) if len(namesakes) == 1 else project_at(checkout.repository_name)
    for folder in folders:
        is_repository = folder.project.address != folder.main_root
        inside = is_repository and checkout.root.startswith(f"{folder.root}/") and not _is_folder(Path(checkout.root))
        if inside or folder.main_root == checkout.main_root:
            return surviving(folder.project)
    return None


def _is_folder(path: Path) -> bool:
    try:
        return path.is_absolute() and path.is_dir()
    except OSError:
        return False


def excluded_by(project: Project | None, folder: str | None, excluded: list[Project]) -> Project | None:
    """The excluded project that covers this one: itself, or a plain folder above it."""
    below = f"{folder or ''}/".replace("\\", "/")
    for each in excluded:
        if each == project or below.startswith(each.address.replace("\\", "/").rstrip("/") + "/"):
            return each
    return None


def find_project(reference: str) -> Project:
    """By name, remote or folder. A folder must exist or have been met by capture, so that a slip is refused."""
    folder = Path(os.path.expanduser(reference))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    named = list(Project.objects.filter(name=reference, merged_into=None))
    if len(named) > 1:
        raise Refusal(f"Several projects are named {reference}: {', '.join(each.address for each in named)}.")
    if found := next(iter(named), None) or Project.objects.filter(key=fingerprint(reference)).first():
        return surviving(found)
    if folder.is_dir() or (folder.is_absolute() and folders_within(folder)):
        found = project_for(folder.resolve() if folder.is_dir() else folder)
    elif not folder.is_absolute() and re.match(r"[^/]+[.:].*/", reference):
        found = project_for(None, reference if ":" in reference else f"https://{reference}")
    if found is None:
        raise Refusal(f"There is no project or folder {reference}.")
    return found


def folders_within(top: Path | str) -> list[ProjectFolder]:
    """The folders at or below `top` that agents ran in on this machine."""
    met = ProjectFolder.objects.filter(machine=home.machine_id()).select_related("project")
    return [folder for folder in met if Path(folder.path).is_relative_to(top)]


def projects_below(project: Project) -> list[Project]:
    """The other projects inside a plain folder. Excluding the folder covers them too."""
    inside = folders_within(project.address) if Path(project.address).is_absolute() else []
    return [each for each in dict.fromkeys(surviving(folder.project) for folder in inside) if each != project]


def set_excluded(reference: str, excluded: bool) -> Project:
    project = find_project(reference)
    if not excluded:
        others = list(Project.objects.filter(excluded=True).exclude(pk=project.pk))
        paths = project.folders.filter(machine=home.machine_id()).values_list("path", flat=True)
        covers = [excluded_by(None, path, others) for path in paths]
        if above := all(covers) and next(iter(covers), None):
            raise Refusal(f"{project.address} lies inside {above.address}, which is excluded. Include that first.")
    project.excluded = excluded
    project.save(update_fields=["excluded"])
    return project
