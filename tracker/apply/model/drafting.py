"""Asks for the smallest edit that handles each issue, and keeps only the edits that pass our checks."""

from dataclasses import dataclass, field, replace
from typing import Any

from tracker.apply.model.cases import Case, RelatedLine
from tracker.apply.model.requests import filled, request
from tracker.apply.phrasing import particulars, restated, same_wording, weakening
from tracker.lib.text import clip
from tracker.llm import Model, ModelError, Request
from tracker.llm.schemas import INTEGER, STRING, array, record
from tracker.skillfiles.editing.anchors import locate
from tracker.skillfiles.editing.diffs import changed_lines
from tracker.skillfiles.editing.document import Document, EditRefused
from tracker.skillfiles.editing.edits import Edit, Kind, apply_edit, made_inert
from tracker.skillfiles.editing.outline import block_changed, body_start

MAX_LINES_CHANGED = 24
CASES_PER_REQUEST = 12

_WATCH = {"watch": STRING, "forbidden_call": STRING, "guard_command": STRING, "note": STRING}
_REPLACEMENTS = {"edits": array(record(old=STRING, new=STRING))}
_RULE = {"rule": STRING, "section": STRING}
_MENDS = {"mends": array(record(line=INTEGER, new=STRING))}


@dataclass(slots=True)
class Fix:
    """What was drafted for one case. With no edits, `note` says why."""

    edits: list[Edit] = field(default_factory=list)
    # Edits of the case's related lines, in other files.
    mends: list[Edit] = field(default_factory=list)
    watch: str = ""
    forbidden_call: str = ""
    guard_command: str = ""
    note: str = ""
    refused: bool = False


def draft_fixes(model: Model, name: str, text: str, cases: list[Case], markers: list[str] | None = None) -> list[Fix]:
    """One fix per case. With `markers` the file is a memory file, whose new rules are marked. Raises ModelError."""
    drafter = _Drafter(model, name, Document(text), cases, markers)
    for start in range(0, len(cases), CASES_PER_REQUEST):
        batch = list(range(start, min(start + CASES_PER_REQUEST, len(cases))))
        drafter.ask(batch)
        if refused := [index for index in batch if drafter.fixes[index].refused]:
            try:
                drafter.ask(refused)
            except ModelError:
                continue  # The first refusals stand, and say more than this error would.
    return [drafter.fixes[index] for index in range(len(cases))]


@dataclass
class _Drafter:
    model: Model
    name: str
    # The file with the edits accepted so far.
    document: Document
    cases: list[Case]
    markers: list[str] | None
    fixes: dict[int, Fix] = field(default_factory=dict)

    def ask(self, batch: list[int]) -> None:
        replies = {reply["issue"]: reply for reply in self.model.ask(self._request(batch))["issues"]}
        for number, index in enumerate(batch, 1):
            try:
                if number not in replies:
                    raise EditRefused("The model's reply left this issue out.")
                self.fixes[index] = self._accept(index, replies[number])
            except EditRefused as refusal:
                earlier = self.fixes.get(index)
                self.fixes[index] = earlier or Fix(note=str(refusal), refused=True)

    def _request(self, batch: list[int]) -> Request:
        issues = [_describe(number, self.cases[index], self.fixes.get(index)) for number, index in enumerate(batch, 1)]
        cases = [self.cases[index] for index in batch]
        # The reply has room only for what can be done here.
        fields = (_RULE if self.markers else {}) | (
            _REPLACEMENTS if self.document.text.strip() or not self.markers else {}
        )
        fields |= _MENDS if any(case.related for case in cases) else {}
        schema = record(issues=array(record(issue=INTEGER, **fields, **_WATCH)))
        task, more = "draft_rules" if self.markers else "draft", ["diagnosed"] * any(case.diagnosis for case in cases)
        return request(task, schema, *more, name=self.name, file=self.document.text, issues=issues)

    def _accept(self, index: int, reply: dict[str, Any]) -> Fix:
        """All of an issue's edits, or none."""
        case, document, edits = self.cases[index], self.document, []
        for edit in self._edits(index, reply):
            if edit.old and locate(document.text, edit.old) < body_start(document.text) and case.failed_to_fire:
                edit = replace(edit, kind=Kind.DESCRIPTION)
            document = apply_edit(document, edit)
            edits.append(made_inert(edit))
        mends = _mends(case, reply.get("mends", []))
        if edits or mends:
            _check(case, self.document.text, document.text, [*edits, *mends])
        self.document = document
        return Fix(edits, mends, **{key: reply[key].strip() for key in _WATCH})

    def _edits(self, index: int, reply: dict[str, Any]) -> list[Edit]:
        edits = [
            Edit(Kind.REPLACE if e["old"] else Kind.APPEND, e["new"], old=e["old"]) for e in reply.get("edits", [])
        ]
        if self.markers and (rule := reply["rule"].removeprefix("- ")).strip():
            edits.append(Edit(Kind.RULE, rule, section=reply["section"], marker=self.markers[index]))
        return edits


def _mends(case: Case, replied: list[dict[str, Any]]) -> list[Edit]:
    """A wrong fact is mended as our own check says, unless the model words that line itself."""
    worded = {each["line"]: each["new"] for each in replied}
    if unknown := worded.keys() - range(1, len(case.related) + 1):
        raise EditRefused(f"There is no related line {min(unknown)}.")
    edits = [replace(line.edit, new=worded.get(number, line.edit.new)) for number, line in enumerate(case.related, 1)]
    return [made_inert(edit) for edit in edits if edit.new != edit.old]


def _describe(number: int, case: Case, earlier: Fix | None) -> dict[str, Any]:
    return filled(
        issue=number,
        **case.story(),
        skill_failed_to_fire=case.failed_to_fire,
        also_said=[clip(quote, 400) for quote in case.other_quotes],
        why_it_failed=case.diagnosis,
        related_lines=[_related(number, line) for number, line in enumerate(case.related, 1)],
        exceptions=case.exceptions,
        existing_hooks=case.hooks,
        calls_that_broke_it=case.breaches,
        wording_that_did_not_hold=case.failed_wordings,
        rejected_drafts=case.rejections,
        your_last_edit_was_refused_because=earlier and earlier.note,
    )


def _related(number: int, line: RelatedLine) -> dict[str, Any]:
    mended = line.edit.new if line.edit.new != line.edit.old else ""
    shown = filled(line=number, file=line.file, text=line.edit.old, note=line.note, will_become=mended)
    return shown | {"loaded": line.is_loaded}


def _check(case: Case, before: str, after: str, edits: list[Edit]) -> None:
    removed, added = changed_lines(before, after)
    if max(len(removed), len(added)) > MAX_LINES_CHANGED:
        raise EditRefused(f"The edit rewrites more than {MAX_LINES_CHANGED} lines for one issue.")
    if block := block_changed(before, after):
        raise EditRefused(f"The edit is inside the block that {block} rewrites. Put it outside.")
    if not any(edit.new.strip() for edit in edits) and any(edit.file for edit in edits):
        raise EditRefused("The edit takes the rule out of another file, and puts it nowhere.")
    if said := restated(added, [line for line in before.split("\n") if line not in removed]):
        raise EditRefused(f"The file already says “{clip(said, 120)}”. Mend that line, and do not say it again.")
    is_replaced = case.standing in before and case.standing not in after
    if is_replaced and (loss := weakening(case.standing, "\n".join([*added, *(edit.new for edit in edits)]))):
        raise EditRefused(f"The edit is weaker than the rule that it replaces: {loss}.")
    if any(same_wording(edit.new, failed) for edit in edits for failed in case.failed_wordings):
        raise EditRefused("The edit repeats the wording that already failed.")
    for particular in particulars(case.quote):
        if particular in after and particular not in before:
            raise EditRefused(f"The edit names “{particular}”, which belongs to one occasion. State the general rule.")
