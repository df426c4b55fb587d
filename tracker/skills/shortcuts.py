"""A command that only calls a skill is an alias of that skill, not a place for rules."""

from tracker.lib.text import fingerprint
from tracker.models import Project, Skill, SkillAlias
from tracker.skillfiles.pointers import skills_called
from tracker.skills.catalogue import Catalogue
from tracker.skills.copies import Content, copy_key, names_of, store_content
from tracker.skills.identify import Register
from tracker.skills.merging import merge_skills
from tracker.skills.places import Place


def stamp(place: Place) -> str:
    return fingerprint(place.file.size, place.file.modified_ns)


def record_shortcut(place: Place, content: Content, register: Register) -> bool:
    """Whether the command is one. If it held rules before, its issues move to the skill that it now calls."""
    key = copy_key(place.file.path, register.machine)
    SkillAlias.objects.filter(command_key=key).delete()
    target = _skill_called(place, content)
    if target is None:
        return False
    if (copy := register.copies.get(place.file.path)) and not copy.skill.merged_into_id:
        if place.is_worktree or copy.skill_id == target.pk:
            return False
        store_content(copy, None)
        merge_skills(target, copy.skill, actor="capture")
    name = names_of(place, content)[0]
    SkillAlias.objects.create(skill=target, name=name, command_key=key, command_stamp=stamp(place))
    return True


def _skill_called(place: Place, content: Content) -> Skill | None:
    names = skills_called(content.parsed.body)
    if len(names) != 1:
        return None
    catalogue = Catalogue(Project.objects.filter(pk=place.project_id).first() if place.project_id else None)
    own_plugin = catalogue.resolve(f"{place.file.plugin}:{names[0]}") if place.file.plugin else None
    skill = own_plugin or catalogue.resolve(names[0])
    return skill if skill and skill.kind == Skill.Kind.SKILL and skill.identity else None
