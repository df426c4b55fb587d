"""What a sync found, for the user."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from tracker.models import Skill, SkillCopy

_CALLABLE = (Skill.Kind.SKILL, Skill.Kind.COMMAND)


@dataclass(frozen=True, slots=True)
class Clash:
    """Several files answer to one name in the same conversation."""

    name: str
    skills: tuple[str, ...]
    paths: tuple[str, ...]
    # The same bytes in each, as when a skill is copied into two agents' folders.
    identical: bool

    def __str__(self) -> str:
        places = " and ".join(f"{path} (as {skill})" for skill, path in zip(self.skills, self.paths, strict=True))
        return f"Name clash: “{self.name}” is used by {places}. Rename one, or merge them."


@dataclass(slots=True)
class SyncReport:
    # Keys of skills.
    added: list[str] = field(default_factory=list)
    vanished: list[str] = field(default_factory=list)
    # Each key with the name that its file now has.
    renamed: list[tuple[str, str]] = field(default_factory=list)
    clashes: list[Clash] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def find_clashes(copies: Iterable[SkillCopy]) -> list[Clash]:
    by_name: dict[str, dict[str, SkillCopy]] = defaultdict(dict)
    for copy in copies:
        if not copy.missing_since and copy.skill.kind in _CALLABLE and not copy.skill.merged_into_id:
            for name in {copy.folder_name, copy.declared_name} - {""}:
                by_name[name].setdefault(copy.skill_id, copy)
    clashes: dict[tuple[str, ...], Clash] = {}
    for name, namesakes in sorted(by_name.items()):
        for project_id in {copy.project_id for copy in namesakes.values()} if len(namesakes) > 1 else ():
            rivals = {key: copy for key, copy in sorted(namesakes.items()) if copy.project_id in (None, project_id)}
            if len(rivals) > 1 and not _in_separate_profiles([copy.skill for copy in rivals.values()]):
                identical = len({copy.version and copy.version.digest for copy in rivals.values()}) == 1
                paths = tuple(copy.path for copy in rivals.values())
                clashes.setdefault(tuple(rivals), Clash(name, tuple(rivals), paths, identical))
    return sorted(clashes.values(), key=lambda clash: clash.skills)


def _in_separate_profiles(skills: list[Skill]) -> bool:
    """A conversation has one profile, so it never sees both."""
    return len({skill.scope for skill in skills if skill.scope_kind == Skill.ScopeKind.USER}) == len(skills)
