"""Turns a proposal's edits into its diff. Nothing here writes."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace

from tracker.apply import edited_files, targets
from tracker.apply.edited_files import OWN
from tracker.lib.text import fingerprint
from tracker.models import Proposal, ProposalItem
from tracker.skillfiles.editing.diffs import unified
from tracker.skillfiles.editing.document import Document
from tracker.skillfiles.editing.edits import Edit, Lines, apply_edits


def render(proposal: Proposal, items: list[ProposalItem]) -> None:
    """Set each file's `after`, the diff and each item's lines. Raises EditRefused. Stores nothing."""
    files, edits, lines = edited_files.files_of(proposal), edits_by_file(items), dict[Edit, Lines]()
    for name, file in files.items():
        edited, made = apply_edits(Document(file.before, file.encoding), edits.get(name, []))
        files[name] = replace(file, after=edited.text)
        # A line that one edit writes and the next rewrites is in neither version.
        old, new = set(file.before.split("\n")), set(edited.text.split("\n"))
        for edit, (removed, added) in made.items():
            lines[edit] = [line for line in removed if line in old], [line for line in added if line in new]
    for item in items:
        _note_lines(item, lines)
    proposal.after = files.pop(OWN).after
    proposal.other_files = [asdict(file) for file in files.values() if file.is_changed]
    patches = [
        unified(file.before if file.before_digest else None, file.after, edited_files.patch_name(proposal, file.file))
        for file in edited_files.changed_files(proposal)
    ]
    patches += [unified(None, text, targets.patch_name(proposal, name)) for name, text in references(items).items()]
    proposal.diff = "".join(patches)
    predicates = [item.predicate["predicate"] for item in items if item.edits and item.predicate]
    proposal.predicates_digest = fingerprint(json.dumps(predicates, sort_keys=True)) if predicates else ""


def edits_of(item: ProposalItem) -> list[Edit]:
    return [Edit(**fields) for fields in item.edits]


def edits_by_file(items: Iterable[ProposalItem]) -> dict[str, list[Edit]]:
    by_file: dict[str, list[Edit]] = {}
    for edit in (edit for item in items for edit in edits_of(item)):
        by_file.setdefault(edit.file, []).append(edit)
    return by_file


def references(items: Iterable[ProposalItem]) -> dict[str, str]:
    """The postmortems, by their paths in the skill's folder."""
    return {item.reference_path: item.reference for item in items if item.edits and item.reference}


def _note_lines(item: ProposalItem, lines: dict[Edit, Lines]) -> None:
    """The rule stands where the item adds lines: in the skill's own file, if it adds any there."""
    by_file: dict[str, Lines] = {}
    for edit in edits_of(item):
        for side, more in zip(by_file.setdefault(edit.file, ([], [])), lines[edit], strict=True):
            side += more
    item.file = min(by_file, key=lambda name: (not by_file[name][1], name != OWN), default=OWN)
    item.removed, item.added = by_file.pop(item.file, ([], []))
    item.elsewhere = [{"file": name, "removed": removed, "added": added} for name, (removed, added) in by_file.items()]
