"""Find the places where rules live. A file that two paths reach is listed under both, with one `real_path`."""

from dataclasses import replace
from pathlib import Path

from tracker.skillfiles import layout
from tracker.skillfiles.parse import name_from_path
from tracker.skillfiles.plugins import MANIFEST, in_plugin, in_plugins
from tracker.skillfiles.walk import Listing, SkillFile, Spot, Walker, files_below

__all__ = [
    "Listing",
    "SkillFile",
    "describe",
    "in_folder",
    "in_home",
    "in_plugins",
    "in_profile",
    "in_project",
    "in_subfolders",
]


def in_profile(name: str, folder: Path) -> Listing:
    """The user's own files in the folder of one agent, whose usual place is `name`."""
    walker = Walker()
    walker.agent_folder(Spot.at(folder, name))
    for relative in layout.USER_MEMORY_FILES:
        if relative.startswith(f"{name}/"):
            walker.add(Spot.at(folder / relative.removeprefix(f"{name}/"), relative), "memory")
    # Codex rewrites its built-in skills when it is updated.
    files = [replace(file, cached=True) if "/skills/.system/" in file.relative else file for file in walker.files]
    return Listing(files, walker.problems)


def in_home() -> Listing:
    """The user's own files, for every agent."""
    listing = Listing()
    for name, folder in layout.user_agent_folders().items():
        listing.extend(in_profile(name, folder))
    return listing


def in_subfolders(root: Path) -> Listing:
    """The memory files below the top of a checkout, each of which is about its own folder."""
    walker = Walker()
    for path in map(Path, files_below(root, layout.NESTED_MEMORY_FILES)):
        walker.add(Spot.at(path, path.relative_to(root).as_posix()), "memory")
    return Listing(walker.files, walker.problems)


def in_project(root: Path) -> Listing:
    """The files of one checkout, for every agent."""
    walker = Walker()
    top = Spot.at(root)
    entries = walker.entries(top)
    for name in layout.PROJECT_AGENT_FOLDERS:
        if name in entries:
            walker.agent_folder(top.child(entries[name]))
    for name in layout.PROJECT_RULES:
        if name in entries and entries[name].is_dir():
            walker.documents(top.child(entries[name]), "rule")
        elif name in entries:
            walker.add(top.child(entries[name]), "rule", name.lstrip("."))
    for relative in layout.PROJECT_MEMORY_FILES:
        if relative.partition("/")[0] in entries:
            walker.add(Spot.at(root / relative, relative), "memory")
    return Listing(walker.files, walker.problems)


def in_folder(folder: Path) -> Listing:
    """Whatever a `--skills` folder is: a library, one skill, a plugin, a marketplace or a project."""
    walker = Walker()
    top = Spot.at(folder)
    if not Path(top.real_path).exists():
        return Listing(problems=[f"The skills folder {folder} does not exist."])
    if folder.is_file():
        walker.add(Spot.at(folder, folder.name), "memory" if folder.name in layout.MEMORY_FILES else "skill")
        return Listing(walker.files, walker.problems)
    walker.skills(top)
    for root in _plugin_roots(folder, walker.files):
        walker.extend(in_plugin(root))
    walker.extend(in_project(folder))
    _loose_documents(walker, top)
    # A plugin's reading of a file replaces the plain one, since it knows the name that agents call it by.
    files: dict[str, SkillFile] = {}
    for file in walker.files:
        if file.plugin or file.path not in files:
            files[file.path] = file
    problems = walker.problems if files else [*walker.problems, f"No skills were found under {folder}."]
    return Listing(list(files.values()), list(dict.fromkeys(problems)))


def describe(path: Path, relative: str, kind: str) -> SkillFile:
    """A file that may not exist yet, named as a listing would name it."""
    spot = Spot.at(path, relative)
    name = path.name if kind == "memory" else name_from_path(path)
    return SkillFile(spot.path, spot.real_path, relative, kind, name, size=0, modified_ns=0)


def _plugin_roots(folder: Path, skills: list[SkillFile]) -> list[Path]:
    above_skills = {file.relative.rpartition("/skills/")[0] for file in skills}
    candidates = {folder, *folder.glob("plugins/*"), *(folder / relative for relative in above_skills)}
    return sorted(root for root in candidates if (root / MANIFEST).is_file())


def _loose_documents(walker: Walker, top: Spot) -> None:
    """Commands, subagents and rules, when the folder is such a collection or has some beside its `skills`."""
    name = Path(top.path).name
    entries = walker.entries(top)
    if "skills" in entries or name in layout.PROJECT_AGENT_FOLDERS:
        for part in ("commands", "agents", "rules"):
            if part in entries:
                walker.documents(top.child(entries[part]), layout.KIND_OF_FOLDER[part])
    elif not walker.files and layout.KIND_OF_FOLDER.get(name, "skill") != "skill":
        walker.documents(top, layout.KIND_OF_FOLDER[name])
