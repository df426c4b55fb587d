"""What a person can do to a draft before GO: reword it, drop from it, reject it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace

from django.db import transaction
from django.utils import timezone

from tracker import issues
from tracker.apply import history, phrasing, rendering, watching
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.redact import redact
from tracker.lib.text import one_line, storable
from tracker.models import Issue, Proposal, ProposalItem
from tracker.skillfiles.editing.edits import Edit, Kind, made_inert
from tracker.skillfiles.editing.tables import split_row


def find_proposal(reference: int | str) -> Proposal:
    digits = str(reference).strip().removeprefix("#")
    if not (digits.isascii() and digits.isdigit()):
        raise BadInput(f"A proposal id is a number, not {reference!r}.")
    proposal = Proposal.objects.filter(pk=digits).first() if len(digits) < 19 else None
    if proposal is None:
        raise Refusal(f"There is no proposal {digits}.")
    return proposal


def redraft_hint(proposal: Proposal) -> str:
    return f"To bring it up to date, with your edits: correctionloop apply --redraft {proposal.pk}"


def require_unsaved(proposal: Proposal) -> None:
    who = proposal.decided_by
    refusals = {
        Proposal.State.IN_REVIEW: f"is in review on a branch, on the GO of {who}.",
        Proposal.State.SAVING: f"is being saved now, on the GO of {who}.",
        Proposal.State.SAVED: f"is already saved, on the GO of {who}.",
        Proposal.State.UNDOING: "is being undone now.",
        Proposal.State.UNDONE: "was saved and undone. Draft it again.",
        Proposal.State.REJECTED: f"was rejected by {who}: {proposal.reason}",
        Proposal.State.SUPERSEDED: f"is out of date: a file has changed since the draft. {redraft_hint(proposal)}",
    }
    if not proposal.awaits_save:
        raise Refusal(f"Proposal {proposal.pk} {refusals[Proposal.State(proposal.state)]}")


def reword(
    proposal: Proposal,
    issue: Issue | None,
    number: int,
    new: str,
    *,
    section: str | None = None,
    actor: str = "Somebody",
) -> None:
    """Change the text of the issue's edit `number` or, with no issue, of that step. Both are counted from 0."""
    with _revised(proposal) as items:
        item, number = _find(items, issue, number)
        edit = Edit(**item.edits[number])
        if edit.kind == Kind.LINES and edit.new and not new.strip():
            raise BadInput("The new text is empty, which would remove these lines. Drop the edit to leave them alone.")
        if edit.kind == Kind.ROW and not all(split_row(new)):
            raise BadInput("Every cell of a row needs text.")
        section = edit.section if section is None else redact(storable(section))
        edit = made_inert(replace(edit, new=redact(storable(new)), section=section))
        if edit == Edit(**item.edits[number]):
            return
        failed = history.failed_wordings(issue, proposal.before) if issue else []
        if any(phrasing.same_wording(edit.new, wording) for wording in failed):
            raise Refusal("That is the wording that already failed. Say it another way, or add a guard.")
        for twin in [each for each in items if each.edits == item.edits]:
            twin.edits = [*twin.edits[:number], asdict(edit), *twin.edits[number + 1 :]]
            twin.revised_by = actor[:200]


def drop(proposal: Proposal, issue: Issue | None, number: int | None = None, *, actor: str) -> None:
    """Take out the issue's edit `number`, or all of its edits, or with no issue that step. The issue stays open."""
    with _revised(proposal) as items:
        item, _ = _find(items, issue, number or 0)
        # The edits of a step belong together: half of a move would lose the rule.
        item.edits = [edit for index, edit in enumerate(item.edits) if issue and number not in (None, index)]
        item.revised_by = actor[:200]
        if not item.edits:
            item.note = f"Dropped by {actor}."
        if not any(each.edits for each in items):
            raise Refusal("That is the proposal's last edit. Reject the proposal instead.")


def set_watch(
    proposal: Proposal,
    issue: Issue | None,
    watch: str | None = None,
    match: str | None = None,
    *,
    actor: str = "Somebody",
) -> None:
    """None leaves a value as it is. An empty match means that the tool log is not checked."""
    if watch is not None and not watch.strip():
        raise BadInput("A watch predicate cannot be empty: say what the mistake would look like if it came back.")
    if match and len(match) > 200:
        raise BadInput("The text to match in the tool log is limited to 200 characters.")
    with _revised(proposal) as items:
        item, _ = _find(items, issue, 0)
        before = item.watch, item.watch_match, item.predicate
        item.watch = item.watch if watch is None else one_line(redact(storable(watch)))
        item.watch_match = item.watch_match if match is None else one_line(redact(storable(match)))[:200]
        if match is not None:
            watching.follow_match(item)
        if (item.watch, item.watch_match, item.predicate) != before:
            item.revised_by = actor[:200]


def reject(proposal: Proposal, reason: str, *, actor: str) -> None:
    """The next draft for these issues is told the reason, and does not repeat the wording."""
    if not reason.strip():
        raise BadInput("Say why, so that the next draft can do better.")
    with _locked(proposal):
        proposal.state, proposal.reason = Proposal.State.REJECTED, one_line(redact(storable(reason)))
        proposal.decided_by, proposal.decided_at = actor[:200], timezone.now()
        proposal.save()
        for item in proposal.items.all():
            if item.issue and item.edits:
                issues.log(item.issue, "draft_rejected", actor=actor, note=f"proposal {proposal.pk}: {reason}")


@contextmanager
def _locked(proposal: Proposal) -> Iterator[None]:
    with transaction.atomic():
        issues.lock_skills(proposal.skill_id)
        proposal.refresh_from_db()
        require_unsaved(proposal)
        yield


@contextmanager
def _revised(proposal: Proposal) -> Iterator[list[ProposalItem]]:
    with _locked(proposal):
        items, seal = list(proposal.items.all()), proposal.seal
        yield items
        rendering.render(proposal, items)
        if proposal.seal != seal:
            # An approval was for the diff as it stood.
            proposal.state, proposal.decided_by, proposal.decided_at = Proposal.State.DRAFT, "", None
        proposal.save()
        for item in items:
            item.save()


def _find(items: list[ProposalItem], issue: Issue | None, number: int) -> tuple[ProposalItem, int]:
    """The item, and which of its edits is meant. Of a step, that is the first that writes text."""
    own = [item for item in items if item.issue == issue]
    if issue and own and 0 <= number < len(own[0].edits):
        return own[0], number
    if not issue and 0 <= number < len(own) and (edits := own[number].edits):
        return own[number], next((index for index, edit in enumerate(edits) if edit["new"]), 0)
    raise Refusal(f"The proposal has no such edit for issue {issue.pk}." if issue else "The proposal has no such edit.")
