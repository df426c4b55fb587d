"""Every change of an issue's state. Each locks the skill's row, writes the history and keeps the counters right."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Count, Max, Sum
from django.utils import timezone

from tracker.lib.errors import BadInput, Refusal
from tracker.lib.redact import redact
from tracker.lib.text import one_line, storable
from tracker.models import Correction, Event, Issue, Proof, Skill, Watch

EDITABLE = (
    *("title", "what_to_change", "scenario", "expected", "cause", "pattern_key", "area", "priority"),
    *("watch", "watch_match", "entry_type", "rule_class", "prevention", "verification", "rollback"),
)
_NOT_CLOSED = {"status": Issue.Status.OPEN, "closed_at": None, "closed_reason": "", "closing_proof": None}


def find_issue(reference: int | str) -> Issue:
    digits = str(reference).strip().removeprefix("#")
    if not (digits.isascii() and digits.isdigit()):
        raise BadInput(f"An issue id is a number, not {reference!r}.")
    issue = Issue.objects.select_related("skill").filter(pk=digits).first() if len(digits) < 19 else None
    if issue is None:
        raise Refusal(f"no issue with id={digits}")
    return issue


def lock_skills(*names: str) -> None:
    """Call inside a transaction. Always in name order, so that two callers cannot deadlock."""
    list(Skill.objects.select_for_update().filter(pk__in=names).order_by("pk").values_list("pk"))


@contextmanager
def locked(*issues: Issue, also: Skill | None = None) -> Iterator[None]:
    """A transaction in which these issues are fresh and nobody else changes their skills."""
    with transaction.atomic():
        names = set(Issue.objects.filter(pk__in=[issue.pk for issue in issues]).values_list("skill_id", flat=True))
        lock_skills(*names, *([also.pk] if also else []))
        for issue in issues:
            issue.refresh_from_db()
        yield


def log(issue: Issue, action: str, *, actor: str, note: str = "") -> Event:
    return Event.objects.create(issue=issue, action=action, actor=actor[:200], note=_safe(note))


def recount(skill_name: str) -> int:
    with transaction.atomic():
        lock_skills(skill_name)
        count = Issue.objects.filter(skill_id=skill_name, status=Issue.Status.OPEN).count()
        Skill.objects.filter(pk=skill_name).update(open_issues=count, last_updated=timezone.localdate())
    return count


def count_evidence(issue: Issue) -> None:
    """Set how often and when last the issue was heard, from its corrections."""
    heard = issue.corrections.aggregate(count=Count("occasion", distinct=True), last=Max("said_at"))
    unrecorded = Issue.objects.filter(pk__in=_family(issue)).aggregate(count=Sum("base_count"))["count"]
    _set(issue, count=max(heard["count"] + unrecorded, 1), last_heard_at=heard["last"])


@transaction.atomic
def open_issue(skill: Skill, *, title: str, what_to_change: str | None, actor: str, **fields: Any) -> Issue:
    """A new issue, with no look for duplicates. Corrections go through tracker.capture instead."""
    if not title.strip():
        raise BadInput("An issue needs a title.")
    lock_skills(skill.pk)
    fields = {"filed_at": timezone.now(), "title": one_line(title), "what_to_change": what_to_change, **fields}
    issue = Issue.objects.create(skill=skill, **{name: _safe(value) for name, value in fields.items()})
    log(issue, "filed", actor=actor)
    recount(skill.pk)
    return issue


def edit(issue: Issue, *, actor: str, **fields: str | None) -> None:
    if unknown := set(fields) - set(EDITABLE):
        raise BadInput(f"These cannot be edited: {', '.join(sorted(unknown))}.")
    if "title" in fields and not (fields["title"] or "").strip():
        raise BadInput("An issue needs a title.")
    with locked(issue):
        changed = {name: _safe(value) for name, value in fields.items() if value != getattr(issue, name)}
        if changed:
            _set(issue, **_following(issue, changed) | changed)
            log(issue, "edited", actor=actor, note=", ".join(changed))


def _following(issue: Issue, changed: dict[str, Any]) -> dict[str, str]:
    """The fields that only repeated a reworded one. Left alone, they would put the old words in the next draft."""
    following, old = {}, issue.expected.rstrip(".")
    if "title" in changed and old and old == issue.title.rstrip("."):
        following["expected"] = changed["title"]
    new = changed.get("expected", following.get("expected"))
    if old and new and (wanted := f"Wanted: {issue.expected}") in (detail := issue.what_to_change or ""):
        following["what_to_change"] = detail.replace(wanted, f"Wanted: {new}")
    return following


def reroute(issue: Issue, skill: Skill, *, actor: str) -> None:
    with locked(issue, also=skill):
        earlier = issue.skill_id
        if earlier == skill.pk:
            return
        _set(issue, skill=skill)
        # What was saved in the old skill does not handle the issue in the new one.
        if issue.is_open:
            _set(issue, saved_at=None)
        log(issue, "rerouted", actor=actor, note=f"from {earlier} to {skill.pk}")
        recount(earlier)
        recount(skill.pk)


def snooze(issue: Issue, until: datetime | None, *, actor: str) -> None:
    """Keep it out of `surface` until then; None wakes it."""
    with locked(issue):
        _require_open(issue)
        _set(issue, snoozed_until=until)
        note = f"until {timezone.localdate(until)}" if until else ""
        log(issue, "snoozed" if until else "woken", actor=actor, note=note)


def mark_saved(issue: Issue, *, actor: str, note: str = "", at: datetime | None = None) -> None:
    """A change for this issue is in the skill's file. The issue stays open until a proof passes."""
    with locked(issue):
        _set(issue, saved_at=at or timezone.now())
        log(issue, "saved", actor=actor, note=note)
        recount(issue.skill_id)


def mark_undone(issue: Issue, *, actor: str, note: str = "") -> None:
    """The saved change was taken back. That is no relapse, so the issue does not surface as reopened."""
    with locked(issue):
        _set(issue, saved_at=None, **(_NOT_CLOSED if issue.why_closed in ("proven", "unproven") else {}))
        log(issue, "undone", actor=actor, note=note)
        recount(issue.skill_id)


def missing_heal_notes(issue: Issue) -> list[str]:
    """What a runtime fix still needs before it counts as verified."""
    if issue.entry_type != Issue.EntryType.HEAL:
        return []
    # A rollback note may well be "none".
    return [name for name in ("verification", "rollback") if not getattr(issue, name).strip()]


def why_not_closable(issue: Issue) -> str:
    """What keeps any proof from closing this issue; empty if nothing does. The one rule for closing."""
    if issue.closed_with_no_fix:
        return f"Issue {issue.pk} is closed with no fix, so it has no rule to prove."
    if missing := missing_heal_notes(issue):
        flags = " ".join(f"--{name} TEXT" for name in missing)
        return (
            f"Issue {issue.pk} is a runtime fix, and first needs its note on: {' and '.join(missing)}. "
            f"Add that on its page, or with `audit verify {issue.pk} {flags}`."
        )
    return ""


def require_closable(issue: Issue) -> None:
    if obstacle := why_not_closable(issue):
        raise Refusal(obstacle)


def record_proof(
    issue: Issue, *, level: str, verdict: str, actor: str, summary: str = "", closes: bool = True, **fields: Any
) -> Proof:
    """Store a proof (`evidence` and `proposal` are optional). One that passed closes an open issue.

    `closes=False` is for a trial of a change that is not saved yet. Where `why_not_closable` objects, a person's
    word is refused, and any other proof is stored and leaves the issue open.
    """
    with locked(issue):
        if closes and verdict == Proof.Verdict.PASSED and (obstacle := why_not_closable(issue)):
            if level == Proof.Level.STATED:
                raise Refusal(obstacle)
            closes, summary = False, f"{summary} {obstacle}".strip()
        proof = Proof.objects.create(
            issue=issue, level=level, verdict=verdict, summary=_safe(summary), actor=actor[:200], **fields
        )
        log(issue, "proof", actor=actor, note=f"{level}, {verdict}" + (f": {summary}" if summary else ""))
        if closes and verdict == Proof.Verdict.PASSED:
            _accept_proof(issue, proof, actor)
    return proof


def _accept_proof(issue: Issue, proof: Proof, actor: str) -> None:
    if issue.is_open:
        _set(issue, closing_proof=proof, saved_at=issue.saved_at or proof.created_at)
        _close(
            issue,
            Issue.ClosedReason.PROVEN,
            "closed",
            actor,
            f"on {'an' if proof.level[0] in 'aeiou' else 'a'} {proof.level} proof",
        )
    elif issue.why_closed in ("proven", "unproven"):
        strength = Proof.Level.values.index
        if issue.closing_proof is None or strength(proof.level) > strength(issue.closing_proof.level):
            _set(issue, closing_proof=proof, closed_reason=Issue.ClosedReason.PROVEN)


def close_unproven(issue: Issue, *, actor: str, note: str = "") -> None:
    """For scripts and imports that close an issue whose skill has no file to show a change in."""
    with locked(issue):
        _require_open(issue)
        _close(issue, Issue.ClosedReason.UNPROVEN, "closed", actor, note or "with no proof")


def wont_fix(issue: Issue, *, actor: str, why: str = "") -> None:
    with locked(issue):
        _require_open(issue)
        _close(issue, Issue.ClosedReason.WONT_FIX, "wont_fix", actor, why)


def withdraw(issue: Issue, *, actor: str, why: str) -> None:
    """Its only evidence turned out to be none. Unlike "won't fix", this does not turn the rule away next time."""
    with locked(issue):
        _require_open(issue)
        _close(issue, Issue.ClosedReason.WITHDRAWN, "withdrawn", actor, why)


def reopen(issue: Issue, *, actor: str, why: str = "") -> bool:
    """The fix did not hold. False if there was neither a close nor a save to take back."""
    with locked(issue):
        _require_unmerged(issue)
        if issue.is_open and issue.saved_at is None:
            return False
        _set(issue, reopened_at=timezone.now(), saved_at=None, snoozed_until=None, archived_at=None, **_NOT_CLOSED)
        _set(issue, likely_fixed=False)
        log(issue, "reopened", actor=actor, note=why)
        recount(issue.skill_id)
    return True


def reopen_by_hand(issue: Issue, *, actor: str, why: str = "") -> None:
    """A person wants it back. That is no relapse: the save stands, and can be proven again or undone."""
    with locked(issue):
        _require_unmerged(issue)
        if issue.is_open:
            raise Refusal(f"Issue {issue.pk} is already open.")
        _await_proof(issue, "reopened_by_hand", actor, why)
        # Or the run that closed it would close it again at the next capture.
        Watch.objects.filter(issue=issue).restart_count()


def withdraw_proof(issue: Issue, *, actor: str, why: str) -> None:
    """What closed it turned out not to be so. The save stands."""
    with locked(issue):
        _await_proof(issue, "proof_withdrawn", actor, why)


def _await_proof(issue: Issue, action: str, actor: str, note: str) -> None:
    _set(issue, archived_at=None, **_NOT_CLOSED)
    log(issue, action, actor=actor, note=note)
    recount(issue.skill_id)


def restore_fix(
    issue: Issue, *, actor: str, saved_at: datetime, reopened_at: datetime | None, proof: Proof | None
) -> None:
    """The last reopening was a false alarm. Give back the save, and the proof that had closed the issue."""
    with locked(issue):
        _set(issue, saved_at=saved_at, reopened_at=reopened_at)
        log(issue, "restored", actor=actor, note="The breaches that reopened it were excused.")
        if proof:
            _accept_proof(issue, proof, actor)
        recount(issue.skill_id)


def put_back(issue: Issue, values: dict[str, Any], *, events: Iterable[int], actor: str) -> None:
    """A decision in the inbox is undone: its fields return, and what it logged never happened."""
    with locked(issue):
        skill = issue.skill_id
        _set(issue, **values)
        issue.events.filter(pk__in=events).delete()
        log(issue, "taken_back", actor=actor, note="A decision in the inbox was undone.")
        count_evidence(issue)
        for name in {skill, issue.skill_id}:
            recount(name)


def flag_conflict(issue: Issue, other: Issue, *, actor: str) -> None:
    for one, opposite in ((issue, other), (other, issue)):
        if one.conflicts_with_id != opposite.pk:
            _set(one, conflicts_with=opposite)
            log(one, "conflict", actor=actor, note=f"contradicts #{opposite.pk}")


def merge(keep: Issue, drop: Issue, *, actor: str, historical: bool = False) -> None:
    """`keep` takes over the evidence of `drop`, which closes as merged. An imported merge may predate its close."""
    with locked(keep, drop):
        if keep.pk == drop.pk:
            raise Refusal("An issue cannot be merged into itself.")
        for issue in (keep, drop):
            if issue.merged_into_id:
                raise Refusal(f"Issue {issue.pk} is already merged into {issue.merged_into_id}.")
        _require_open(drop)
        if not (keep.is_open or historical or keep.why_closed == Issue.ClosedReason.WONT_FIX):
            raise Refusal(f"Issue {keep.pk} is closed, and its proof does not cover issue {drop.pk}. Reopen it first.")
        drop.corrections.filter(first_issue=None).update(first_issue=drop)
        drop.corrections.update(issue=keep)
        _set(drop, merged_into=keep)
        _close(drop, Issue.ClosedReason.MERGED, "merged", actor, f"into #{keep.pk}")
        log(keep, "absorbed", actor=actor, note=f"#{drop.pk}")
        count_evidence(keep)


def unmerge(issue: Issue, *, actor: str) -> None:
    """Give a merged issue back its evidence, with that of the issues merged into it before."""
    with locked(issue):
        if issue.merged_into is None:
            raise Refusal(f"Issue {issue.pk} is not merged.")
        holder = surviving(issue)
        Correction.objects.filter(issue=holder, first_issue__in=_family(issue)).update(issue=issue)
        _set(issue, merged_into=None, archived_at=None, **_NOT_CLOSED)
        for changed, note in ((issue, f"from #{holder.pk}"), (holder, f"#{issue.pk} left")):
            log(changed, "unmerged", actor=actor, note=note)
            count_evidence(changed)
        recount(issue.skill_id)


def surviving(issue: Issue) -> Issue:
    """The issue that holds this one's evidence after any merges."""
    while issue.merged_into is not None:
        issue = issue.merged_into
    return issue


def _family(issue: Issue) -> list[int]:
    """The issue and all that were merged into it."""
    family = frontier = [issue.pk]
    while frontier := list(Issue.objects.filter(merged_into__in=frontier).values_list("pk", flat=True)):
        family = [*family, *frontier]
    return family


def _close(issue: Issue, reason: str, action: str, actor: str, note: str) -> None:
    _set(issue, status=Issue.Status.CLOSED, closed_reason=reason, closed_at=timezone.now(), snoozed_until=None)
    log(issue, action, actor=actor, note=note)
    recount(issue.skill_id)


def _require_open(issue: Issue) -> None:
    if not issue.is_open:
        raise Refusal(f"Issue {issue.pk} is already closed.")


def _require_unmerged(issue: Issue) -> None:
    if issue.merged_into_id:
        raise Refusal(f"Issue {issue.pk} was merged into {issue.merged_into_id}. Unmerge it instead.")


def _set(issue: Issue, **fields: Any) -> None:
    for name, value in fields.items():
        setattr(issue, name, value)
    issue.save(update_fields=list(fields))


def _safe(value: Any) -> Any:
    return redact(storable(value)) if isinstance(value, str) else value
