"""The skill that an imported issue or score belongs to. Names from a file are only ever looked up, never opened."""

import re

from correctionloop import home
from tracker.lib.errors import Refusal
from tracker.models import Project, Skill
from tracker.skillfiles import layout
from tracker.skills import find_skill, memory_skill, plan_skill
from tracker.skills.names import naming, surviving

_SCOPED = re.compile(r"[^\W_][\w.:-]{0,127}@[^/\\\n]{1,120}")


def home_of(skill: str, home_file: str, project: Project | None) -> Skill:
    """The skill or file that the entry names, else the project's memory file."""
    if skill:
        return named_skill(skill, project)
    file = home_file.replace("\\", "/").removeprefix("./")
    if file in layout.PROJECT_MEMORY_FILES:
        return memory_skill(project, file)
    known = Skill.objects.filter(project=project, relative_path=file).first() if file else None
    return surviving(known) if known else memory_skill(project)


def named_skill(name: str, project: Project | None) -> Skill:
    """One that is not known yet is planned, and gets its file when that is found."""
    if skill := find_skill(name):
        return skill
    file, _, scope = name.partition("@")
    if not scope:
        return plan_skill(name, project=project)
    if file in layout.MEMORY_FILES and scope in (home.person(), project and project.name):
        return memory_skill(project if project and scope == project.name else None, file)
    if not _SCOPED.fullmatch(name) or ".." in name:
        raise Refusal(f"{name!r} cannot name a skill.")
    with naming():
        return Skill.objects.create(skill_name=name, stage=Skill.Stage.PLANNED, project=project)
