"""Closes and reopens an issue on its record."""

from datetime import datetime

from django.utils import timezone

from tracker import issues
from tracker.lib.text import clip, counted
from tracker.models import Issue, Mark, Proof, Watch
from tracker.watches import odds
from tracker.watches.record import Record, stored_record
from tracker.watches.tally import mark_json

ACTOR = "watch"


def settle(issue: Issue) -> str:
    """Act on the issue's record. Returns a line that says what happened, if anything did."""
    with issues.locked(issue):
        watch = Watch.objects.filter(issue=issue, accepted_at__isnull=False).exclude(basis="").first()
        if watch is None:
            return ""
        Watch.objects.filter(pk=watch.pk).update(unsettled=False)
        record = stored_record(issue, watch)
        if record.relapse:
            return _reopen(record)
        if _proof_was_overtaken(record):
            why = "A conversation that its proof counted as kept went on, and no longer is."
            issues.withdraw_proof(issue, actor=ACTOR, why=why)
            return f"Issue {issue.pk} awaits proof again. {why}"
        if record.outlook.needed == 0 and _wants_proof(issue):
            return _prove(record)
    return ""


def reconsider(issue: Issue, *, actor: str) -> bool:
    """Take back a reopening whose breaches have since been excused. Returns whether it did."""
    with issues.locked(issue):
        watch = Watch.objects.filter(issue=issue).first()
        earlier = watch.before_reopening if watch else None
        if not (watch and earlier and issue.came_back and issue.reopened_at == _time(earlier["at"])):
            return False
        if issue.events.filter(action__in=("repeat", "undone", "rerouted"), at__gte=issue.reopened_at).exists():
            return False
        as_it_was = Issue.objects.get(pk=issue.pk)
        as_it_was.saved_at = saved_at = datetime.fromisoformat(earlier["saved_at"])
        if stored_record(as_it_was, watch).relapse:
            return False
        proof = issue.proofs.filter(pk=earlier["proof"]).first()
        issues.restore_fix(
            issue, actor=actor, saved_at=saved_at, reopened_at=_time(earlier["reopened_at"]), proof=proof
        )
    return True


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _reopen(record: Record) -> str:
    issue, breaches = record.issue, record.relapse
    assert record.fixed_at is not None
    earlier = {
        "saved_at": record.fixed_at.isoformat(),
        "reopened_at": issue.reopened_at and issue.reopened_at.isoformat(),
        "proof": issue.closing_proof_id,
    }
    if len(breaches) == 1:
        why = f"The tool log shows: {breaches[0].call}"
    else:
        calls = " and ".join(f"`{clip(mark.call, 200)}` on {timezone.localdate(mark.at)}" for mark in breaches)
        why = f"Broken twice within {odds.RELAPSE_WITHIN} chances: {calls}."
    issues.reopen(issue, actor=ACTOR, why=why)
    assert issue.reopened_at is not None
    Watch.objects.filter(issue=issue).update(before_reopening=earlier | {"at": issue.reopened_at.isoformat()})
    return f"Issue {issue.pk} reopened. {why}"


def _proof_was_overtaken(record: Record) -> bool:
    """A conversation can be captured while it is still going."""
    proof = record.issue.closing_proof
    if proof is None or proof.level != Proof.Level.OBSERVED or proof.evidence["predicate"] != record.watch.predicate:
        return False
    cited = {each["id"] for each in proof.evidence["conversations"]}
    return any(mark.outcome == Mark.Outcome.BROKEN and mark.conversation.native_id in cited for mark in record.counted)


def _wants_proof(issue: Issue) -> bool:
    stronger = (Proof.Level.OBSERVED, Proof.Level.ARTIFACT)
    return not issues.why_not_closable(issue) and not (issue.closing_proof and issue.closing_proof.level in stronger)


def _prove(record: Record) -> str:
    issue, run, baseline = record.issue, record.run, record.baseline
    summary = (
        f"Kept {len(run)} chances in a row, against {baseline.held} of the last {len(baseline.decided)} before the fix."
    )
    if stopped := sum(mark.enforced for mark in run):
        summary += f" This rests on the live watch, which stopped a breach in {counted(stopped, 'conversation')}."
    was_open = issue.is_open
    issues.record_proof(
        issue,
        level=Proof.Level.OBSERVED,
        verdict=Proof.Verdict.PASSED,
        actor=ACTOR,
        summary=summary,
        evidence={
            "predicate": record.watch.predicate,
            # The calls stay in the marks, which go with their conversations on `forget`.
            "conversations": [{name: mark_json(mark)[name] for name in ("id", "outcome")} for mark in run],
            "rests_on_live_watch": bool(stopped),
        },
    )
    return f"Issue {issue.pk} {'closed' if was_open else 'is now proven'} on real use. {summary}"
