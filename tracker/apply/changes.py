"""The change that stands in a skill for an issue: one that GO saved, or one made by hand. Nothing here writes."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from django.db.models import Q

from correctionloop import home
from tracker.apply import edited_files, history, moves, phrasing, targets
from tracker.lib.text import fingerprint
from tracker.models import Issue, Proposal, ProposalItem, Skill
from tracker.skillfiles.editing.diffs import changed_lines, unified
from tracker.skills import writable_copy
from tracker.skills.homes import lasting_file
from tracker.wording.tokens import stems

# File times are coarser than the database's.
_CLOCK_SLACK = timedelta(seconds=2)


@dataclass(frozen=True, slots=True)
class Change:
    before: str
    # The file as it is now.
    after: str
    # The lines that concern this issue.
    removed: list[str]
    added: list[str]
    diff: str
    # None for an edit made by hand or by an agent.
    proposal: Proposal | None = None
    # False for a hand edit that seems to be about something else.
    bears_on_issue: bool = True

    @property
    def seal(self) -> str:
        return fingerprint(self.diff)


@dataclass(frozen=True, slots=True)
class SavedRule:
    issue: Issue
    skill: Skill
    path: Path
    branch: str
    # Empty unless it is a line in a memory file.
    marker: str
    # The whole lines that were written for it, marker included, without a table's heading.
    text: str


def current_text(skill: Skill, saved: Proposal | None = None) -> str | None:
    """The skill's text, or that of the file that `saved` went to. None if no file is known."""
    if saved and targets.is_here(saved) and (raw := targets.read_if_there(targets.edited_file(saved))) is not None:
        return targets.text_of(raw)
    if saved and saved.delegate and not targets.is_here(saved):
        return saved.after
    if copy := writable_copy(skill):
        return _read(lasting_file(copy))
    elsewhere = skill.copies.exclude(machine=home.machine_id()).filter(missing_since=None, version__isnull=False)
    return elsewhere.order_by("is_worktree", "-version__written_at").values_list("version__text", flat=True).first()


def change_for(issue: Issue) -> Change | None:
    """What GO saved for the issue, while it stands; else what was edited by hand since the issue was raised."""
    item = history.last_saved(issue)
    now = current_text(issue.skill, item.proposal if item else None)
    if now is None:
        return None
    if item and issue.saved_at and not _was_taken_back(issue, item) and (change := _saved_change(item, now)):
        return change
    before = _baseline(issue, item)
    return None if before is None or before == now else _by_hand(issue, before, now)


def _saved_change(item: ProposalItem, now: str) -> Change | None:
    """None if the item's lines stand neither where they were saved nor where a later GO took them."""
    proposal = item.proposal
    before, after = edited_files.instructions(proposal, own=now)
    if not stands(item, _text_of(proposal, item.file) if item.file else now):
        saved = edited_files.shown_path(proposal, item.file), rule_lines(item)
        path, lines = moves.follow(*saved, proposal.saved_at, moves.saved_moves())
        if (path, lines) == saved or not set(_read(path).split("\n")).issuperset(lines):
            return None
        after = "\n".join([after, *(line for line in lines if line not in after)])
    return Change(before, after, item.removed, item.added, proposal.diff, proposal)


def _text_of(proposal: Proposal, name: str) -> str:
    if targets.is_here(proposal):
        return _read(edited_files.real_path(proposal, name))
    return edited_files.files_of(proposal)[name].after


def _read(path: Path) -> str:
    return targets.text_of(targets.read_if_there(path) or b"")


def stands(item: ProposalItem, text: str) -> bool:
    lines = set(text.split("\n"))
    if written := rule_lines(item):
        return lines.issuperset(written)
    return not lines.issuperset(item.removed)


def issues_losing_lines(proposal: Proposal) -> list[int]:
    """The issues whose saved lines this proposal changes or takes away."""
    saved = ProposalItem.objects.filter(proposal__skill=proposal.skill_id, proposal__state=Proposal.State.SAVED)
    return [
        item.issue_id
        for item in saved.filter(issue__saved_at__isnull=False, file=edited_files.OWN)
        if item.issue_id and stands(item, proposal.before) and not stands(item, proposal.after)
    ]


def rule_lines(item: ProposalItem) -> list[str]:
    """The item's added lines without the heading and table header that came with them."""
    lines = [line for line in item.added if line.strip()]
    if marker := marker_in(item):
        return [line for line in lines if marker in line]
    kinds = [edit["kind"] for edit in item.edits if edit.get("file", edited_files.OWN) == item.file]
    return lines[-1:] if kinds == ["row"] else lines


def marker_in(item: ProposalItem) -> str:
    return next((edit["marker"] for edit in item.edits if edit["marker"]), "")


def _was_taken_back(issue: Issue, item: ProposalItem) -> bool:
    """Whether the issue was reopened after this save, and the save has not been put back in force since."""
    if issue.saved_at and issue.reopened_at and issue.saved_at <= issue.reopened_at:
        return False
    return bool(issue.reopened_at and item.proposal.saved_at and issue.reopened_at > item.proposal.saved_at)


def _baseline(issue: Issue, item: ProposalItem | None) -> str | None:
    """The text under which the issue was raised, or last came back."""
    if item and item.proposal.delegate:
        return item.proposal.after if _was_taken_back(issue, item) else item.proposal.before
    since = issue.reopened_at or issue.filed_at or datetime.combine(issue.date_filed, time.min, UTC)
    if issue.likely_fixed and issue.last_heard_at:
        since = min(since, issue.last_heard_at)
    copy = writable_copy(issue.skill)
    if copy and Path(copy.path).exists() and Path(copy.path).stat().st_mtime < (since - _CLOCK_SLACK).timestamp():
        return None
    known = issue.skill.versions.filter(Q(first_seen__lte=since) | Q(written_at__lte=since - _CLOCK_SLACK))
    if version := known.order_by("on_branch", "-written_at", "-pk").first():
        return version.text
    # With no version that old, the file is either new or was first seen later; only a new one is all change.
    first = issue.skill.versions.order_by("written_at", "pk").first()
    return first.text if first and first.written_at <= since else ""


def _by_hand(issue: Issue, before: str, now: str) -> Change | None:
    ours: set[str] = set()
    saved = Proposal.objects.filter(skill=issue.skill_id, state=Proposal.State.SAVED)
    for old, new, existed in saved.values_list("before", "after", "before_digest"):
        ours.update(*changed_lines(old if existed else "", new))
    removed, added = (
        [line for line in side if line.strip() and line not in ours] for side in changed_lines(before, now)
    )
    if not removed and not added:
        return None
    subject = (issue.title, issue.expected or issue.what_to_change or "")
    bearing = phrasing.bears_on(removed, *subject), phrasing.bears_on(added, *subject)
    lines = bearing if any(bearing) else (removed, added)
    return Change(
        before, now, *lines, unified(before, now, issue.skill_id), bears_on_issue=_is_about(subject, bearing, now)
    )


def _is_about(subject: tuple[str, str], changed: tuple[list[str], list[str]], text: str) -> bool:
    """A word that the rest of the skill uses anyway is not enough, unless most of the title is there."""
    lines = [*changed[0], *changed[1]]
    said, title = set(stems("\n".join(lines))), set(stems(subject[0]))
    elsewhere = stems("\n".join(line for line in text.splitlines() if line not in lines))
    return bool(said.intersection(stems(" ".join(subject))).difference(elsewhere)) or len(said & title) > len(title) / 2


def changes_since_filing(issue: Issue) -> str | None:
    """The changed lines that bear on the issue, each after `-` or `+`. None if the skill's file is not known."""
    if current_text(issue.skill) is None:
        return None
    change = change_for(issue)
    if change is None or not change.bears_on_issue:
        return ""
    return "\n".join([*(f"-{line}" for line in change.removed), *(f"+{line}" for line in change.added)])


def saved_rules() -> Iterator[SavedRule]:
    """The newest save on this machine of each issue that counts as saved."""
    items = ProposalItem.objects.filter(
        proposal__state=Proposal.State.SAVED, proposal__machine=home.machine_id(), issue__saved_at__isnull=False
    )
    items = items.select_related("issue", "proposal__skill").defer(
        "proposal__before", "proposal__after", "proposal__diff"
    )
    seen, later = set(), moves.saved_moves()
    for item in items.order_by("issue", "-proposal__saved_at").iterator():
        if item.issue is None or not item.edits or item.issue_id in seen:
            continue
        seen.add(item.issue_id)
        if not _was_taken_back(item.issue, item) and (rule := saved_rule(item.issue, item, later)):
            yield rule


def saved_rule(issue: Issue, item: ProposalItem, later: list[moves.Move]) -> SavedRule | None:
    """Where the item's rule should stand now. None if it only took lines away."""
    proposal, marker = item.proposal, marker_in(item)
    path, lines = moves.follow(edited_files.shown_path(proposal, item.file), rule_lines(item), proposal.saved_at, later)
    text = "\n".join(lines)
    return (
        SavedRule(issue, proposal.skill, path, proposal.branch, marker if marker in text else "", text)
        if lines
        else None
    )
