"""Drafts with no model: the wrong facts mended, and where that is not all, a table row or a marked line."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path

from tracker.apply import edited_files, history, mending, phrasing, targets
from tracker.issues.snapshots import rows_of
from tracker.lib.text import clip, one_line
from tracker.models import Correction, Issue, Proposal, ProposalItem, Skill
from tracker.models.issues import Kind as IssueKind
from tracker.rules.diagnosis import Diagnosis, Why, diagnose_all
from tracker.skillfiles.editing.edits import Edit, Kind, made_inert
from tracker.skillfiles.editing.files import resolve_inside
from tracker.skillfiles.editing.quoting import inline
from tracker.skillfiles.editing.tables import format_row, split_row

_CELL_LIMIT = 600
_ANY_USE = "Whenever this skill is used"
_CHECKS = (
    "Check your work against this before you report it as done.",
    "Do this first, and say in your reply how you did it.",
)
_ALREADY = {
    Why.IGNORED: mending.LIVE_WATCH,
    Why.FIXED_SINCE: "If that handles it, confirm the issue.",
}


def row_items(proposal: Proposal, issues: list[Issue], *, section: str, anyway: bool = False) -> list[ProposalItem]:
    """`anyway` adds a sentence even where the diagnosis finds that one is there."""
    items, mender, taken = [], mending.Mender(proposal), set[str]()
    for issue, diagnosis in zip(issues, diagnose_all(issues), strict=True):
        mends = mending.mends(proposal, diagnosis)
        # Once words of ours have failed, the diagnosis finds those, and stronger ones take their place.
        is_retry = bool(history.failed_wordings(issue, proposal.before))
        if anyway or is_retry or _needs_words(diagnosis, is_mended=bool(mends)):
            item = _worded(proposal, issue, diagnosis, section, taken)
        else:
            item = ProposalItem(issue=issue, note=f"{diagnosis.summary} {_ALREADY.get(diagnosis.cause, '')}".strip())
        if item.edits and diagnosis.restore and diagnosis.restore in " ".join(history.wordings_of(item)):
            mends += mending.vacated(proposal, diagnosis)
        item.evidence = mending.evidence_of(diagnosis)
        mending.extend(item, mender.take(mends))
        if item.edits and (against := _contradicting(diagnosis)):
            item.note = f"{against} still says the opposite. Mend that too, by hand or with a model."
        items.append(item)
    return items


def _contradicting(diagnosis: Diagnosis) -> str:
    return next((cause.lines[0].place for cause in diagnosis.causes if cause.kind == Why.CONTRADICTED), "")


def _needs_words(diagnosis: Diagnosis, *, is_mended: bool) -> bool:
    if diagnosis.has(Why.IGNORED) or diagnosis.has(Why.FIXED_SINCE):
        return False
    is_unsaid = any(map(diagnosis.has, (Why.NEVER_WRITTEN, Why.REMOVED, Why.NOT_LOADED, Why.HOOKED)))
    return is_unsaid or not is_mended


def _worded(proposal: Proposal, issue: Issue, diagnosis: Diagnosis, section: str, taken: set[str]) -> ProposalItem:
    """`taken` holds the postmortem paths that other items of this proposal use."""
    item, file = ProposalItem(issue=issue), edited_files.OWN
    if diagnosis.restore and diagnosis.restore_in and targets.is_here(proposal):
        file = edited_files.include(proposal, diagnosis.restore_in).file
    is_row = proposal.skill.kind != Skill.Kind.MEMORY and file == edited_files.OWN
    if issue.kind == IssueKind.REALITY and is_row and targets.has_own_folder(proposal):
        item.reference_path, item.reference = _free_reference(proposal, issue, taken), _postmortem(issue)
    failed = history.failed_wordings(issue, proposal.before)
    spent = [*failed, *(wording for each in history.rejected_items(issue) for wording in history.wordings_of(each))]
    for expected in _stronger_wordings(issue) if failed else _wordings(issue, diagnosis.restore):
        scenario = "" if expected == diagnosis.restore or (failed and not is_row) else issue.scenario
        edit = _row(proposal, item, issue, expected) if is_row else _rule(issue, scenario, expected, section)
        if not any(phrasing.same_wording(edit.new, wording) for wording in spent):
            break
    else:
        return ProposalItem(issue=issue, note="Every wording failed or was rejected. Reword its expected behaviour.")
    if is_row and edit.new in proposal.before:
        return ProposalItem(issue=issue, note="The file already has this very row.")
    item.edits = [asdict(replace(edit, file=file))]
    return item


def _wordings(issue: Issue, restored: str) -> Iterator[str]:
    """The sentence that the person once wrote, the issue's own, the others that they said, then ones that say more."""
    plain = _plain(issue)
    yield from filter(None, [restored, plain])
    said = [_cell(each.expected or each.title) for each in rows_of(issue, Correction)[::-1][:5]]
    yield from (text for text in said if not phrasing.same_wording(text, plain))
    yield from _with_checks(plain, issue)


def _stronger_wordings(issue: Issue) -> Iterator[str]:
    """Each holds all of the wording that failed, unless the person has put the issue in new words since."""
    plain, earlier = _plain(issue), history.last_saved(issue)
    rule = next((edit for edit in (earlier.edits if earlier else []) if edit["kind"] in (Kind.ROW, Kind.RULE)), None)
    if earlier is None or rule is None or history.was_reworded(issue, since=earlier.proposal.saved_at):
        yield from (plain, *_with_checks(plain, issue))
        return
    standing = split_row(rule["new"])[1] if rule["kind"] == Kind.ROW else rule["new"]
    yield from _with_checks(standing, issue)


def _with_checks(rule: str, issue: Issue) -> Iterator[str]:
    never = f" Never run `{issue.watch_match}`." if issue.watch_match and issue.watch_match not in rule else ""
    yield from (f"{phrasing.sentence(rule)}{never} {check}" for check in _CHECKS if check not in rule)


def _plain(issue: Issue) -> str:
    return _cell(issue.expected or _from_script(issue))


def _from_script(issue: Issue) -> str:
    """An issue filed by a script or by SQL has only a title and its detail."""
    detail = one_line(issue.what_to_change or "")
    if issue.title.casefold() in detail.casefold():
        return detail
    return f"{phrasing.sentence(issue.title)} {detail}".strip()


def _cell(text: str) -> str:
    return clip(one_line(text), _CELL_LIMIT)


def _rule(issue: Issue, scenario: str, expected: str, section: str) -> Edit:
    scenario = _cell(scenario).rstrip(".:")
    text = f"{scenario}: {expected}" if phrasing.narrows(scenario) else expected
    return made_inert(Edit(Kind.RULE, phrasing.sentence(text), section=section, marker=history.marker_of(issue)))


def _row(proposal: Proposal, item: ProposalItem, issue: Issue, expected: str) -> Edit:
    cells = [_cell(issue.scenario) or _ANY_USE, expected]
    earlier = history.last_saved(issue)
    if issue.kind == IssueKind.REALITY:
        if earlier and earlier.reference_path:
            item.reference_path, item.reference = earlier.reference_path, ""
        up = "../" * proposal.delegate.count("/")
        cells.append(
            f"[why]({up}{item.reference_path})" if item.reference_path else f"Correction Loop issue {issue.pk}"
        )
    # A rule has one home, so a new row takes the place of the last one.
    rows = [edit["new"] for edit in (earlier.edits if earlier else []) if edit["kind"] == Kind.ROW]
    return Edit(Kind.ROW, format_row(cells), old=next((row for row in rows if proposal.before.count(row) == 1), ""))


def _free_reference(proposal: Proposal, issue: Issue, taken: set[str]) -> str:
    slug = phrasing.slug(_cell(issue.title))
    names = (f"references/{slug}{'' if number == 1 else f'-{number}'}.md" for number in count(1))
    free = next(name for name in names if name not in taken and not _is_on_disk(proposal, name))
    taken.add(free)
    return free


def _is_on_disk(proposal: Proposal, relative: str) -> bool:
    return targets.is_here(proposal) and resolve_inside(Path(proposal.path), relative).exists()


def _postmortem(issue: Issue) -> str:
    first = next(iter(rows_of(issue, Correction)), None)
    recovery = (first.context.get("recovery") if first else None) or {}
    sections = {
        "Trigger": issue.scenario,
        "What failed": recovery.get("failed") or (first.quote if first else issue.what_to_change),
        "Error": recovery.get("error"),
        "Cause": issue.cause or recovery.get("explanation"),
        "Correct way": issue.expected or issue.title,
        "Verified by": issue.verification or recovery.get("worked"),
    }
    parts = [f"## {title}\n\n{inline(clip(str(text), 2000))}" for title, text in sections.items() if text]
    return "\n\n".join([f"# {inline(issue.title)}", *parts]) + "\n"
