"""The places that a conversation in one project can see, and which of them a transcript's name means."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from django.db.models import Q

from correctionloop import home
from tracker.judges.types import SkillCard
from tracker.loading import Client, client_of, loaded_by
from tracker.models import Conversation, Profile, Project, ProjectFolder, Skill, SkillAlias, SkillCopy
from tracker.skillfiles.parse import name_from_path
from tracker.skills.cards import COPY_FIELDS, SKILL_FIELDS, cards_for
from tracker.skills.copies import is_there
from tracker.skills.names import surviving
from tracker.skills.profiles import profile_used, profiles_here

ScopeKind = Skill.ScopeKind
_HOME_FOLDER = re.compile(r"~|/root|/home/[^/]+|(?:\w:)?/Users/[^/]+")
# Of two with one name, Claude Code loads the user's, and Gemini the project's.
_USER_WINS = (ScopeKind.USER, ScopeKind.PROJECT, ScopeKind.FOLDER, "", ScopeKind.PLUGIN)
_PROJECT_WINS = (ScopeKind.PROJECT, ScopeKind.USER, ScopeKind.FOLDER, "", ScopeKind.PLUGIN)


class Catalogue:
    """A snapshot, read at first use. Rows are tuples, since a thousand models for each project are slow to build."""

    def __init__(self, project: Project | None, hidden: frozenset[str] = frozenset()) -> None:
        """`hidden` are the keys of skills to leave out."""
        self.project, self.project_id, self._hidden = project, project.pk if project else None, hidden
        self._views: dict[tuple[Client, Profile | None], Catalogue] = {}
        self._resolved: dict[tuple[str, str, str], Skill | None] = {}

    @cached_property
    def cards(self) -> tuple[SkillCard, ...]:
        """By name. A skill whose file was deleted has no card, though its name still resolves."""
        rows = {key: row for key, row in self._rows.items() if not row.merged_into_id}
        elsewhere = {row.merged_into_id for row in self._rows.values()} - rows.keys() - {None}
        kept = Skill.objects.filter(pk__in=elsewhere).values_list(*SKILL_FIELDS, named=True)
        return cards_for([*rows.values(), *kept], self._copies)

    def seen_by(self, conversation: Conversation) -> "Catalogue":
        """Without the person's other profiles, and the memory files that the conversation's client does not read."""
        if (client := client_of(conversation.agent)) is None:
            return self
        profile = profile_used(conversation, self._profiles)
        if (client, profile) not in self._views:
            hidden = frozenset([*self._in_other_profiles(profile), *self._unread_memory(client, profile)])
            self._views[client, profile] = Catalogue(self.project, hidden) if hidden else self
        return self._views[client, profile]

    def _in_other_profiles(self, own: Profile | None) -> Iterator[str]:
        others = [each.path for each in self._profiles if own and each.client == own.client and each != own]
        for key, copies in self._copies.items() if others else ():
            if all(any(map(Path(copy.path).is_relative_to, others)) for copy in copies):
                yield key

    def _unread_memory(self, client: Client, profile: Profile | None) -> Iterator[str]:
        started_in = ProjectFolder.objects.filter(project=self.project_id, machine=home.machine_id())
        folders = {Path(path) for paths in started_in.values_list("path", "main_root") for path in paths}
        own = Path(profile.path) if profile else None
        loaded = {
            file.path.resolve()
            for folder in {*(folder for folder in folders if is_there(str(folder))), client.profile}
            for file in loaded_by(client, folder, profile=own, nested=False)
        }
        for key, row in self._rows.items():
            if row.kind == Skill.Kind.MEMORY and row.scope_kind in (ScopeKind.USER, ScopeKind.PROJECT):
                present = {Path(copy.real_path) for copy in self._copies.get(key, []) if not copy.missing_since}
                if present and present.isdisjoint(loaded):
                    yield key

    @cached_property
    def _profiles(self) -> list[Profile]:
        return profiles_here()

    def resolve(self, name: str, path: str | None = None, *, agent: str = "") -> Skill | None:
        """The skill behind a name, or the folder or file that a transcript says was loaded."""
        asked = (name, path or "", agent)
        if asked not in self._resolved:
            path = (path or "").replace("\\", "/").rstrip("/")
            order = _PROJECT_WINS if agent.startswith("gemini") else _USER_WINS
            name = name.strip().lstrip("/$") or (name_from_path(PurePosixPath(path)) if path else "")
            key = (self._at_path(path) if path else None) or self._named(name, order)
            self._resolved[asked] = surviving(Skill.objects.get(pk=key)) if key else None
        return self._resolved[asked]

    @cached_property
    def _copies(self) -> dict[str, list[Any]]:
        seen = Q(project=None) | Q(project_id=self.project_id)
        copies = SkillCopy.objects.filter(seen, machine=home.machine_id()).order_by("pk")
        by_skill = defaultdict(list)
        for copy in copies.values_list(*COPY_FIELDS, named=True):
            by_skill[copy.skill_id].append(copy)
        return dict(by_skill)

    @cached_property
    def _rows(self) -> dict[str, Any]:
        here = SkillCopy.objects.filter(Q(project=None) | Q(project_id=self.project_id), machine=home.machine_id())
        visible = (
            Q(pk__in=here.values("skill_id"))
            | Q(scope_kind=ScopeKind.FOLDER)
            | Q(scope_kind=ScopeKind.USER, scope=home.person())
            | Q(scope_kind="", project=None)
        )
        if self.project_id:
            visible |= Q(project_id=self.project_id)
        rows = Skill.objects.filter(visible).values_list(*SKILL_FIELDS, named=True)
        return {row.skill_name: row for row in rows if row.skill_name not in self._hidden}

    @cached_property
    def _names(self) -> dict[str, list[tuple[int, str]]]:
        """Each name with the skills that answer to it, and how directly."""
        claims = [(key, 2, key) for key in self._rows]
        claims += [(name, 2, key) for name, key in SkillAlias.objects.values_list("name", "skill_id")]
        for key, copies in self._copies.items():
            for copy in copies:
                claims += [] if copy.missing_since else [(copy.folder_name, 0, key), (copy.declared_name, 1, key)]
        names = defaultdict(list)
        for name, distance, key in claims:
            if name and key in self._rows:
                names[name.lower()].append((distance, key))
        return dict(names)

    def _named(self, name: str, order: tuple[str, ...]) -> str | None:
        claims = self._names.get(name.lower(), [])
        if not claims and ":" in name:
            # A library of a plugin's skills does not know what the plugin is called.
            bare = self._names.get(name.lower().rpartition(":")[2], [])
            claims = [claim for claim in bare if self._rows[claim[1]].scope_kind in (ScopeKind.FOLDER, "")]

        def standing(claim: tuple[int, str]) -> tuple[object, ...]:
            row = self._rows[claim[1]]
            is_claude = row.relative_path.startswith(".claude/")
            return claim[0], Skill.Kind.values.index(row.kind), order.index(row.scope_kind), not is_claude, claim[1]

        return min(claims, key=standing)[1] if claims else None

    @cached_property
    def _paths(self) -> dict[str, str]:
        return {
            spelling: key
            for key, copies in self._copies.items()
            for copy in copies
            for path in (copy.path, copy.real_path)
            for spelling in _file_and_folder(path.replace("\\", "/"))
        }

    @cached_property
    def _relatives(self) -> dict[tuple[str, str], str]:
        return {
            (row.scope_kind, spelling): key
            for key, row in self._rows.items()
            for spelling in _file_and_folder(row.relative_path)
        }

    def _at_path(self, path: str) -> str | None:
        """By the very path; else, for a deleted worktree or another machine, by how the path ends."""
        if key := self._paths.get(path):
            return key
        parts = path.split("/")
        for start in range(len(parts) - 1):
            scope = ScopeKind.USER if _HOME_FOLDER.fullmatch("/".join(parts[:start])) else ScopeKind.PROJECT
            if key := self._relatives.get((scope, "/".join(parts[start:]))):
                return key
        return None


def _file_and_folder(path: str) -> tuple[str, ...]:
    folder, _, name = path.rpartition("/")
    return (path, folder) if name.lower() == "skill.md" else (path,)
