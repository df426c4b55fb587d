"""Writes a proposal to its files, and takes it back.

The order makes any crash mendable: the journal, then the state `saving`, then the files, then the state `saved`.
The last file decides: if it holds the change, all do, and the save happened. Undo takes that file back first.
"""

from pathlib import Path

from django.db import transaction
from django.utils import timezone

from correctionloop import home
from tracker import issues
from tracker.apply import contents, edited_files, journal, readiness, targets, watching
from tracker.apply.cataloguing import catalogue, plan_again
from tracker.apply.conditions import check_conditions
from tracker.apply.contents import DRAFT_AGAIN, FileChange
from tracker.apply.recovery import recover
from tracker.apply.revising import require_unsaved
from tracker.lib import git
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import storable
from tracker.models import Issue, Proposal, ProposalItem, Skill
from tracker.skillfiles.editing.diffs import changed_lines
from tracker.skillfiles.editing.files import write_atomically
from tracker.skills import writable_copy
from tracker.skills.homes import lasting_file

State = Proposal.State


def save(proposal: Proposal, *, actor: str, seal: str, reason: str = "") -> None:
    """Leaves the proposal saved or, where this machine does not hold the file, approved."""
    with journal.writing_lock():
        proposal.refresh_from_db()
        items = _check(proposal, seal)
        if not targets.is_here(proposal):
            if (copy := writable_copy(proposal.skill)) is None or not edited_files.can_travel(proposal):
                return _approve(proposal, actor, seal, reason)
            proposal.machine, proposal.path = home.machine_id(), str(lasting_file(copy))
            proposal.checkout, proposal.branch = git.checkout_of(Path(proposal.path))
        _check_branch(proposal)
        changes = contents.planned_changes(proposal, items)
        try:
            entries = journal.write(proposal, changes)
        except OSError as error:
            journal.discard(proposal)
            raise Refusal(f"Nothing was saved: the copy for undo could not be written ({error}).") from error
        claim(proposal, State.SAVING, actor, seal, reason)
        try:
            _write(changes, entries)
        except (OSError, Refusal) as error:
            _roll_back(proposal, entries)
            raise Refusal(f"Nothing was saved: {error}") from error
        return finish_save(proposal)


def _check(proposal: Proposal, seal: str) -> list[ProposalItem]:
    require_unsaved(proposal)
    if seal != proposal.seal:
        raise Refusal(f"Proposal {proposal.pk} was edited after you saw it. Read the new diff, then GO again.")
    items = list(proposal.items.select_related("issue"))
    handled = [item.issue for item in items if item.issue and item.edits]
    for issue in handled:
        if not issue.is_open or issue.skill_id != proposal.skill_id:
            raise Refusal(f"Issue {issue.pk} was closed or rerouted since the draft. {DRAFT_AGAIN}")
    check_conditions(proposal, handled)
    return items


def _check_branch(proposal: Proposal) -> None:
    _, branch = git.checkout_of(Path(proposal.path))
    if proposal.branch and branch and branch != proposal.branch:
        raise Refusal(f"The draft was for branch {proposal.branch}, but {branch} is checked out. {DRAFT_AGAIN}")


def _approve(proposal: Proposal, actor: str, seal: str, reason: str) -> None:
    if proposal.state == State.APPROVED:
        raise Refusal(
            f"Proposal {proposal.pk} is already approved, by {proposal.decided_by}, and {proposal.path} is on "
            f"another machine. Run there: correctionloop apply --go {proposal.pk}"
        )
    claim(proposal, State.APPROVED, actor, seal, reason)


@transaction.atomic
def claim(proposal: Proposal, state: str, actor: str, seal: str, reason: str) -> None:
    """Of two people who give GO at once, on any machines, one gets through here."""
    issues.lock_skills(proposal.skill_id)
    stored = Proposal.objects.get(pk=proposal.pk)
    items = _check(stored, seal)
    if stored.state == State.DRAFT:
        proposal.decided_by, proposal.decided_at, proposal.reason = (
            actor[:200],
            timezone.now(),
            redact(storable(reason)),
        )
        early = readiness.not_ready(proposal.skill, [item.issue for item in items if item.issue])
        for item in items:
            item.override = item.issue in early
            item.save(update_fields=["override"])
            if state == State.APPROVED and item.issue and item.edits:
                issues.log(item.issue, "approved", actor=actor, note=f"proposal {proposal.pk}")
    proposal.state = state
    proposal.save()


def _write(changes: list[FileChange], entries: list[journal.Entry]) -> None:
    for change, entry in zip(changes, entries, strict=True):
        if not entry.is_restored():
            raise Refusal(f"{change.path} changed this very moment.")
        write_atomically(change.path, change.after)


def _roll_back(proposal: Proposal, entries: list[journal.Entry]) -> None:
    for entry in reversed(entries):
        entry.restore()
    # The journal goes first, to free room on a full disk. Recovery takes its absence for "nothing was written".
    journal.discard(proposal)
    proposal.state, proposal.decided_by, proposal.decided_at = State.DRAFT, "", None
    proposal.save()


def finish_save(proposal: Proposal) -> None:
    catalogue(proposal)
    with transaction.atomic():
        issues.lock_skills(proposal.skill_id)
        proposal.state, proposal.saved_at, proposal.proofs_due = State.SAVED, timezone.now(), True
        proposal.save()
        expire_drafts(proposal.skill)
        for item in proposal.items.select_related("issue"):
            if item.issue and item.edits:
                _mark_saved(proposal, item, item.issue)


def expire_drafts(skill: Skill | None = None) -> None:
    """This machine's drafts whose files have changed no longer wait for GO."""
    drafts = skill.proposals if skill else Proposal.objects
    waiting = drafts.filter(state__in=[State.DRAFT, State.APPROVED], machine=home.machine_id())
    for number in [proposal.pk for proposal in waiting.iterator() if contents.is_stale(proposal)]:
        waiting.filter(pk=number).update(state=State.SUPERSEDED)


def _mark_saved(proposal: Proposal, item: ProposalItem, issue: Issue) -> None:
    actor = proposal.decided_by
    if item.override:
        note = "GO before the skill had surfaced" + (f": {proposal.reason}" if proposal.reason else "")
        issues.log(issue, "override", actor=actor, note=note)
    watching.accept(item, issue, actor=actor)
    issues.mark_saved(issue, actor=actor, at=proposal.saved_at, note=f"proposal {proposal.pk}")


def undo(proposal: Proposal, *, actor: str) -> list[Issue]:
    """Restore the earlier bytes. Returns the issues that were closed and are now open again."""
    recover()
    with journal.writing_lock():
        proposal.refresh_from_db()
        if proposal.went_through_review:
            raise Refusal(
                f"Proposal {proposal.pk} went to a branch, so it is git's to take back. Revert or close it there."
            )
        if proposal.state != State.SAVED:
            why = "is already undone" if proposal.state == State.UNDONE else "was never saved"
            raise Refusal(f"Proposal {proposal.pk} {why}.")
        entries = journal.read(proposal) if targets.is_here(proposal) else []
        if not entries:
            raise Refusal(f"The earlier bytes are not on this machine. Undo proposal {proposal.pk} where it was saved.")
        if changed := next((entry for entry in entries if not entry.is_saved() and not entry.is_restored()), None):
            raise Refusal(
                f"{changed.path} has changed since the save, and undoing would lose that. Nothing was undone."
                + _later_saves(proposal, changed.path)
            )
        proposal.state, proposal.undone_by = State.UNDOING, actor[:200]
        proposal.save()
        try:
            _restore_all(entries)
        except OSError as error:
            _keep_saved(proposal)
            raise Refusal(f"Nothing was undone: {error}") from error
        return _finish_undo(proposal, entries)


def _restore_all(entries: list[journal.Entry]) -> None:
    """After an OSError, every file is as the save left it."""
    saved = [(entry, entry.path.read_bytes()) for entry in entries if entry.is_saved()]
    try:
        for entry, _ in reversed(saved):
            entry.restore()
    except OSError:
        for entry, content in saved:
            if entry.is_restored():
                write_atomically(entry.path, content)
        raise


def _later_saves(proposal: Proposal, path: Path) -> str:
    saved = Proposal.objects.filter(state=State.SAVED, machine=proposal.machine, saved_at__gt=proposal.saved_at)
    later = [each.pk for each in saved.order_by("-saved_at") if any(e.path == path for e in journal.read(each))]
    return f" First undo proposal {', then '.join(map(str, later))}." if later else ""


def _keep_saved(proposal: Proposal) -> None:
    proposal.state, proposal.undone_by = State.SAVED, ""
    proposal.save()


def _finish_undo(proposal: Proposal, entries: list[journal.Entry]) -> list[Issue]:
    for entry in reversed(entries):
        entry.restore()
    catalogue(proposal)
    plan_again(proposal)
    reopened = []
    with transaction.atomic():
        issues.lock_skills(proposal.skill_id)
        proposal.state, proposal.proofs_due = State.UNDONE, False
        proposal.save()
        for issue in (item.issue for item in proposal.items.select_related("issue") if item.issue and item.edits):
            was_open = issue.is_open
            issues.mark_undone(issue, actor=proposal.undone_by, note=f"proposal {proposal.pk}")
            reopened += [issue] if issue.is_open and not was_open else []
    journal.discard(proposal)
    return reopened


def mend(proposal: Proposal) -> str:
    """Finish or take back what a dead process began. Call with the writing lock held."""
    entries = journal.read(proposal)
    written = bool(entries) and _holds_change(proposal, entries[-1])
    if proposal.state == State.SAVING and written:
        finish_save(proposal)
        return f"Proposal {proposal.pk} was written just before a crash, and is now recorded as saved."
    if proposal.state == State.SAVING:
        _roll_back(proposal, entries)
        stopped = f"A crash stopped the save of proposal {proposal.pk}."
        if edited := [str(entry.path) for entry in entries if not entry.is_restored()]:
            return f"{stopped} What was edited since is left as it is, and may hold a part of it: {', '.join(edited)}."
        return f"{stopped} Nothing is changed, and it waits for GO again."
    if written and not entries[-1].is_saved():
        _keep_saved(proposal)
        return f"A crash stopped the undo of proposal {proposal.pk}, and the file has changed since. It is still saved."
    _finish_undo(proposal, entries)
    return f"A crash interrupted the undo of proposal {proposal.pk}, which is now complete."


def _holds_change(proposal: Proposal, edited: journal.Entry) -> bool:
    if edited.is_saved() or edited.is_restored():
        return edited.is_saved()
    # Somebody has edited the file since the crash.
    text = targets.text_of(targets.read_if_there(edited.path) or b"")
    file = edited_files.changed_files(proposal)[0]
    removed, added = changed_lines(file.before, file.after)
    if new := [line for line in added if line not in file.before]:
        return all(line in text for line in new)
    gone = [line for line in removed if line not in file.after]
    return bool(gone) and not any(line in text for line in gone)
