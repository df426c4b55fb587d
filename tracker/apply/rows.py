"""Drafts with no model: a table row in a skill, or a marked line in a memory file."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import count
from pathlib import Path

from tracker.apply import history, phrasing, targets
from tracker.lib.text import clip, one_line
from tracker.models import Issue, Proposal, ProposalItem, Skill
from tracker.models.issues import Kind as IssueKind
from tracker.skillfiles.editing.edits import Edit, Kind, made_inert
from tracker.skillfiles.editing.files import resolve_inside
from tracker.skillfiles.editing.quoting import inline
from tracker.skillfiles.editing.tables import format_row

_CELL_LIMIT = 600
_ANY_USE = "Whenever this skill is used"


def row_item(proposal: Proposal, issue: Issue, *, section: str, taken: set[str]) -> ProposalItem:
    """`taken` holds the postmortem paths that other items of this proposal use."""
    item = ProposalItem(issue=issue)
    is_memory = proposal.skill.kind == Skill.Kind.MEMORY
    if issue.kind == IssueKind.REALITY and not is_memory and targets.has_own_folder(proposal):
        item.reference_path, item.reference = _free_reference(proposal, issue, taken), _postmortem(issue)
    rejected = [edit["new"] for each in history.rejected_items(issue) for edit in each.edits]
    spent = [*history.failed_wordings(issue, proposal.before), *rejected]
    for expected in _wordings(issue):
        edit = _rule(issue, expected, section) if is_memory else _row(proposal, item, issue, expected)
        if not any(phrasing.same_wording(edit.new, wording) for wording in spent):
            break
    else:
        return ProposalItem(issue=issue, note="Every wording failed or was rejected. Reword its expected behaviour.")
    if not is_memory and edit.new in proposal.before:
        return ProposalItem(issue=issue, note="The file already has this very row.")
    item.edits = [asdict(edit)]
    return item


def _wordings(issue: Issue) -> Iterator[str]:
    """The issue's own wording, then ones that say more."""
    plain = _cell(issue.expected or _from_script(issue))
    yield plain
    said = [_cell(each.expected or each.title) for each in issue.corrections.order_by("-said_at")[:5]]
    yield from (text for text in said if not phrasing.same_wording(text, plain))
    never = f" Never run `{issue.watch_match}`." if issue.watch_match else ""
    yield f"{phrasing.sentence(plain)}{never} Check your work against this before you report it as done."
    yield f"{phrasing.sentence(plain)}{never} Do this first, and say in your reply how you did it."


def _from_script(issue: Issue) -> str:
    """An issue filed by a script or by SQL has only a title and its detail."""
    detail = one_line(issue.what_to_change or "")
    if issue.title.casefold() in detail.casefold():
        return detail
    return f"{phrasing.sentence(issue.title)} {detail}".strip()


def _cell(text: str) -> str:
    return clip(one_line(text), _CELL_LIMIT)


def _rule(issue: Issue, expected: str, section: str) -> Edit:
    scenario = _cell(issue.scenario).rstrip(".:")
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
    first = issue.corrections.order_by("said_at").first()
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
