"""Whose each file on this machine is: a project's, a plugin's, a library's or the user's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from correctionloop import home
from tracker.lib.checkouts import locate
from tracker.lib.text import fingerprint, storable
from tracker.lib.typed import typed_path
from tracker.models import Project, ProjectFolder, Skill
from tracker.skillfiles import find, layout
from tracker.skillfiles.find import Listing, SkillFile
from tracker.skills.profiles import user_folders

ScopeKind = Skill.ScopeKind
# These are loaded while a person talks about corrections, so routing would favour them for every one.
OWN_SKILLS = frozenset({"correction-log", "correction-apply"})


@dataclass(frozen=True, slots=True)
class Scope:
    kind: str
    # What follows the @ in a name that is taken.
    label: str
    # The same on every machine: a remote, a plugin's or a library's name, a person.
    owner: str
    project_id: int | None = None

    @classmethod
    def of_project(cls, project: Project) -> "Scope":
        return cls(ScopeKind.PROJECT, project.name, project.address, project.pk)

    @classmethod
    def of_user(cls, person: str = "", profile: str = "") -> "Scope":
        person = person or home.person()
        return cls(ScopeKind.USER, profile or person, f"user {person}" + (f" {profile}" if profile else ""))

    @classmethod
    def of_plugin(cls, name: str) -> "Scope":
        return cls(ScopeKind.PLUGIN, name, f"plugin {name}")

    def identity(self, relative: str) -> str:
        return fingerprint(self.owner, relative)

    def qualifier(self, relative: str, kind: str) -> str:
        """What follows the @ in a file's key. A subfolder's memory file is told from the project's by its folder."""
        folder = relative.rpartition("/")[0]
        is_nested = kind == Skill.Kind.MEMORY and self.kind == ScopeKind.PROJECT and folder[:1] not in ("", ".")
        return f"{self.label}/{folder}" if is_nested else self.label


@dataclass(frozen=True, slots=True)
class Place:
    """One file, as found on this machine."""

    file: SkillFile
    scope: Scope
    root: str
    # The one project that sees it; None if all do.
    project_id: int | None = None
    is_worktree: bool = False
    on_load_path: bool = True

    @property
    def identity(self) -> str:
        return self.scope.identity(self.file.relative)


def survey(folders: Iterable[Path], projects: Iterable[Project]) -> tuple[list[Place], list[str]]:
    """Every file, once for each path that reaches it, and what could not be looked at."""
    problems: list[str] = []
    checkouts = list(ProjectFolder.objects.filter(machine=home.machine_id()).order_by("pk"))
    places: dict[str, Place] = {}
    for place in (
        *_of_user(problems),
        *_of_plugins(checkouts, problems),
        *_of_projects(projects, checkouts, problems),
        *_of_folders(folders, problems),
    ):
        path = place.file.path
        if place.file.name in OWN_SKILLS:
            continue
        if storable(path + place.file.real_path) != path + place.file.real_path:
            problems.append(f"{storable(path)} was left out: its path is not valid Unicode.")
        elif (earlier := places.setdefault(path, place)).project_id != place.project_id:
            places[path] = replace(earlier, project_id=None)
    return list(places.values()), list(dict.fromkeys(problems))


def place_of(path: Path, kind: str, project: Project | None) -> Place:
    """Where a survey finds, or will find, the file at `path`."""
    folders = ProjectFolder.objects.filter(machine=home.machine_id()).select_related("project")
    for name, folder, profile in user_folders():
        if path.is_relative_to(folder) and "worktrees" not in path.relative_to(folder).parts[:1]:
            file = find.describe(path, f"{name}/{path.relative_to(folder).as_posix()}", kind)
            return Place(file, Scope.of_user(profile=profile), str(Path.home()))
    roots = [(root, folder) for folder in folders for root in (folder.root, folder.main_root)]
    for root, known in sorted(roots, key=lambda pair: (-len(pair[0]), pair[1].project != project)):
        relative = path.relative_to(root).as_posix() if path.is_relative_to(root) else ""
        # A skill elsewhere in a checkout, such as in `skills/`, is a library's.
        if layout.is_loaded_in_project(relative) or (relative and kind != Skill.Kind.SKILL):
            scope, is_worktree = Scope.of_project(known.project), root != known.main_root
            return Place(find.describe(path, relative, kind), scope, root, known.project_id, is_worktree)
    library = path.parent.parent if kind == Skill.Kind.SKILL else path.parent
    main = _in_main_checkout(library)
    scope, prefix = _library_scope(library, main.name)
    file = find.describe(path, prefix + path.relative_to(library).as_posix(), kind)
    return Place(file, scope, str(library), is_worktree=main != library, on_load_path=_on_load_path(file))


def _files(listing: Listing, problems: list[str]) -> list[SkillFile]:
    problems += listing.problems
    return listing.files


def _of_user(problems: list[str]) -> Iterator[Place]:
    for name, folder, profile in user_folders():
        scope, root = Scope.of_user(profile=profile), str(Path.home())
        yield from (Place(file, scope, root) for file in _files(find.in_profile(name, folder), problems))


def _of_plugins(checkouts: list[ProjectFolder], problems: list[str]) -> Iterator[Place]:
    project_at = {path: known.project_id for known in checkouts for path in (known.main_root, known.root, known.path)}
    for file in _files(find.in_plugins(), problems):
        if not file.only_in or file.only_in in project_at:
            yield Place(file, Scope.of_plugin(file.plugin), _root_of(file), project_at.get(file.only_in))


def _of_projects(projects: Iterable[Project], checkouts: list[ProjectFolder], problems: list[str]) -> Iterator[Place]:
    # In a monorepo an agent also loads what is in the subfolder that it was started in.
    starts: dict[int, dict[tuple[str, str], bool]] = defaultdict(dict)
    for known in checkouts:
        starts[known.project_id][known.main_root, known.main_root] = False
        for folder in (known.root, known.path):
            if Path(folder).is_relative_to(known.root):
                starts[known.project_id].setdefault((known.root, folder), known.is_worktree)
    for project in projects:
        scope = Scope.of_project(project)
        for (root, folder), is_worktree in starts.pop(project.pk, {}).items():
            if Path(folder).is_absolute() and not project.excluded:
                listing = find.in_project(Path(folder))
                if folder == root:
                    listing.extend(find.in_subfolders(Path(root)))
                for file in _files(listing, problems):
                    yield Place(_under(_prefix(Path(folder), root), file), scope, root, project.pk, is_worktree)


def _of_folders(folders: Iterable[Path], problems: list[str]) -> Iterator[Place]:
    labels: dict[Path, str] = {}
    for folder in dict.fromkeys(typed_path(folder).absolute() for folder in folders):
        folder = folder.resolve() if ".." in folder.parts else folder
        files = _files(find.in_folder(folder), problems)
        base = folder.parent if files and files[0].path == str(folder) else folder
        main = _in_main_checkout(base)
        if main not in labels:
            label = main.name if main.name not in labels.values() else f"{main.parent.name}-{main.name}"
            labels[main] = label if label not in labels.values() else f"{label}-{len(labels)}"
        scope, prefix = _library_scope(base, labels[main])
        for file in files:
            if file.plugin:
                yield Place(file, Scope.of_plugin(file.plugin), _root_of(file), on_load_path=False)
            else:
                yield Place(_under(prefix, file), scope, str(base), None, main != base, _on_load_path(file))


def _in_main_checkout(folder: Path) -> Path:
    """For a folder in a worktree, its counterpart; else the folder itself."""
    checkout = locate(str(folder))
    return folder if checkout.root == checkout.main_root else checkout.main_root / folder.relative_to(checkout.root)


def _library_scope(folder: Path, label: str) -> tuple[Scope, str]:
    """A library is known by its repository's remote, else by its folder's name: both are the same for a teammate."""
    checkout = locate(str(folder))
    if not checkout.remote:
        return Scope(ScopeKind.FOLDER, label, f"folder {label}"), ""
    label = checkout.remote.rpartition("/")[2] if folder.name == "skills" else label
    return Scope(ScopeKind.FOLDER, label, checkout.remote), _prefix(folder, checkout.root)


def _prefix(folder: Path, root: str) -> str:
    return "".join(f"{part}/" for part in folder.relative_to(root).parts)


def _under(prefix: str, file: SkillFile) -> SkillFile:
    return replace(file, relative=prefix + file.relative) if prefix else file


def _root_of(file: SkillFile) -> str:
    return file.path[: -len(file.relative) - 1]


def _on_load_path(file: SkillFile) -> bool:
    """A file in some project's agent folder loads there, even though no conversation has shown us that project."""
    return file.kind == Skill.Kind.MEMORY or any(
        f"/{agent}/{part}/" in file.path for agent in layout.PROJECT_AGENT_FOLDERS for part in layout.KIND_OF_FOLDER
    )
