"""The files of a proposal: the skill's own, and others that the same GO changes. Nothing here writes."""

from dataclasses import asdict, dataclass
from pathlib import Path, PurePath

from tracker.apply import targets
from tracker.lib.errors import Refusal
from tracker.models import Proposal
from tracker.skillfiles.editing.diffs import excerpts
from tracker.skillfiles.editing.document import Document, digest

OWN = ""


@dataclass(frozen=True, slots=True)
class EditedFile:
    """The text is redacted; the digest is of the real bytes."""

    # OWN, a path from the top of the proposal's checkout, or a whole path for a file outside it.
    file: str
    # Empty where the proposal creates the file; `before` is then its skeleton.
    before_digest: str
    encoding: str
    before: str
    after: str

    @property
    def is_changed(self) -> bool:
        return self.before != self.after

    def is_current(self, raw: bytes | None) -> bool:
        return self.before_digest == ("" if raw is None else digest(raw))


def files_of(proposal: Proposal) -> dict[str, EditedFile]:
    own = EditedFile(OWN, proposal.before_digest, proposal.encoding, proposal.before, proposal.after)
    return {OWN: own} | {other["file"]: EditedFile(**other) for other in proposal.other_files}


def changed_files(proposal: Proposal) -> list[EditedFile]:
    return [file for file in files_of(proposal).values() if file.is_changed]


def include(proposal: Proposal, path: Path, *, skeleton: str = "") -> EditedFile:
    """Make a file of this machine one that the proposal's edits can name. A missing one starts as `skeleton`."""
    real = path.resolve()
    inside = bool(proposal.checkout) and real.is_relative_to(proposal.checkout)
    name = real.relative_to(proposal.checkout).as_posix() if inside else str(real)
    if known := files_of(proposal).get(OWN if real == targets.edited_file(proposal) else name):
        return known
    if (raw := targets.read_if_there(real)) is None:
        file = EditedFile(name, "", "utf-8", skeleton, skeleton)
    else:
        text = targets.text_of(raw)
        file = EditedFile(name, digest(raw), Document.from_bytes(raw).encoding, text, text)
    proposal.other_files = [*proposal.other_files, asdict(file)]
    return file


def shown_path(proposal: Proposal, name: str) -> Path:
    """Where the file is on the proposal's machine, as a person knows it."""
    if name != OWN:
        return Path(proposal.checkout, name)
    return Path(proposal.path).parent / proposal.delegate if proposal.delegate else Path(proposal.path)


def real_path(proposal: Proposal, name: str) -> Path:
    if name == OWN:
        return targets.edited_file(proposal)
    real = shown_path(proposal, name).resolve()
    if not PurePath(name).is_absolute() and not (proposal.checkout and real.is_relative_to(proposal.checkout)):
        raise Refusal(f"{name} lies outside the checkout.")
    return real


def patch_name(proposal: Proposal, name: str) -> str:
    if name == OWN:
        return targets.patch_name(proposal, proposal.delegate)
    path, folder = PurePath(name), PurePath(proposal.path).parent
    return path.relative_to(folder if path.is_relative_to(folder) else path.anchor).as_posix()


def can_travel(proposal: Proposal) -> bool:
    """Whether another machine can find all the files in a checkout of its own."""
    return not any(PurePath(file.file).is_absolute() for file in changed_files(proposal))


def instructions(proposal: Proposal, *, own: str | None = None) -> tuple[str, str]:
    """What an agent reads before and after: the skill's own file whole, and of the others what surrounds a change.

    `own` is the skill's file as it is now, where that may have moved on since the save.
    """
    before, after = proposal.before, proposal.after if own is None else own
    for file in changed_files(proposal):
        if file.file != OWN:
            label, (old, new) = f"\n\nFrom {PurePath(file.file).name}:\n\n", excerpts(file.before, file.after)
            before, after = before + (old and label + old), after + (new and label + new)
    return before, after
