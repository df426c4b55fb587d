"""Moves issues to a file that will keep the change: a memory file, or the user's own copy of a plugin's skill."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from tracker import issues as tracking
from tracker.apply import targets
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.typed import typed_path
from tracker.models import Correction, Issue, Skill
from tracker.skillfiles import layout
from tracker.skills import home_of, register_file, writable_copy
from tracker.skills.copies import is_overwritten


def to_memory(issues: Sequence[Issue], *, actor: str) -> Skill:
    """Reroute the issues to the user's own memory file."""
    memory = home_of(Correction.objects.filter(issue__in=issues), None).skill()
    for issue in issues:
        tracking.reroute(issue, memory, actor=actor)
    return memory


def own_copy(skill: Skill, place: Path | None = None) -> Path:
    """Copy a plugin's skill, with its folder, to where no update reaches it. Changes then go to the copy."""
    source = writable_copy(skill)
    if source is None or not is_overwritten(source):
        raise Refusal(f"{skill} is not in a plugin's cache on this machine, so it needs no copy.")
    original = Path(source.path)
    if original.name.lower() == "skill.md":
        target = targets.skill_file_at(skill, place or layout.user_path(".claude/skills"))
        if target.name != original.name:
            raise BadInput("Give the folder that the skill should be copied to.")
        _require_free(target.parent)
        shutil.copytree(original.parent, target.parent, symlinks=True)
    else:
        folder = "agents" if skill.kind == Skill.Kind.SUBAGENT else "commands"
        target = typed_path(place or layout.user_path(f".claude/{folder}")).absolute() / original.name
        _require_free(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(original, target)
    register_file(skill, target)
    return target


def _require_free(path: Path) -> None:
    if path.exists():
        raise Refusal(f"{path} exists already. Reroute the issues to that skill, or choose another place with --to.")
