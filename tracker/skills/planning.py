"""A skill that exists before its file does."""

import re
from pathlib import Path

from django.utils import timezone

from correctionloop import home
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import clip, one_line, storable
from tracker.models import Project, Skill, SkillCopy
from tracker.skills.copies import Content, copy_key, is_there, record_copy, settle
from tracker.skills.names import find_skill, naming
from tracker.skills.places import place_of

# Wider than the Agent Skills rule, to admit the names that existing trackers and plugins use, but never a path.
_NAME = re.compile(r"[^\W_][\w.:-]{0,63}")


def plan_skill(name: str, what_it_does: str = "", *, project: Project | None = None) -> Skill:
    """A row with no file. The first file to appear under this name becomes its file."""
    name = name.strip()
    if not _NAME.fullmatch(name) or ".." in name:
        raise Refusal(f"{clip(storable(name), 80)!r} cannot name a skill. Use up to 64 letters, digits and hyphens.")
    with naming():
        if taken := find_skill(name) or Skill.objects.filter(pk__iexact=name).first():
            raise Refusal(f"The name {name} is taken" + ("." if taken.pk == name else f", by {taken}."))
        return Skill.objects.create(
            skill_name=name,
            what_it_does=one_line(redact(storable(what_it_does))),
            stage=Skill.Stage.PLANNED,
            last_updated=timezone.localdate(),
            project=project,
        )


def register_file(skill: Skill, path: Path) -> SkillCopy:
    """The skill's file on this machine is at `path`. It goes live if the file is there."""
    path, machine = path.expanduser().absolute(), home.machine_id()
    content = Content.read(path) if is_there(str(path)) else None
    with naming():
        skill.refresh_from_db()
        copy = SkillCopy.objects.filter(key=copy_key(str(path), machine)).select_related("skill").first()
        if copy and copy.skill_id != skill.pk and not copy.missing_since:
            raise Refusal(f"{path} is already the file of {copy.skill}. Merge the two skills instead.")
        place = place_of(path, skill.kind, skill.project)
        if not skill.identity or not skill.copies.filter(missing_since=None).exists():
            Skill.objects.filter(identity=place.identity).exclude(pk=skill.pk).update(identity="")
            settle(skill, place)
            skill.save(update_fields=["relative_path", "identity", "scope_kind", "scope", "project"])
        return record_copy(skill, place, content, copy, machine)
