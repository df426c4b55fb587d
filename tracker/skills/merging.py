"""Two skills that turn out to be one."""

from tracker import issues
from tracker.lib.errors import Refusal
from tracker.models import Project, Skill
from tracker.projects import register_merger
from tracker.skills.names import naming, surviving
from tracker.skills.places import Scope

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


def follow_project(keep: Project, drop: Project) -> None:
    """When two projects turn out to be one, so do their files of one name."""
    scope = Scope.of_project(keep)
    own = drop.skills.filter(scope_kind=Skill.ScopeKind.PROJECT, merged_into=None).exclude(identity="")
    for skill in own.order_by("pk"):
        identity = scope.identity(skill.relative_path)
        twin = Skill.objects.filter(identity=identity).exclude(pk=skill.pk).first()
        if twin and surviving(twin) != skill:
            skill.copies.update(skill=surviving(twin))
            skill.versions.update(skill=surviving(twin))
            Skill.objects.filter(pk=skill.pk).update(identity="")
            if skill.stage == Skill.Stage.LIVE:
                Skill.objects.filter(pk=surviving(twin).pk).update(stage=skill.stage)
            merge_skills(twin, skill, actor="capture")
        else:
            Skill.objects.filter(pk=skill.pk).update(identity=identity, scope=scope.label[:255])


register_merger(follow_project)
