"""Turns a diagnosis into edits of the lines that it found, in whichever files they stand. Nothing here writes."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from tracker import watches
from tracker.apply import edited_files, rendering, targets
from tracker.apply.model.cases import Case, RelatedLine
from tracker.lib.errors import Refusal
from tracker.lib.redact.values import PLACEHOLDER
from tracker.lib.text import clip
from tracker.loading import foreign_blocks, owner_of, size_cut
from tracker.models import Issue, Proposal, ProposalItem, Skill
from tracker.rules.diagnosis import Diagnosis, Line, Why
from tracker.skillfiles.editing.document import Document, EditRefused
from tracker.skillfiles.editing.edits import Edit, Kind, apply_edit, lines_edit, made_inert
from tracker.skillfiles.passages import passages

LIVE_WATCH = "Saying it again would not help, but a live watch can remind the agent at the moment, or stop it."
# Besides those with a wrong fact, of which a model is told all.
_MOST_RELATED = 20
_MOST_BREACHES = 5
# Read only by the client that also reads CLAUDE.md, and only some of the time.
_CLAUDES_OWN = (".claude/rules/", "/CLAUDE.md")


def line_edit(proposal: Proposal, line: Line, new: str) -> Edit | None:
    """None where the edit would not last, or would change more than it says."""
    try:
        if not targets.is_here(proposal) or owner_of(line.path):
            return None
        file = edited_files.include(proposal, line.path)
    except Refusal:
        return None
    if any(block.first <= line.end and line.line <= block.last for block in foreign_blocks(file.before)):
        return None
    edit = lines_edit(file.before, line.line, line.end, new, file=file.file)
    return edit if edit.old == line.old and made_inert(edit) == edit and not has_secret(edit.old) else None


def has_secret(text: str) -> bool:
    """Then the file's real lines differ from the ones that we keep."""
    return PLACEHOLDER in text


def evidence_of(diagnosis: Diagnosis) -> str:
    return "" if diagnosis.cause == Why.NEVER_WRITTEN else diagnosis.summary


def mends(proposal: Proposal, diagnosis: Diagnosis) -> list[Edit]:
    lines = sorted(diagnosis.mends, key=lambda line: (line.file, line.line))
    return [edit for line in lines if (edit := line_edit(proposal, line, line.new))]


def vacated(proposal: Proposal, diagnosis: Diagnosis) -> list[Edit]:
    """What makes a restored rule a moved one: its only other statement goes, if no reader loses by that."""
    unread = [line for cause in diagnosis.causes if cause.kind == Why.NOT_LOADED for line in cause.lines]
    if len(unread) != 1 or unread[0].new or not _is_whole_rule(unread[0], diagnosis.restore):
        return []
    [line], own = unread, Path(proposal.path)
    is_project_wide = (
        proposal.skill.kind == Skill.Kind.MEMORY and own.name == "CLAUDE.md" and line.path.is_relative_to(own.parent)
    )
    if targets.is_same_file(line.path, own) or (is_project_wide and any(part in line.file for part in _CLAUDES_OWN)):
        return list(filter(None, [line_edit(proposal, line, "")]))
    return []


def _is_whole_rule(line: Line, restored: str) -> bool:
    found = passages(line.old)
    return len(found) == 1 and passages(restored)[0].text.startswith(found[0].text)


def told(proposal: Proposal, issue: Issue, case: Case, diagnosis: Diagnosis) -> Case:
    """The case with all that a model should know of why the rule failed. It reads the skill's own file whole."""
    breaches = tuple(_breaches(issue))
    if diagnosis.cause == Why.NEVER_WRITTEN and not (diagnosis.exceptions or diagnosis.hooks):
        return replace(case, breaches=breaches)
    wrong = sorted(diagnosis.mends, key=lambda line: (line.file, line.line))
    taken = {(line.file, line.line) for line in wrong}
    others = [
        line for line in diagnosis.lines if not any((line.file, n) in taken for n in range(line.line, line.end + 1))
    ]
    edits = ((line, line_edit(proposal, line, line.new or line.old)) for line in (*wrong, *others[:_MOST_RELATED]))
    removed = [line.new or line.old for cause in diagnosis.causes if cause.kind == Why.REMOVED for line in cause.lines]
    return replace(
        case,
        diagnosis=diagnosis.summary
        + (f" What was removed, with its facts mended: {clip(' '.join(removed), 1500)}" if removed else ""),
        related=tuple(
            RelatedLine(line.file, line.loaded, line.note, edit) for line, edit in edits if edit and edit.file
        ),
        exceptions=tuple(f"{line.file}: {clip(line.old, 300)}" for line in diagnosis.exceptions),
        hooks=tuple(hook.sentence for hook in diagnosis.hooks),
        breaches=breaches,
    )


def _breaches(issue: Issue) -> Iterable[str]:
    shown = watches.suggest(issue)
    hits = watches.record_for(issue, shown.predicate).whole.hits if shown else []
    return list(dict.fromkeys(clip(mark.call, 200) for mark in hits))[:_MOST_BREACHES]


class Mender:
    """The proposal's files, with the mends that were taken so far."""

    def __init__(self, proposal: Proposal) -> None:
        self._proposal = proposal
        self._files: dict[str, Document] = {}
        self._made: set[Edit] = set()

    def take(self, edits: Iterable[Edit]) -> list[Edit]:
        """Those that fit. Another issue's mend may have changed their lines, or be the very same."""
        return [edit for edit in edits if self._fits(edit)]

    def document(self, name: str) -> Document:
        if name not in self._files:
            file = edited_files.files_of(self._proposal)[name]
            self._files[name] = Document(file.before, file.encoding)
        return self._files[name]

    def _fits(self, edit: Edit) -> bool:
        with suppress(EditRefused):
            if edit not in self._made:
                self._files[edit.file] = apply_edit(self.document(edit.file), edit)
                self._made.add(edit)
        return edit in self._made


def extend(item: ProposalItem, edits: list[Edit]) -> None:
    if edits:
        item.edits, item.note = [*item.edits, *map(asdict, edits)], ""


def keep_in_sight(proposal: Proposal, items: list[ProposalItem]) -> None:
    """Move up the rows and rules of a rendered proposal that would land where agents have stopped reading."""
    cut = size_cut(edited_files.shown_path(proposal, edited_files.OWN), proposal.after)
    if cut is None:
        return
    unread = set(proposal.after.split("\n")[cut.line - 1 :])
    late = [item for item in items if item.added and item.file == edited_files.OWN and item.added[-1] in unread]
    for item in late:
        item.edits = [
            edit | {"above": cut.line} if edit["kind"] in (Kind.ROW, Kind.RULE) else edit for edit in item.edits
        ]
    if late:
        rendering.render(proposal, items)
