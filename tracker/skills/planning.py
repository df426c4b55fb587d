"""A skill that exists before its file does."""

import re
from pathlib import Path

from django.db.models import ProtectedError
from django.utils import timezone

from correctionloop import home
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import clip, counted, one_line, storable
from tracker.lib.typed import typed_path
from tracker.models import Project, Proposal, Skill, SkillCopy
from tracker.skills.copies import Content, copy_key, is_there, record_copy, settle
from tracker.skills.memory import memory_file_name
from tracker.skills.names import find_skill, naming
from tracker.skills.places import place_of

# Wider than the Agent Skills rule, to admit the names that existing trackers and plugins use, but never a path.
_NAME = re.compile(r"[^\W_][\w.:-]{0,63}")
_NEVER_SAVED = (Proposal.State.DRAFT, Proposal.State.REJECTED)


def plan_skill(name: str, what_it_does: str = "", *, project: Project | None = None) -> Skill:
    """A row with no file. The first file to appear under this name becomes its file."""
    name = name.strip()
    if not _NAME.fullmatch(name) or ".." in name:
        raise Refusal(f"{clip(storable(name), 80)!r} cannot name a skill. Use up to 64 letters, digits and hyphens.")
    if file := memory_file_name(name):
        raise Refusal(f"{name} would be taken for the memory file {file}. Choose that file, or another name.")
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


def why_not_removable(skill: Skill) -> str:
    if skill.stage != Skill.Stage.PLANNED or skill.copies.filter(missing_since=None).exists():
        return f"{skill} is not a planned skill. To retire it, delete its file or merge it into another."
    if count := skill.issues.count():
        return f"{skill} holds {counted(count, 'issue')}, which must be moved to another skill first."
    if skill.merged_skills.exists() or skill.proposals.exclude(state__in=_NEVER_SAVED).exists():
        return f"{skill} has a history that would be lost. Merge it into another skill instead."
    return ""


def remove_planned(skill: Skill) -> None:
    """Take back a plan. Corrections that were routed to it go back to having no skill."""
    with naming():
        skill.refresh_from_db()
        if reason := why_not_removable(skill):
            raise Refusal(reason)
        try:
            skill.proposals.all().delete()
            skill.delete()
        except ProtectedError as error:
            raise Refusal(f"{skill} has a history that would be lost. Merge it into another skill instead.") from error


def register_file(skill: Skill, path: Path) -> SkillCopy:
    """The skill's file on this machine is at `path`. It goes live if the file is there."""
    path, machine = typed_path(path).absolute(), home.machine_id()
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
