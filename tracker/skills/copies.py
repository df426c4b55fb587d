"""One file on this machine: its copy row, and the versions that it has gone through."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from correctionloop import home
from tracker.lib.batches import batches
from tracker.lib.redact import redact
from tracker.lib.text import clip, decode, fingerprint
from tracker.loading import owner_of
from tracker.models import Skill, SkillCopy, SkillUse, SkillVersion
from tracker.skillfiles.parse import ParsedSkill, UnreadableSkill, name_from_path, parse_skill, read_bytes
from tracker.skills.names import add_aliases, called, surviving
from tracker.skills.places import Place

_MAX_DESCRIPTION = 4000
_IN_FORCE_FIRST = ("on_branch", "-written_at", "-pk")
_NAMED_IN_FRONTMATTER = (Skill.Kind.SKILL, Skill.Kind.SUBAGENT)


@dataclass(frozen=True, slots=True)
class Content:
    """What a file held when it was read. The text is redacted; the digest is of the real bytes."""

    digest: str
    text: str
    parsed: ParsedSkill
    size: int
    modified_ns: int

    @classmethod
    def read(cls, path: Path) -> "Content":
        """Raises UnreadableSkill."""
        try:
            # Taken first, so that an edit during the read is noticed next time.
            status = path.stat()
        except OSError as error:
            raise UnreadableSkill(f"{path} cannot be read: {error.strerror}.") from error
        raw = read_bytes(path)
        text = redact(decode(raw))
        parsed = parse_skill(text, fallback_name="")
        return cls(hashlib.sha256(raw).hexdigest(), text, parsed, status.st_size, status.st_mtime_ns)


def copy_key(path: str, machine: str) -> str:
    return fingerprint(machine, path)


def names_of(place: Place, content: Content | None) -> tuple[str, str]:
    """The name that its place gives a file, and the name that its frontmatter does."""
    by_place = called(place.file.plugin, place.file.name)
    declared = content.parsed.name if content and place.file.kind in _NAMED_IN_FRONTMATTER else ""
    return by_place, called(place.file.plugin, declared) if declared else by_place


def settle(skill: Skill, place: Place) -> None:
    """Make `place` the skill's home. The caller saves."""
    skill.kind, skill.relative_path, skill.identity = place.file.kind, place.file.relative, place.identity
    skill.scope_kind, skill.scope, skill.project_id = place.scope.kind, place.scope.label[:255], place.scope.project_id


def record_copy(skill: Skill, place: Place, content: Content | None, copy: SkillCopy | None, machine: str) -> SkillCopy:
    """Store where the file is and what it holds. With no content, it is still to be written."""
    if copy is None:
        copy = SkillCopy(machine=machine, project_id=place.project_id, on_load_path=False)
    elif copy.missing_since or copy.path != place.file.path or place.project_id is None:
        copy.project_id = place.project_id
    if copy.skill_id != skill.pk:
        copy.version = None
    copy.skill, copy.key = skill, copy_key(place.file.path, machine)
    copy.path, copy.real_path, copy.root = place.file.path, place.file.real_path, place.root
    copy.is_worktree, copy.in_plugin_cache = place.is_worktree, place.file.cached
    copy.on_load_path = copy.on_load_path or place.on_load_path
    copy.folder_name, copy.declared_name = names_of(place, content)
    if skill.kind != Skill.Kind.MEMORY:
        add_aliases(skill, copy.folder_name, copy.declared_name, copy.folder_name.rpartition(":")[2])
    store_content(copy, content)
    return copy


def refresh_copy(copy: SkillCopy) -> SkillVersion | None:
    """Read this machine's file again now. None if it is not there; raises UnreadableSkill if it cannot be read."""
    content = Content.read(Path(copy.path)) if is_there(copy.path) else None
    with transaction.atomic():
        copy.refresh_from_db()
        store_content(copy, content)
    return copy.version if content else None


def store_content(copy: SkillCopy, content: Content | None) -> None:
    if content is None:
        copy.missing_since = copy.missing_since or timezone.now()
    else:
        if copy.version is None or copy.version.digest != content.digest:
            copy.version = _version_of(copy, content)
        copy.size, copy.mtime_ns, copy.missing_since = content.size, content.modified_ns, None
        _describe(copy, content)
    copy.save()


def writable_copy(skill: Skill) -> SkillCopy | None:
    """The file on this machine that a change should go to. A memory file counts even before it exists."""
    skill = surviving(skill)
    copies = skill.copies.filter(machine=home.machine_id()).select_related("version", "skill")
    present = [copy for copy in copies if is_there(copy.path)]
    if skill.kind == Skill.Kind.MEMORY:
        present += [copy for copy in copies if copy not in present and copy.root and is_there(copy.root)]
    if len(present) == 1:
        return present[0]
    return min(present, key=lambda copy: (is_overwritten(copy), *preference(copy), copy.pk), default=None)


def is_overwritten(copy: SkillCopy) -> bool:
    """Whether an update replaces this file: it is a plugin's, or an installer's lock file lists it."""
    owner = None if copy.in_plugin_cache else owner_of(Path(copy.path))
    return copy.in_plugin_cache or (owner is not None and owner.kind != "generator")


def preference(copy: SkillCopy) -> tuple[bool, ...]:
    """Lower is better: an edit must last, and be loaded."""
    return copy.in_plugin_cache, copy.is_worktree, bool(copy.missing_since), not copy.on_load_path


def version_at(skill: Skill, when: datetime) -> SkillVersion | None:
    """The text in force at that time; None if every version that we know is younger."""
    return skill.versions.filter(written_at__lte=when).order_by(*_IN_FORCE_FIRST).first()


def link_to_versions(skill: Skill, uses: Iterable[tuple[int, datetime]]) -> None:
    """Give each use, known by its id and time, this skill, and its `version_at` that time."""
    versions = list(skill.versions.order_by(*_IN_FORCE_FIRST).values_list("pk", "written_at"))
    by_version = defaultdict(list)
    for use, used_at in uses:
        by_version[next((version for version, written_at in versions if written_at <= used_at), None)].append(use)
    for version, numbers in by_version.items():
        for batch in batches(numbers):
            SkillUse.objects.filter(pk__in=batch).update(skill=skill, version=version)


def is_there(path: str) -> bool:
    try:
        return Path(path).exists()
    except OSError:
        # It cannot be looked at, which is not the same as gone.
        return True


def _version_of(copy: SkillCopy, content: Content) -> SkillVersion:
    versions = copy.skill.versions.defer("text").order_by("-written_at", "-pk")
    mainline = versions.filter(on_branch=False)
    is_edit = copy.version is not None and not copy.is_worktree
    latest = mainline.first()
    if latest and latest.digest == content.digest:
        return latest
    # A change back to an earlier text is a new version, but a further copy of an earlier text is not.
    if not is_edit and (known := (versions if copy.is_worktree else mainline).filter(digest=content.digest).first()):
        return known
    now = timezone.now()
    written = datetime.fromtimestamp(min(max(content.modified_ns / 1e9, 0), now.timestamp()), UTC)
    # Restored files and unpacked plugins come with old times.
    if latest and written <= latest.written_at and (is_edit or copy.in_plugin_cache):
        written = now
    return SkillVersion.objects.create(
        skill=copy.skill, digest=content.digest, text=content.text, written_at=written, on_branch=copy.is_worktree
    )


def _describe(copy: SkillCopy, content: Content) -> None:
    skill = copy.skill
    speaks_for_it = not copy.is_worktree and not (copy.in_plugin_cache and _has_source(skill))
    description = clip(content.parsed.description, _MAX_DESCRIPTION) or skill.what_it_does or _opening(content, copy)
    if skill.stage != Skill.Stage.LIVE or (speaks_for_it and description != skill.what_it_does):
        skill.stage, skill.what_it_does = Skill.Stage.LIVE, description
        skill.save(update_fields=["stage", "what_it_does"])


def _has_source(skill: Skill) -> bool:
    return skill.copies.filter(in_plugin_cache=False, missing_since=None).exists()


def _opening(content: Content, copy: SkillCopy) -> str:
    """With no description, Claude Code shows the first line of the body."""
    lines = (line.strip("#*> \t") for line in content.parsed.body[:2000].split("\n"))
    return clip(next(filter(None, lines), name_from_path(Path(copy.path))), 300)
