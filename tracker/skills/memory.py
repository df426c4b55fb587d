"""A project's or the user's memory file as a place for rules, whether or not it exists yet."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from django.utils import timezone

from correctionloop import home
from tracker.lib.errors import BadInput
from tracker.models import Project, Skill, SkillCopy
from tracker.projects import project_roots
from tracker.projects import surviving as surviving_project
from tracker.skillfiles import find, layout
from tracker.skills.copies import Content, copy_key, is_there, record_copy
from tracker.skills.names import free_key, keys_starting, naming, surviving
from tracker.skills.places import Place, Scope


@dataclass(frozen=True, slots=True)
class _MemoryFile:
    scope: Scope
    relative: str
    # None when this machine has no checkout of the project.
    place: Place | None

    def skill(self) -> Skill | None:
        if self.place:
            here = SkillCopy.objects.filter(machine=home.machine_id(), skill__kind=Skill.Kind.MEMORY)
            for copy in here.select_related("skill").order_by("pk"):
                if self.place.file.real_path in (copy.path, copy.real_path):
                    return copy.skill
        return Skill.objects.filter(identity=self.scope.identity(self.relative)).first()

    def free_key(self) -> str:
        name = PurePosixPath(self.relative).name
        return free_key(name, self.scope.label, keys_starting(name), scoped=True)


def memory_name(project: Project | None) -> str:
    """The name of the skill that `memory_skill` would give. Writes nothing."""
    memory = _choose(project, None)
    skill = memory.skill()
    return surviving(skill).pk if skill else memory.free_key()


def memory_skill(project: Project | None, filename: str | None = None) -> Skill:
    """The project's memory file, or with None the user's: the one named, else one that exists, else CLAUDE.md."""
    memory, machine = _choose(project, filename), home.machine_id()
    path = memory.place.file.path if memory.place else ""
    content = Content.read(Path(path)) if path and is_there(path) else None
    with naming():
        skill = memory.skill() or _create(memory)
        if memory.place:
            copy = SkillCopy.objects.filter(key=copy_key(path, machine)).first()
            record_copy(skill, memory.place, content, copy, machine)
    return surviving(skill)


def _choose(project: Project | None, filename: str | None) -> _MemoryFile:
    project = project and surviving_project(project)
    scope = Scope.of_project(project) if project else Scope.of_user()
    known = layout.PROJECT_MEMORY_FILES if project else layout.USER_MEMORY_FILES
    relatives = [relative for relative in known if filename in (None, relative, PurePosixPath(relative).name)]
    if not relatives:
        names = ", ".join(dict.fromkeys(PurePosixPath(relative).name for relative in known))
        raise BadInput(f"{filename!r} is not a memory file. Choose one of {names}.")
    root = next(iter(project_roots(project)), None) if project else Path.home()
    if root is None:
        on_record = Skill.objects.filter(project=project, kind=Skill.Kind.MEMORY).values_list(
            "relative_path", flat=True
        )
        return _MemoryFile(scope, next(filter(set(on_record).__contains__, relatives), relatives[0]), None)
    paths = {relative: root / relative if project else layout.user_path(relative) for relative in relatives}
    relative = next((relative for relative, path in paths.items() if is_there(str(path))), relatives[0])
    file = find.describe(paths[relative], relative, Skill.Kind.MEMORY)
    return _MemoryFile(scope, relative, Place(file, scope, str(root), scope.project_id))


def _create(memory: _MemoryFile) -> Skill:
    scope = memory.scope
    return Skill.objects.create(
        skill_name=memory.free_key(),
        what_it_does=f"Rules for all work in {scope.label}." if scope.project_id else "Rules for all of your work.",
        stage=Skill.Stage.PLANNED,
        last_updated=timezone.localdate(),
        kind=Skill.Kind.MEMORY,
        scope_kind=scope.kind,
        scope=scope.label,
        project_id=scope.project_id,
        relative_path=memory.relative,
        identity=scope.identity(memory.relative),
    )
