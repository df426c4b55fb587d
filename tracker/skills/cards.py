"""What a judge is shown of each skill."""

import contextlib
from pathlib import Path
from typing import Any

from tracker.judges.types import SkillCard
from tracker.lib.batches import matching
from tracker.lib.markdown import split_frontmatter
from tracker.models import Skill, SkillCopy, SkillVersion
from tracker.skillfiles.parse import UnreadableSkill
from tracker.skillfiles.pointers import SHORT, delegated_files
from tracker.skills.copies import Content, is_there, preference

SKILL_FIELDS = ("skill_name", "what_it_does", "kind", "scope_kind", "relative_path", "identity", "merged_into_id")
COPY_FIELDS = (
    *("skill_id", "path", "real_path", "root", "folder_name", "declared_name", "version__digest"),
    *("missing_since", "is_worktree", "in_plugin_cache", "on_load_path"),
)
_BODIES_KEPT = 5000

# By digest, so that the catalogues of many projects share one reading of each file.
_bodies: dict[str, str] = {}


def cards_for(rows: list[Any], copies: dict[str, list[Any]]) -> tuple[SkillCard, ...]:
    """`rows` hold SKILL_FIELDS, and `copies`, this machine's by skill, COPY_FIELDS."""
    best = {key: min(own, key=lambda copy: (bool(copy.missing_since), preference(copy))) for key, own in copies.items()}
    rows = [row for row in rows if not _was_deleted(row, copies.get(row.skill_name, []))]
    digests = _digests_elsewhere([row.skill_name for row in rows if row.identity and row.skill_name not in best])
    digests |= {key: copy.version__digest for key, copy in best.items() if copy.version__digest}
    _load_bodies(set(digests.values()))
    cards = []
    for row in sorted(rows, key=lambda row: row.skill_name):
        body = _bodies.get(digests.get(row.skill_name, ""), "")
        if copy := best.get(row.skill_name):
            body = "\n\n".join([body, *_delegated_text(body, copy)])
        cards.append(SkillCard(row.skill_name, row.what_it_does or "", body, row.kind))
    return tuple(cards)


def _was_deleted(row: Any, copies: list[Any]) -> bool:
    """A checkout that is gone says nothing about its skills; a file gone from a checkout does."""
    if row.kind == Skill.Kind.MEMORY or not copies or not all(copy.missing_since for copy in copies):
        return False
    once_there = [copy for copy in copies if copy.version__digest]
    return any(copy.in_plugin_cache or is_there(copy.root) for copy in once_there)


def _digests_elsewhere(keys: list[str]) -> dict[str, str]:
    """For skills whose files are on a teammate's machine only."""
    copies = SkillCopy.objects.exclude(version=None).order_by("-is_worktree", "version__written_at")
    return dict(matching(copies.values_list("skill_id", "version__digest"), "skill_id", keys))


def _load_bodies(digests: set[str]) -> None:
    if len(_bodies) > max(_BODIES_KEPT, 2 * len(digests)):
        _bodies.clear()
    for digest, text in matching(SkillVersion.objects.values_list("digest", "text"), "digest", digests - set(_bodies)):
        _bodies[digest] = text[split_frontmatter(text)[1] :].strip()


def _delegated_text(body: str, copy: Any) -> list[str]:
    texts = []
    is_pointer = len(body) <= SHORT and ".md" in body
    for path in delegated_files(body, Path(copy.path), Path(copy.root or copy.path)) if is_pointer else []:
        with contextlib.suppress(UnreadableSkill):
            texts.append(Content.read(path).parsed.body.strip())
    return texts
