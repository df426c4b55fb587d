"""Asks for the smallest edit that handles each issue, and keeps only the edits that pass our checks."""

from dataclasses import dataclass, field, replace
from typing import Any

from tracker.apply.model.cases import Case
from tracker.apply.model.requests import filled, request
from tracker.apply.phrasing import particulars, same_wording
from tracker.lib.text import clip
from tracker.llm import Model, ModelError, Request
from tracker.llm.schemas import INTEGER, STRING, array, record
from tracker.skillfiles.editing.anchors import locate
from tracker.skillfiles.editing.diffs import changed_lines
from tracker.skillfiles.editing.document import Document, EditRefused
from tracker.skillfiles.editing.edits import Edit, Kind, apply_edit, made_inert
from tracker.skillfiles.editing.outline import body_start

MAX_LINES_CHANGED = 24
CASES_PER_REQUEST = 12

_WATCH = {"watch": STRING, "forbidden_call": STRING, "guard_command": STRING, "note": STRING}
_EDITS = record(issues=array(record(issue=INTEGER, edits=array(record(old=STRING, new=STRING)), **_WATCH)))
_RULES = record(issues=array(record(issue=INTEGER, rule=STRING, section=STRING, **_WATCH)))


@dataclass(slots=True)
class Fix:
    """What was drafted for one case. With no edits, `note` says why."""

    edits: list[Edit] = field(default_factory=list)
    watch: str = ""
    forbidden_call: str = ""
    guard_command: str = ""
    note: str = ""
    refused: bool = False


def draft_fixes(model: Model, name: str, text: str, cases: list[Case], markers: list[str] | None = None) -> list[Fix]:
    """One fix per case. With `markers` the file is a memory file, and each fix is a marked rule. Raises ModelError."""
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
        task, schema = ("draft_rules", _RULES) if self.markers else ("draft", _EDITS)
        return request(task, schema, name=self.name, file=self.document.text, issues=issues)

    def _accept(self, index: int, reply: dict[str, Any]) -> Fix:
        """All of an issue's edits, or none."""
        case, document, edits = self.cases[index], self.document, []
        for edit in self._edits(index, reply):
            if edit.old and locate(document.text, edit.old) < body_start(document.text) and case.failed_to_fire:
                edit = replace(edit, kind=Kind.DESCRIPTION)
            document = apply_edit(document, edit)
            edits.append(made_inert(edit))
        if edits:
            _check(case, self.document.text, document.text, edits)
        self.document = document
        return Fix(edits, **{key: reply[key].strip() for key in _WATCH})

    def _edits(self, index: int, reply: dict[str, Any]) -> list[Edit]:
        if not self.markers:
            return [Edit(Kind.REPLACE if e["old"] else Kind.APPEND, e["new"], old=e["old"]) for e in reply["edits"]]
        rule = Edit(Kind.RULE, reply["rule"].removeprefix("- "), section=reply["section"], marker=self.markers[index])
        return [rule] if rule.new.strip() else []


def _describe(number: int, case: Case, earlier: Fix | None) -> dict[str, Any]:
    return filled(
        issue=number,
        **case.story(),
        skill_failed_to_fire=case.failed_to_fire,
        also_said=[clip(quote, 400) for quote in case.other_quotes],
        wording_that_did_not_hold=case.failed_wordings,
        rejected_drafts=case.rejections,
        your_last_edit_was_refused_because=earlier and earlier.note,
    )


def _check(case: Case, before: str, after: str, edits: list[Edit]) -> None:
    removed, added = changed_lines(before, after)
    if max(len(removed), len(added)) > MAX_LINES_CHANGED:
        raise EditRefused(f"The edit rewrites more than {MAX_LINES_CHANGED} lines for one issue.")
    if any(same_wording(edit.new, failed) for edit in edits for failed in case.failed_wordings):
        raise EditRefused("The edit repeats the wording that already failed.")
    for particular in particulars(case.quote):
        if particular in after and particular not in before:
            raise EditRefused(f"The edit names “{particular}”, which belongs to one occasion. State the general rule.")
