"""Which skill a file is: one that we know, one that was renamed or planned, or a new one."""

import os
import re
from collections import Counter, defaultdict

from django.utils import timezone

from tracker.lib.batches import matching
from tracker.models import Skill, SkillAlias, SkillCopy, SkillVersion
from tracker.skills.copies import Content, names_of, record_copy, settle
from tracker.skills.names import free_key
from tracker.skills.places import Place, Scope, ScopeKind
from tracker.skills.report import SyncReport

# The share of their words that two texts must have in common to be one file, renamed and edited.
_RENAME_OVERLAP = 0.7
# A new file is compared with the few missing ones that share the most of its rarest words.
_TELLING_WORDS, _COMPARED = 40, 8
_SCOPE_ORDER = (ScopeKind.USER, ScopeKind.FOLDER, ScopeKind.PROJECT, ScopeKind.PLUGIN)


class Register:
    """Every skill, and this machine's copies, while the naming lock is held."""

    def __init__(self, copies: dict[str, SkillCopy], machine: str, report: SyncReport) -> None:
        self.copies, self.machine, self.report = copies, machine, report
        self.just_lost: dict[int, SkillCopy] = {}
        skills = list(Skill.objects.select_related("project").order_by("pk"))
        self._taken = {skill.pk.lower(): skill for skill in skills}
        self._by_key = {skill.pk: skill for skill in skills}
        self._by_identity = {skill.identity: skill for skill in skills if skill.identity}
        for skill in skills:
            # After two projects are merged, a skill is also found under the one that was kept.
            if skill.project and skill.identity:
                self._by_identity.setdefault(Scope.of_project(skill.project).identity(skill.relative_path), skill)
        self._formerly = dict(SkillAlias.objects.exclude(identity="").values_list("identity", "skill_id"))
        self._copies_of: dict[str, list[SkillCopy]] = defaultdict(list)
        self._by_real_path = {copy.real_path: copy for copy in copies.values() if not copy.missing_since}
        for copy in copies.values():
            copy.skill = self._by_key[copy.skill_id]
            self._copies_of[copy.skill_id].append(copy)

    def take(self, found: list[tuple[Place, Content]]) -> None:
        """Known files go first, so that a skill whose file has turned up is not also taken for renamed."""
        unknown = [item for item in sorted(found, key=_claim_to_name) if not self._take_known(*item)]
        lost = [copy for copy in self.copies.values() if copy.missing_since and copy.version_id] if unknown else []
        # Files that were only moved pair off by their digests, so that few are left to compare with each other.
        by_digest = defaultdict(list)
        for copy in lost:
            by_digest[copy.version and copy.version.digest].append(copy)
        for place, content in unknown:
            alike = sorted(by_digest[content.digest], key=lambda copy: copy.folder_name != place.file.name)
            if moved := next((copy for copy in alike if self._may_be(copy, place)), None):
                self._pair(moved, place, content)
        for copy, place, content in _likeliest_first(
            [copy for copy in lost if copy.missing_since],
            [item for item in unknown if item[0].file.path not in self.copies],
        ):
            if self._may_be(copy, place):
                self._pair(copy, place, content)
        for place, content in unknown:
            if place.file.path not in self.copies and not self._take_known(place, content):
                self._record(self._adopt(place, content) or self._create(place, content), place, content)

    def present_copies(self, key: str) -> list[SkillCopy]:
        return [copy for copy in self._copies_of[key] if not copy.missing_since and copy.skill_id == key]

    def _take_known(self, place: Place, content: Content) -> bool:
        file = place.file
        twin = self._by_real_path.get(file.real_path)
        if copy := self.copies.get(file.path):
            skill: Skill | None = copy.skill
        elif twin and not twin.missing_since:
            skill = twin.skill
        else:
            skill = self._by_identity.get(place.identity) or self._under_former_name(place)
        if skill:
            self._record(skill, place, content)
        return skill is not None

    def _under_former_name(self, place: Place) -> Skill | None:
        key = self._formerly.get(place.identity, "")
        return None if self._is_in(key, place.root) else self._by_key.get(key)

    def _is_in(self, key: str, root: str) -> bool:
        return any(copy.root == root for copy in self.present_copies(key))

    def _pair(self, copy: SkillCopy, place: Place, content: Content) -> None:
        if place.file.path not in self.copies and not self._take_known(place, content):
            self._follow_rename(copy, place, content)

    def _may_be(self, copy: SkillCopy, place: Place) -> bool:
        """Whether that missing file could have become this one."""
        return (
            copy.missing_since is not None
            and {copy.skill.kind, place.file.kind} in ({place.file.kind}, {Skill.Kind.SKILL, Skill.Kind.COMMAND})
            and not self._is_in(copy.skill_id, place.root)
            and (copy.root == place.root or self._may_have_moved(copy, place))
        )

    def _may_have_moved(self, copy: SkillCopy, place: Place) -> bool:
        """To another folder altogether: a library that was moved, a project's skill made personal."""
        in_two_projects = None not in (copy.project_id, place.project_id) and copy.project_id != place.project_id
        if in_two_projects or place.file.kind == Skill.Kind.MEMORY or self.present_copies(copy.skill_id):
            return False
        return copy.pk in self.just_lost and not copy.is_worktree

    def _follow_rename(self, copy: SkillCopy, place: Place, content: Content) -> None:
        skill, earlier_name = copy.skill, copy.folder_name
        name = names_of(place, content)[0]
        if place.is_worktree:
            self._remember(skill, name, place.identity)
        else:
            self._remember(skill, earlier_name, skill.identity)
            self._by_identity.pop(skill.identity, None)
            self._move_in(skill, place)
        self.copies[place.file.path] = self.copies.pop(copy.path)
        self._record(skill, place, content)
        if name != earlier_name:
            self.report.renamed.append((skill.pk, name))

    def _remember(self, skill: Skill, name: str, identity: str) -> None:
        if self._formerly.get(identity) != skill.pk:
            self._formerly[identity] = skill.pk
            SkillAlias.objects.create(skill=skill, name=name, identity=identity)

    def _adopt(self, place: Place, content: Content) -> Skill | None:
        """A row that was waiting for this file: planned, or made by outside SQL."""
        names = reversed(names_of(place, content))
        for name in () if place.file.kind == Skill.Kind.MEMORY else names:
            for key in (f"{name}@{place.scope.label}", name):
                skill = self._taken.get(key.lower())
                is_waiting = skill and not skill.identity and not skill.merged_into_id and not self._copies_of[skill.pk]
                if skill and is_waiting and (not place.project_id or skill.project_id in (None, place.project_id)):
                    self._move_in(skill, place)
                    return skill
        return None

    def _move_in(self, skill: Skill, place: Place) -> None:
        settle(skill, place)
        skill.save(update_fields=["kind", "relative_path", "identity", "scope_kind", "scope", "project"])
        self._by_identity[skill.identity] = skill

    def _create(self, place: Place, content: Content) -> Skill:
        name, scoped = names_of(place, content)[1], place.file.kind == Skill.Kind.MEMORY
        key = free_key(name, place.scope.qualifier(place.file.relative, place.file.kind), self._taken, scoped=scoped)
        skill = Skill(key, last_updated=timezone.localdate())
        settle(skill, place)
        skill.save(force_insert=True)
        self._taken[skill.pk.lower()] = self._by_key[skill.pk] = self._by_identity[skill.identity] = skill
        self.report.added.append(skill.pk)
        return skill

    def _record(self, skill: Skill, place: Place, content: Content) -> None:
        copy = record_copy(skill, place, content, self.copies.get(place.file.path), self.machine)
        self.copies[copy.path] = self._by_real_path[copy.real_path] = copy
        if copy not in self._copies_of[skill.pk]:
            self._copies_of[skill.pk].append(copy)


def _claim_to_name(item: tuple[Place, Content]) -> tuple[object, ...]:
    """Who gets a plain name first, and which of several paths to one file gives it its identity."""
    place, file = item[0], item[0].file
    is_link = file.real_path != os.path.realpath(place.root) + file.path.removeprefix(place.root)
    by_place, declared = names_of(*item)
    return (
        (is_link, place.is_worktree, file.cached, file.kind != Skill.Kind.SKILL, by_place != declared),
        (_SCOPE_ORDER.index(ScopeKind(place.scope.kind)), not file.relative.startswith(".claude/")),
    )


def _likeliest_first(
    lost: list[SkillCopy], found: list[tuple[Place, Content]]
) -> list[tuple[SkillCopy, Place, Content]]:
    """The pairs that are alike enough to be one file, renamed and edited."""
    if not lost or not found:
        return []
    texts = dict(matching(SkillVersion.objects.values_list("pk", "text"), "pk", [copy.version_id for copy in lost]))
    before = [_words(texts[copy.version_id or 0]) for copy in lost]
    holders = defaultdict(list)
    for index, words in enumerate(before):
        for word in words:
            holders[word].append(index)
    pairs = []
    for place, content in found:
        after, names = _words(content.text), names_of(place, content)
        rarest = sorted(after & holders.keys(), key=lambda word: (len(holders[word]), word))[:_TELLING_WORDS]
        votes = Counter(index for word in rarest for index in holders[word])
        for index, _ in votes.most_common(_COMPARED):
            copy = lost[index]
            ignored = _words(" ".join(("name description", copy.folder_name, copy.declared_name, *names)))
            overlap = len((before[index] & after) - ignored) / max(len((before[index] | after) - ignored), 1)
            # A kept name says as much as the text does, within one checkout.
            keeps_name = copy.root == place.root and copy.declared_name == names[1]
            pairs.append((overlap + keeps_name * _RENAME_OVERLAP / 2, copy, place, content))
    return [pair[1:] for pair in sorted(pairs, key=lambda pair: -pair[0]) if pair[0] >= _RENAME_OVERLAP]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text[:20_000].lower()))
