"""Which project a folder belongs to."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from django.db import transaction
from django.db.models import F, Q

from correctionloop import home
from tracker.lib.checkouts import Checkout, clean_remote, locate
from tracker.lib.errors import Refusal
from tracker.lib.text import fingerprint, storable
from tracker.models import Project, ProjectFolder

Merger = Callable[[Project, Project], None]
_mergers: list[Merger] = []


def register_merger(merge: Merger) -> None:
    """`merge(keep, drop)` runs before the rows of `drop` move, for what must become one row and not two."""
    if merge not in _mergers:
        _mergers.append(merge)


def project_for(folder: str | Path | None, remote: str | None = None, printed: Sequence[str] = ()) -> Project | None:
    """The project of a working folder, remembered from the first time that the folder was seen.

    `printed` are the addresses that git printed there, oldest first. They tell what a folder that is gone was.
    """
    addresses = [address for address in map(clean_remote, [remote or "", *printed]) if address]
    if not folder:
        return project_at(addresses[0]) if addresses else None
    path, machine = storable(str(folder)), home.machine_id()
    key = fingerprint(machine, path)
    known = ProjectFolder.objects.select_related("project").filter(key=key).first()
    project = surviving(known.project) if known else None
    if project and has_remote(project) and len(printed) < 2:
        return _with_namesake(project)
    checkout = locate(path)
    address = checkout.remote or next(iter(addresses), "")
    if project is None:
        relative = None if checkout.remote or remote else _relative_of(checkout, machine)
        project = relative or project_at(address or checkout.main_root)
        place = {"machine": machine, "path": path, "root": checkout.root, "main_root": checkout.main_root}
        ProjectFolder.objects.get_or_create(key=key, defaults={"project": project, **place})
    if address and not has_remote(project):
        project = _merged(project, into=project_at(address))
    if len(printed) > 1 and project == project_at(clean_remote(printed[0])):
        project = _merged(project, into=project_at(clean_remote(printed[1])))
    return _with_namesake(project)


def has_remote(project: Project) -> bool:
    return bool(re.match(r"[^/\\:]{2,}/", project.address))


def _merged(project: Project, into: Project) -> Project:
    if project != into:
        merge_projects(into, project)
    return into


def _with_namesake(project: Project) -> Project:
    """Deleted worktrees that gave only a repository's name join that repository, whichever was met first."""
    for waiting in Project.objects.filter(merged_into=None, address__in=_names(project)).exclude(pk=project.pk):
        if _namesakes(waiting.address, home.machine_id()) - {waiting} == {project}:
            merge_projects(project, waiting)
    return project


def _names(project: Project) -> set[str]:
    roots = project.folders.filter(path=F("main_root")).values_list("main_root", flat=True)
    return {project.name, *project.merged_projects.values_list("name", flat=True), *map(_last_part, roots)}


def _namesakes(name: str, machine: str) -> set[Project]:
    """The projects on this machine that are or were called so, or whose checkout is."""
    called = Q(project__name=name) | Q(project__merged_projects__name=name) | Q(main_root__endswith=f"/{name}")
    folders = ProjectFolder.objects.filter(called, machine=machine).select_related("project")
    return {surviving(folder.project) for folder in folders}


def _last_part(address: str) -> str:
    return re.split(r"[/\\]", address.rstrip("/\\"))[-1][:200] or address


def _spelling(path: str) -> str:
    """The same through a link, and on Windows in any case and with either slash."""
    if re.match(r"[A-Za-z]:[/\\]", path):
        return path.replace("\\", "/").casefold()
    return os.path.realpath(path) if path.startswith("/") and "\0" not in path else path


def project_roots(project: Project) -> list[Path]:
    """This machine's checkouts of the project that still exist, main checkouts first."""
    folders = list(project.folders.filter(machine=home.machine_id()).order_by("pk"))
    roots = dict.fromkeys([*(folder.main_root for folder in folders), *(folder.root for folder in folders)])
    return [Path(root) for root in roots if _is_folder(Path(root))]


def is_lost(project: Project) -> bool:
    """Known only by folders of this machine that are gone, so that it may be another project's old name."""
    if has_remote(project):
        return False
    return project.folders.filter(machine=home.machine_id()).exists() and not project_roots(project)


def surviving(project: Project) -> Project:
    while project.merged_into is not None:
        project = project.merged_into
    return project


@transaction.atomic
def merge_projects(keep: Project, drop: Project) -> None:
    keep = surviving(keep)
    drop.refresh_from_db(fields=["excluded"])
    if keep.pk == drop.pk:
        raise Refusal("A project cannot be merged into itself.")
    for merge in _mergers:
        merge(keep, drop)
    if drop.excluded:
        # They are one project, and the person asked that it be left out.
        keep.excluded = True
        keep.save(update_fields=["excluded"])
    for relation in Project._meta.related_objects:
        if relation.one_to_many:
            rows = relation.related_model._base_manager.filter(**{relation.field.name: drop})  # type: ignore[union-attr]
            rows.update(**{relation.field.name: keep})
    drop.merged_into, drop.excluded = keep, False
    drop.save(update_fields=["merged_into", "excluded"])


def project_at(address: str) -> Project:
    name = _last_part(address)
    project, _ = Project.objects.get_or_create(key=fingerprint(address), defaults={"address": address, "name": name})
    return surviving(project)


def _relative_of(checkout: Checkout, machine: str) -> Project | None:
    """The project of a remembered folder that this one, with no remote to go by, belongs with."""
    folders = ProjectFolder.objects.filter(machine=machine).select_related("project")
    if checkout.repository_name:
        namesakes = _namesakes(checkout.repository_name, machine)
        return namesakes.pop() if len(namesakes) == 1 else project_at(checkout.repository_name)
    spelling = _spelling(checkout.main_root)
    for folder in folders:
        is_repository = folder.project.address != folder.main_root
        inside = is_repository and checkout.root.startswith(f"{folder.root}/") and not _is_folder(Path(checkout.root))
        if inside or _spelling(folder.main_root) == spelling:
            return surviving(folder.project)
    return None


def _is_folder(path: Path) -> bool:
    try:
        return path.is_absolute() and path.is_dir()
    except OSError:
        return False


def excluded_projects() -> list[Project]:
    """With those merged into one, whose folders stay covered. Release 0.1.0 left the mark on the merged project."""
    for marked in Project.objects.filter(excluded=True, merged_into__isnull=False):
        Project.objects.filter(merged_projects=marked).update(excluded=True)
        Project.objects.filter(pk=marked.pk).update(excluded=False)
    return list(Project.objects.filter(Q(excluded=True) | Q(merged_into__excluded=True)))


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
