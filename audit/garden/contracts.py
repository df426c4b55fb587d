"""Change contracts, as the garden reads them and asks for them."""

import contextlib
import re
from pathlib import Path

from audit.models import Contract
from audit.patterns.contracts import recent_contracts, require_contract
from tracker import issues
from tracker.lib.text import clip, decode
from tracker.models import Issue
from tracker.rules.tree import Tree
from tracker.skillfiles.parse import UnreadableSkill, read_bytes

_FOLDERS = ("harness_changes", "contracts")
_DATED = re.compile(r"\d{4}-\d\d-\d\d")
_MAX_CHARACTERS = 6000


def contracts_for(root: Path, limit: int) -> list[str]:
    """The text of the newest contracts: those in the database, and the dated files under `root` that are not."""
    stored = [
        (str(contract.written_on), "\n".join([contract.title, *map(": ".join, contract.terms)]))
        for contract in recent_contracts(limit)
    ]
    newest = sorted([*stored, *_files(root, limit)], key=lambda dated: dated[0], reverse=True)
    return [clip(text, _MAX_CHARACTERS) for _, text in newest[:limit]]


def _files(root: Path, limit: int) -> list[tuple[str, str]]:
    by_name, ours = Tree(root).by_name, set(Contract.objects.values_list("file", flat=True))
    files = [path for name in _FOLDERS for folder in by_name.get(name, []) for path in folder.glob("*.md")]
    dated = [path for path in files if _DATED.match(path.name) and str(path.absolute()) not in ours]
    texts = []
    for path in sorted(dated, key=lambda path: path.name, reverse=True)[:limit]:
        with contextlib.suppress(UnreadableSkill):
            texts.append((path.name[:10], decode(read_bytes(path))))
    return texts


def demand_contract(issue: Issue, *, actor: str) -> None:
    note = "A new description changes when the skill fires, so it needs a change contract."
    issues.edit(issue, actor=actor, what_to_change=f"{issue.what_to_change} {note}")
    require_contract(issue, actor=actor, why=note)
