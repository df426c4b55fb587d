"""Step three: lock the skill, look for duplicates again, and file."""

from collections import Counter
from datetime import timedelta

from django.db import transaction

from tracker import issues
from tracker.corrections import dedupe, evidence
from tracker.corrections.outcome import Outcome
from tracker.corrections.sightings import Sighting
from tracker.issues import bulk
from tracker.lib.batches import matching
from tracker.models import Correction, Issue

State = Correction.State
# How long after its last message an agent may still be logging a conversation.
LOGGING_WINDOW = timedelta(minutes=10)


@transaction.atomic
def file_sighting(sighting: Sighting, *, actor: str) -> Outcome:
    correction = sighting.correction
    if correction.skill_id:
        issues.lock_skills(correction.skill_id)
    if sighting.set_aside == "one_off":
        return _leave_unfiled(correction, State.SET_ASIDE, "one_off")
    if isinstance(sighting.same, Correction) and sighting.same.pattern_key and not sighting.pinned:
        correction.pattern_key = sighting.same.pattern_key
    _share_occasion(correction)
    issue = dedupe.known_issue(sighting)
    if issue and not sighting.hearsay:
        return outcome_of(correction, evidence.add_to(correction, issue, actor=actor))
    correction.likely_issue = issue or dedupe.issue_of(sighting.likely)
    correction.conflicts_with = dedupe.issue_of(sighting.conflicts)
    if not sighting.stated and dedupe.was_rejected(sighting):
        return _leave_unfiled(correction, State.SET_ASIDE, "rejected")
    if sighting.set_aside:
        return _leave_unfiled(correction, State.SET_ASIDE, sighting.set_aside)
    if not (sighting.certain or sighting.hearsay) and dedupe.awaits_a_skill(sighting):
        correction.skill = None
        return _leave_unfiled(correction, State.NEEDS_SKILL)
    if sighting.hearsay or not sighting.certain:
        return _leave_unfiled(correction, State.REVIEW)
    if correction.skill is None:
        return _leave_unfiled(correction, State.NEEDS_SKILL)
    evidence.gather_twins(correction, evidence.open_for(correction, correction.skill, actor=actor), actor=actor)
    return outcome_of(correction, "filed")


def loose_ends(sightings: list[Sighting]) -> list[Sighting]:
    """Those that can reach no issue: one-offs, and guesses in words never heard before."""
    times = Counter(each.correction.rule_key for each in sightings if each.set_aside != "one_off")
    times.update(matching(Correction.objects.values_list("rule_key", flat=True), "rule_key", list(times)))

    def is_new(each: Sighting) -> bool:
        related = each.same or each.likely or each.conflicts or each.correction.pattern_key
        return times[each.correction.rule_key] == 1 and not (related or each.certain)

    return [each for each in sightings if each.set_aside == "one_off" or is_new(each)]


def leave_loose(sightings: list[Sighting]) -> None:
    """What `file_sighting` comes to for `loose_ends`."""
    for each in sightings:
        each.correction.state = State.SET_ASIDE if each.set_aside else State.REVIEW
        each.correction.reason = each.set_aside
    bulk.insert([each.correction for each in sightings])


def outcome_of(correction: Correction, outcome: str) -> Outcome:
    issue = correction.issue
    wont_fix = issue is not None and issue.why_closed == Issue.ClosedReason.WONT_FIX
    return Outcome(
        quote=correction.quote,
        score=round(correction.score, 4),
        outcome=outcome,
        kind=correction.kind,
        reason="rejected" if wont_fix else correction.reason or None,
        skill=issue.skill_id if issue else correction.skill_id,
        issue=correction.issue_id,
        title=issue.title if issue else correction.title,
        correction=correction.pk,
        count=issue.count if issue else None,
        suggested_name=correction.suggested_name or None,
        likely_issue=correction.likely_issue_id,
        conflicts_with=correction.conflicts_with_id,
    )


def _leave_unfiled(correction: Correction, state: Correction.State, reason: str = "") -> Outcome:
    correction.state, correction.reason = state, reason
    correction.save()
    return outcome_of(correction, state.value)


def _share_occasion(correction: Correction) -> None:
    """Words that an agent logged during a conversation, without naming it, count once with the transcript's."""
    conversation = correction.conversation
    if correction.message_id is None or conversation is None or conversation.last_at is None:
        return
    during = (correction.said_at, conversation.last_at + LOGGING_WINDOW)
    logged = Correction.objects.filter(rule_key=correction.rule_key, owner=correction.owner, said_at__range=during)
    for twin in logged.filter(conversation=None, task="", judge="stated")[:1]:
        twin.conversation, twin.occasion = conversation, correction.occasion
        twin.save(update_fields=["conversation", "occasion"])
