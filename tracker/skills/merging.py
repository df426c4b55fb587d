"""Two skills that turn out to be one."""

from tracker import issues
from tracker.lib.errors import Refusal
from tracker.models import Skill
from tracker.skills.names import naming, surviving

_HOME = ("kind", "scope_kind", "scope", "relative_path", "identity", "project_id", "stage")


def merge_skills(keep: Skill, drop: Skill, *, actor: str) -> None:
    """`keep` takes over the issues and the names of `drop`, and its files too if `keep` has none."""
    with naming():
        keep.refresh_from_db()
        keep = surviving(keep)
        issues.lock_skills(keep.pk, drop.pk)
        drop.refresh_from_db()
        if drop.merged_into_id:
            raise Refusal(f"{drop} is already merged into {drop.merged_into_id}.")
        if keep.pk == drop.pk:
            raise Refusal("A skill cannot be merged into itself.")
        for issue in drop.issues.order_by("pk"):
            issues.reroute(issue, keep, actor=actor)
        drop.routed_corrections.update(skill=keep)
        drop.uses.update(skill=keep)
        drop.merged_skills.update(merged_into=keep)
        if drop.identity and not keep.copies.filter(missing_since=None).exists():
            _hand_over_files(keep, drop)
        drop.merged_into = keep
        drop.save(update_fields=["merged_into"])


def _hand_over_files(keep: Skill, drop: Skill) -> None:
    drop.copies.update(skill=keep)
    drop.versions.update(skill=keep)
    home = {name: getattr(drop, name) for name in _HOME}
    Skill.objects.filter(pk=keep.pk).update(what_it_does=drop.what_it_does or keep.what_it_does, **home)
    Skill.objects.filter(pk=drop.pk).update(identity="")
    keep.refresh_from_db()
