"""Turns a proposal's edits into its diff, and into the bytes that GO writes."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from tracker.apply import targets
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import storable
from tracker.models import Proposal, ProposalItem
from tracker.skillfiles.editing.diffs import changed_lines, unified
from tracker.skillfiles.editing.document import Document, EditRefused, digest
from tracker.skillfiles.editing.edits import Edit, apply_edit
from tracker.skillfiles.editing.files import resolve_inside

DRAFT_AGAIN = "Nothing was written; draft it again."


def render(proposal: Proposal, items: list[ProposalItem]) -> None:
    """Set `after`, `diff` and each item's lines. Raises EditRefused. Stores nothing."""
    edited = Document(proposal.before, proposal.encoding)
    for item, before, edited in _steps(Document(proposal.before, proposal.encoding), items):
        twin = next(each for each in items if each.edits == item.edits)
        item.removed, item.added = (
            changed_lines(before.text, edited.text) if twin is item else (twin.removed, twin.added)
        )
    proposal.after = edited.text
    before_text = proposal.before if proposal.before_digest else None
    proposal.diff = unified(before_text, proposal.after, targets.patch_name(proposal, proposal.delegate))
    for relative, text in _references(items).items():
        proposal.diff += unified(None, text, targets.patch_name(proposal, relative))


def is_current(proposal: Proposal, raw: bytes | None) -> bool:
    return proposal.before_digest == ("" if raw is None else digest(raw))


def new_contents(proposal: Proposal, items: list[ProposalItem], raw: bytes | None) -> dict[Path, bytes]:
    """What each file must hold, given the edited file's real bytes. That file comes last."""
    path = targets.edited_file(proposal)
    if not is_current(proposal, raw):
        what = "is gone" if raw is None else "has changed"
        raise Refusal(f"{path} {what} since the draft. {DRAFT_AGAIN}")
    real = Document(proposal.before) if raw is None else Document.from_bytes(raw)
    *_, (_, _, edited) = _steps(real, items)
    if _shown(real.text, edited.text) != _shown(proposal.before, proposal.after):
        raise EditRefused(f"In {path} these edits would not make the diff that was shown. {DRAFT_AGAIN}")
    contents = {resolve_inside(Path(proposal.path), name): text.encode() for name, text in _references(items).items()}
    if taken := next((reference for reference in contents if reference.exists()), None):
        raise Refusal(f"{taken} exists already. {DRAFT_AGAIN}")
    return {**contents, path: edited.to_bytes()}


def _steps(document: Document, items: list[ProposalItem]) -> Iterator[tuple[ProposalItem, Document, Document]]:
    """Each item, with the file before and after it. An edit that serves several issues is made once."""
    made: set[Edit] = set()
    for item in items:
        before = document
        for edit in (Edit(**fields) for fields in item.edits):
            if edit not in made:
                document = apply_edit(document, edit)
                made.add(edit)
        yield item, before, document


def _references(items: Iterable[ProposalItem]) -> dict[str, str]:
    return {item.reference_path: item.reference for item in items if item.edits and item.reference}


def _shown(before: str, after: str) -> tuple[list[str], list[str]]:
    return changed_lines(redact(storable(before)), redact(storable(after)))
