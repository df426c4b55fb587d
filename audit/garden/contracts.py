"""Change contracts, as the garden reads them and asks for them."""

import contextlib
import re
from pathlib import Path

from audit.garden.tree import Tree
from tracker import issues
from tracker.models import Issue
from tracker.skillfiles.parse import UnreadableSkill, read_bytes
from tracker.text import clip, decode

_FOLDERS = ("harness_changes", "contracts")
_DATED = re.compile(r"\d{4}-\d\d-\d\d")
_MAX_CHARACTERS = 6000


def contracts_for(root: Path, limit: int) -> list[str]:
    """The text of the newest dated contract files under `root`."""
    by_name = Tree(root).by_name
    files = [path for name in _FOLDERS for folder in by_name.get(name, []) for path in folder.glob("*.md")]
    texts = []
    for path in sorted((path for path in files if _DATED.match(path.name)), key=lambda path: path.name)[::-1][:limit]:
        with contextlib.suppress(UnreadableSkill):
            texts.append(clip(decode(read_bytes(path)), _MAX_CHARACTERS))
    return texts


def demand_contract(issue: Issue, *, actor: str) -> None:
    note = "A new description changes when the skill fires, so it needs a change contract."
    issues.edit(issue, actor=actor, what_to_change=f"{issue.what_to_change} {note}")
