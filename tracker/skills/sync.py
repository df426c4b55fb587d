"""Bring the catalogue in step with this machine's files. When nothing changed, that takes stat calls alone."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.db.models import QuerySet

from correctionloop import home
from tracker.lib.batches import matching
from tracker.models import Project, Skill, SkillAlias, SkillCopy
from tracker.skillfiles.parse import UnreadableSkill
from tracker.skills.copies import Content, copy_key, is_there, store_content
from tracker.skills.identify import Register
from tracker.skills.names import naming, surviving
from tracker.skills.places import Place, place_of, survey
from tracker.skills.profiles import note_profiles
from tracker.skills.report import SyncReport, find_clashes
from tracker.skills.shortcuts import record_shortcut, stamp

_KNOWN_FIELDS = (
    *("pk", "path", "real_path", "size", "mtime_ns", "missing_since", "project_id", "on_load_path"),
    *("in_plugin_cache", "folder_name", "declared_name"),
)


@dataclass(slots=True)
class _Changes:
    found: list[tuple[Place, Content]] = field(default_factory=list)
    # By path: known files outside this survey that were edited (their content) or are gone (None).
    elsewhere: dict[str, Content | None] = field(default_factory=dict)


def sync_skills(*, folders: Iterable[Path], projects: Iterable[Project]) -> SyncReport:
    """Read the user's skills, the plugins', those under `folders` and those in each project's checkouts."""
    machine = home.machine_id()
    note_profiles()
    places, problems = survey(folders, projects)
    report = SyncReport(warnings=problems)
    known = _known_on(machine)
    changes = _read_changes(places, known, machine, report)
    if changes.found or changes.elsewhere:
        with naming():
            _store(changes, Register(_copies_on(machine), machine, report))
        known = _known_on(machine)
    report.clashes = find_clashes(_namesakes(known.values(), machine))
    news = [clash for clash in report.clashes if not clash.identical or set(clash.skills) & set(report.added)]
    report.warnings += map(str, news)
    return report


def track_file(path: Path, kind: str, project: Project | None) -> Skill:
    """The skill of this one file, added if it is new, even where no sync would look."""
    machine, content = home.machine_id(), Content.read(path)
    with naming():
        register = Register(_copies_on(machine), machine, SyncReport())
        if known := register.copies.get(str(path)):
            store_content(known, content)
        else:
            register.take([(place_of(path, kind, project), content)])
    return surviving(register.copies[str(path)].skill)


def _copies_on(machine: str) -> dict[str, SkillCopy]:
    return {copy.path: copy for copy in _copies(machine)}


def _copies(machine: str) -> QuerySet[SkillCopy]:
    copies = SkillCopy.objects.filter(machine=machine).select_related("skill", "version").order_by("pk")
    return copies.defer("version__text", "version__written_at", "version__first_seen")


def _known_on(machine: str) -> dict[str, Any]:
    """By path, tuples of _KNOWN_FIELDS: thousands of models are slow to build, and most syncs change none."""
    return {row.path: row for row in _copies(machine).values_list(*_KNOWN_FIELDS, named=True)}


def _namesakes(known: Collection[Any], machine: str) -> list[SkillCopy]:
    names = {row.pk: {row.folder_name, row.declared_name} - {""} for row in known}
    uses = Counter(name for own in names.values() for name in own)
    return list(matching(_copies(machine), "pk", (pk for pk, own in names.items() if any(uses[n] > 1 for n in own))))


def _read_changes(places: list[Place], copies: dict[str, Any], machine: str, report: SyncReport) -> _Changes:
    changes = _Changes()
    shortcuts = dict(SkillAlias.objects.exclude(command_key="").values_list("command_key", "command_stamp"))
    for place in places:
        path = place.file.path
        is_known = _is_current(copies.get(path), place) or shortcuts.get(copy_key(path, machine)) == stamp(place)
        if not is_known and (content := _read(path, report)):
            changes.found.append((place, content))
    surveyed = {place.file.path for place in places}
    for path, copy in copies.items():
        if path in surveyed or copy.missing_since:
            continue
        # A plugin's earlier version stays on disk for a while, but no longer loads.
        if copy.in_plugin_cache or not is_there(path):
            changes.elsewhere[path] = None
        elif _was_edited(copy) and (content := _read(path, report)):
            changes.elsewhere[path] = content
    return changes


def _is_current(copy: Any, place: Place) -> bool:
    file = place.file
    return (
        copy is not None
        and copy.missing_since is None
        and (copy.size, copy.mtime_ns, copy.real_path) == (file.size, file.modified_ns, file.real_path)
        and (copy.project_id is None or place.project_id is not None)
        and (copy.on_load_path or not place.on_load_path)
    )


def _was_edited(copy: Any) -> bool:
    try:
        status = Path(copy.path).stat()
    except OSError:
        return True
    return (status.st_size, status.st_mtime_ns) != (copy.size, copy.mtime_ns)


def _read(path: str, report: SyncReport) -> Content | None:
    try:
        return Content.read(Path(path))
    except UnreadableSkill as error:
        report.warnings.append(str(error))
        return None


def _store(changes: _Changes, register: Register) -> None:
    for path, content in changes.elsewhere.items():
        if copy := register.copies.get(path):
            if content is None and not copy.missing_since:
                register.just_lost[copy.pk] = copy
            store_content(copy, content)
    # Skills come before commands, which may only be calling them.
    commands = [(place, content) for place, content in changes.found if place.file.kind == "command"]
    register.take([(place, content) for place, content in changes.found if place.file.kind != "command"])
    register.take([(place, content) for place, content in commands if not record_shortcut(place, content, register)])
    _report_losses(register)


def _report_losses(register: Register) -> None:
    report = register.report
    for copy in register.just_lost.values():
        key = copy.skill_id
        if register.present_copies(key) or key in report.vanished or copy.skill.merged_into_id:
            continue
        # Worktrees are made to be deleted.
        if not copy.is_worktree:
            report.vanished.append(key)
            report.warnings.append(f"The file of {key} has vanished: {copy.path}. Its issues and versions are kept.")
