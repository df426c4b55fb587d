"""The real bytes of a proposal's files, before and after. Nothing here writes."""

from dataclasses import dataclass
from pathlib import Path

from tracker.apply import edited_files, journal, rendering, targets
from tracker.apply.edited_files import EditedFile
from tracker.apply.revising import redraft_hint
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import storable
from tracker.models import Proposal, ProposalItem
from tracker.skillfiles.editing.diffs import changed_lines
from tracker.skillfiles.editing.document import Document, EditRefused
from tracker.skillfiles.editing.edits import Edit, apply_edits
from tracker.skillfiles.editing.files import resolve_inside
from tracker.skillfiles.editing.transplanting import transplant

DRAFT_AGAIN = "Nothing was written. Draft it again, which keeps your edits."


@dataclass(frozen=True, slots=True)
class FileChange:
    path: Path
    # None for a file that the change creates.
    before: bytes | None
    after: bytes

    def onto(self, base: bytes | None) -> bytes:
        """Another version of the file with these changed lines, and no others."""
        if base == self.before:
            return self.after
        if base is None or self.before is None:
            raise Refusal(f"{self.path} {'is not there' if base is None else 'exists already'} in that version.")
        return transplant(*map(Document.from_bytes, (self.before, self.after, base))).to_bytes()


def file_changes(proposal: Proposal) -> list[FileChange]:
    """What a GO would write now or, for a saved proposal, what it wrote."""
    if proposal.state != Proposal.State.SAVED:
        return planned_changes(proposal, list(proposal.items.all()))
    entries = journal.read(proposal)
    if changed := next((entry for entry in entries if not entry.is_saved()), None):
        raise Refusal(f"{changed.path} has changed since the save.")
    return [FileChange(entry.path, entry.before, entry.path.read_bytes()) for entry in entries]


def planned_changes(proposal: Proposal, items: list[ProposalItem]) -> list[FileChange]:
    """In the order to write them: the skill's own file is last, so that a moved rule is never in neither place."""
    changes = []
    for name, text in rendering.references(items).items():
        if (path := resolve_inside(Path(proposal.path), name)).exists():
            raise Refusal(f"{path} exists already. {DRAFT_AGAIN}")
        changes.append(FileChange(path, None, text.encode()))
    edits = rendering.edits_by_file(items)
    for file in reversed(edited_files.changed_files(proposal)):
        changes.append(_change(proposal, file, edits.get(file.file, [])))
    return changes


def _change(proposal: Proposal, file: EditedFile, edits: list[Edit]) -> FileChange:
    path = edited_files.real_path(proposal, file.file)
    raw = targets.read_if_there(path)
    if not file.is_current(raw):
        way_on = f"Nothing was written. {redraft_hint(proposal)}" if proposal.pk else DRAFT_AGAIN
        raise Refusal(f"{path} {'is gone' if raw is None else 'has changed'} since the draft. {way_on}")
    real = Document(file.before) if raw is None else Document.from_bytes(raw)
    edited, _ = apply_edits(real, edits)
    if _shown(real.text, edited.text) != _shown(file.before, file.after):
        raise EditRefused(f"In {path} these edits would not make the diff that was shown. {DRAFT_AGAIN}")
    return FileChange(path, raw, edited.to_bytes())


def _shown(before: str, after: str) -> tuple[list[str], list[str]]:
    return changed_lines(redact(storable(before)), redact(storable(after)))


def is_stale(proposal: Proposal) -> bool:
    """Whether GO would be refused because one of the files has changed."""
    if not (proposal.awaits_save and targets.is_here(proposal)):
        return False
    try:
        return not all(
            file.is_current(targets.read_if_there(edited_files.real_path(proposal, file.file)))
            for file in edited_files.changed_files(proposal)
        )
    except Refusal:
        return True
