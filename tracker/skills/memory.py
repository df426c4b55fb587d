"""A project's or a person's memory file as a place for rules, whether or not it exists yet."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from django.utils import timezone

from correctionloop import home
from tracker.lib.errors import Refusal
from tracker.models import Skill, SkillCopy
from tracker.skillfiles import layout
from tracker.skills.copies import Content, copy_key, is_there, record_copy
from tracker.skills.names import free_key, keys_starting, naming, surviving
from tracker.skills.places import Place, Scope

_NAMES = [PurePosixPath(relative).name for relative in layout.PROJECT_MEMORY_FILES]


class WhoseFile(Refusal):
    """It is not known which person's memory file is meant."""


@dataclass(frozen=True)
class Home:
    """A memory file that a rule could live in. Only `skill` writes anything."""

    scope: Scope
    relative: str
    # None when the file is on another machine.
    place: Place | None
    why: str = ""

    @property
    def path(self) -> Path | None:
        return Path(self.place.file.path) if self.place else None

    @cached_property
    def name(self) -> str:
        """The key that `skill` has, or will have."""
        known = self._known()
        return surviving(known).pk if known else self._free_key()

    def skill(self) -> Skill:
        machine = home.machine_id()
        content = Content.read(self.path) if self.path and is_there(str(self.path)) else None
        with naming():
            skill = self._known() or self._create()
            if self.place:
                copy = SkillCopy.objects.filter(key=copy_key(self.place.file.path, machine)).first()
                record_copy(skill, self.place, content, copy, machine)
        return surviving(skill)

    def _known(self) -> Skill | None:
        if self.place:
            here = SkillCopy.objects.filter(machine=home.machine_id(), skill__kind=Skill.Kind.MEMORY)
            for copy in here.select_related("skill").order_by("pk"):
                if self.place.file.real_path in (copy.path, copy.real_path):
                    return copy.skill
        return Skill.objects.filter(identity=self.scope.identity(self.relative)).first()

    def _free_key(self) -> str:
        name = PurePosixPath(self.relative).name
        return free_key(name, self.scope.qualifier(self.relative, Skill.Kind.MEMORY), keys_starting(name), scoped=True)

    def _create(self) -> Skill:
        scope = self.scope
        return Skill.objects.create(
            skill_name=self._free_key(),
            what_it_does=f"Rules for all work in {scope.label}." if scope.project_id else "Rules for all of your work.",
            stage=Skill.Stage.PLANNED,
            last_updated=timezone.localdate(),
            kind=Skill.Kind.MEMORY,
            scope_kind=scope.kind,
            scope=scope.label,
            project_id=scope.project_id,
            relative_path=self.relative,
            identity=scope.identity(self.relative),
        )


def memory_file_name(typed: str) -> str:
    """`CLAUDE.md` for `claude.md`, and so on. Empty for a name that is no memory file's."""
    return next((name for name in _NAMES if name.lower() == typed.strip().lower()), "")
