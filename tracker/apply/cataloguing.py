"""Keeps the catalogue of skills in step with a save or an undo."""

import contextlib
from pathlib import Path

from django.db.models import Q

from tracker.apply import edited_files
from tracker.lib.errors import Refusal
from tracker.models import Proposal, Skill, SkillCopy
from tracker.skills import refresh_copy, register_file


def catalogue(proposal: Proposal) -> None:
    """Record the files' new versions. Should that fail, the next capture records them."""
    here = SkillCopy.objects.filter(machine=proposal.machine)
    for file in edited_files.changed_files(proposal):
        with contextlib.suppress(Refusal):
            if file.file != edited_files.OWN:
                path = str(edited_files.real_path(proposal, file.file))
                for other in here.filter(Q(path=path) | Q(real_path=path)):
                    refresh_copy(other)
            elif copy := here.filter(skill=proposal.skill, path=proposal.path).first():
                refresh_copy(copy)
            else:
                register_file(proposal.skill, Path(proposal.path))


def plan_again(proposal: Proposal) -> None:
    """A skill whose very first file is taken back has not lost a file: it is planned, as it was."""
    skill = proposal.skill
    had_file = skill.versions.filter(first_seen__lt=proposal.created_at).exists()
    if proposal.before_digest or had_file or skill.copies.filter(missing_since=None).exists():
        return
    if skill.kind != Skill.Kind.MEMORY:
        skill.copies.filter(machine=proposal.machine, path=proposal.path).delete()
    skill.versions.filter(uses=None).delete()
    Skill.objects.filter(pk=skill.pk).update(stage=Skill.Stage.PLANNED)
