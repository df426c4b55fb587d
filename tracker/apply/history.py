"""What is known about an issue that a draft or a replay must take into account."""

from datetime import datetime

from tracker.apply.model.cases import Case
from tracker.issues.snapshots import rows_of
from tracker.lib.text import clip, fingerprint
from tracker.models import Correction, Issue, Proof, Proposal, ProposalItem
from tracker.models.issues import Gap
from tracker.skillfiles.editing.rules import marker_for
from tracker.wording.tokens import stems

_MOST_QUOTES = 4
_MOST_READ = 20
_FAILED_REPLAY = (Proof.Level.BEHAVIOR, Proof.Verdict.FAILED)


def saved_items(issue: Issue) -> list[ProposalItem]:
    """What was saved for the issue in its present skill and not undone, newest first."""
    items = (item for item in _items(issue, Proposal.State.SAVED) if item.proposal.skill_id == issue.skill_id)
    return sorted(items, key=lambda item: (item.proposal.saved_at, item.pk), reverse=True)


def _items(issue: Issue, state: str) -> list[ProposalItem]:
    return [item for item in rows_of(issue, ProposalItem) if item.proposal.state == state]


def last_saved(issue: Issue) -> ProposalItem | None:
    return next((item for item in saved_items(issue) if item.edits), None)


def failed_wordings(issue: Issue, text: str) -> list[str]:
    """Wording that was saved and did not hold. A rule that was only deleted from `text` never had its chance."""
    failures = (proof for proof in rows_of(issue, Proof) if (proof.level, proof.verdict) == _FAILED_REPLAY)
    # These count even once they are undone.
    disproved = [proof.proposal_id for proof in failures if not proof.evidence.keys() & {"trial", "regression"}]
    items = [item for item in rows_of(issue, ProposalItem) if item.proposal_id in disproved]
    if issue.reopened_at or issue.proof_failed:
        items += [item for item in saved_items(issue) if _had_its_chance(issue, item, text)]
    return list(dict.fromkeys(wording for item in items for wording in wordings_of(item)))


def wordings_of(item: ProposalItem) -> list[str]:
    return [edit["new"] for edit in item.edits if edit["new"]]


def _had_its_chance(issue: Issue, item: ProposalItem, text: str) -> bool:
    since = item.proposal.saved_at
    return (
        any(wording in text for wording in wordings_of(item))
        or issue.corrections.filter(said_at__gt=since).exists()
        or issue.watched_uses.filter(broken=True, used_at__gt=since).exists()
    )


def was_reworded(issue: Issue, *, since: datetime | None) -> bool:
    notes = issue.events.filter(action="edited", at__gt=since).values_list("note", flat=True)
    return any({"title", "expected"}.intersection(note.split(", ")) for note in notes)


def rejected_items(issue: Issue) -> list[ProposalItem]:
    return _items(issue, Proposal.State.REJECTED)


def marker_of(issue: Issue) -> str:
    """The fingerprint tells this issue from one with the same number in a teammate's database."""
    earlier = (edit["marker"] for item in saved_items(issue) for edit in item.edits if edit["marker"])
    return next(earlier, marker_for(f"{issue.pk}-{fingerprint(issue.title)[:6]}"))


def case_of(issue: Issue, text: str | None = None) -> Case:
    """With the skill's `text`, the case also tells a drafter what has been tried."""
    corrections = rows_of(issue, Correction)[:_MOST_READ]
    told = max(corrections, key=lambda each: _tells(issue, each), default=Correction(quote=""))
    others = dict.fromkeys(each.quote for each in reversed(corrections) if each.quote != told.quote)
    rejections = [
        f"{item.proposal.reason} (It said: {clip(' '.join(item.added), 400)})"
        for item in (rejected_items(issue) if text is not None else [])
    ]
    failed = [] if text is None else failed_wordings(issue, text)
    return Case(
        title=issue.title,
        quote=told.quote,
        detail=" ".join(filter(None, [_wanted(issue), issue.cause])),
        prev_user=str(told.context.get("prev_user") or ""),
        prev_assistant=str(told.context.get("prev_assistant") or ""),
        prev_tools=tuple(map(str, told.context.get("prev_tools") or ())),
        failed_to_fire=issue.gap == Gap.NOT_FIRED,
        other_quotes=tuple(others)[:_MOST_QUOTES],
        failed_wordings=tuple(failed),
        rejections=tuple(rejections),
        standing=next((wording for wording in failed if wording in (text or "")), ""),
    )


def _tells(issue: Issue, correction: Correction) -> tuple[bool, int]:
    """How well it stands for the issue. Repeats can be loose, and the oldest need not be the one that was filed."""
    return bool(correction.context.get("prev_user")), _likeness(issue, correction)


def _likeness(issue: Issue, correction: Correction) -> int:
    return len(set(stems(issue.title)).intersection(stems(correction.quote)))


def _wanted(issue: Issue) -> str:
    if issue.expected:
        return f"{issue.scenario}: {issue.expected}" if issue.scenario else issue.expected
    return issue.what_to_change or ""
