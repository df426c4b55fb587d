"""Files what the judge found in stored messages, replacing an earlier judge's undecided findings."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
from django.db import transaction
from django.db.models import Prefetch

from tracker import issues
from tracker.capture.cases import Catalogues
from tracker.capture.judging import own_messages
from tracker.capture.report import CaptureReport
from tracker.corrections import dedupe, evidence
from tracker.corrections.filing import file_sighting, leave_loose, loose_ends, outcome_of
from tracker.corrections.outcome import Outcome
from tracker.corrections.sightings import ENOUGH_WORDS, Sighting, sighting_of
from tracker.judges.titles import draft_finding
from tracker.judges.types import LOCAL, REVIEW_COMMENT, Case, Judge, Judgement
from tracker.lib.batches import batches, matching
from tracker.lib.text import fingerprint
from tracker.models import Correction, Issue, Message, SourceFile
from tracker.wording import rule_key, words
from tracker.wording.imperative import approves, complains

ACTOR = "capture"
# Only a short message can be a known rule word for word.
RETYPED_LIMIT = 400


@dataclass(slots=True)
class _Judged:
    message: Message
    verdict: Judgement
    sightings: list[Sighting]


def file_judged(judge: Judge, catalogues: Catalogues, report: CaptureReport, *, explain: bool) -> None:
    """Oldest first, so that the first time a rule was said opens its issue."""
    judged = own_messages().filter(step=Message.Step.JUDGED).order_by("said_at", "line", "key")
    for ids in batches(list(judged.values_list("pk", flat=True))):
        paths = Prefetch("source", SourceFile.objects.only("path"))
        messages = list(judged.filter(pk__in=ids).prefetch_related("conversation__project", paths))
        retyped = _retyped(messages)
        items = [_read_verdict(message, catalogues, message.pk in retyped) for message in messages]
        uncompared = {id(sighting) for sighting in dedupe.compare([d for item in items for d in item.sightings], judge)}
        items = [item for item in items if not any(id(sighting) in uncompared for sighting in item.sightings)]
        earlier = set(Correction.objects.filter(message__in=ids).values_list("message", flat=True))
        filed = _leave_together([item for item in items if item.message.pk not in earlier])
        for item in items:
            if (number := item.message.pk) not in filed:
                filed[number] = _file(item, number in earlier)
            _report(item, filed[number], report, explain)


@transaction.atomic
def _leave_together(items: list[_Judged]) -> dict[int, list[Outcome]]:
    """Most messages hold nothing that could reach an issue. They need no lock and no search, and share a commit."""
    loose = {id(sighting) for sighting in loose_ends([each for item in items for each in item.sightings])}
    plain = {item.message.pk: item.sightings for item in items if all(id(each) in loose for each in item.sightings)}
    unclaimed = Message.objects.filter(pk__in=plain, step=Message.Step.JUDGED)
    ours = set(unclaimed.select_for_update().values_list("pk", flat=True))
    unclaimed.update(step=Message.Step.DONE)
    left = {number: found if number in ours else [] for number, found in plain.items()}
    leave_loose([each for found in left.values() for each in found])
    return {
        number: [outcome_of(each.correction, str(each.correction.state)) for each in found]
        for number, found in left.items()
    }


def _retyped(messages: list[Message]) -> set[int]:
    """Messages that repeat a filed rule word for word, whatever the local judge made of them."""
    short = [message for message in messages if message.judge == LOCAL and len(message.text) <= RETYPED_LIMIT]
    filed = Correction.objects.filter(issue__isnull=False).values_list("rule_key", flat=True)
    if not short or not filed.exists():
        return set()
    keys = {message.pk: rule_key(message.text) for message in short if len(words(message.text)) >= ENOUGH_WORDS}
    known = set(matching(filed, "rule_key", set(keys.values())))
    return {number for number, key in keys.items() if key in known}


def _read_verdict(message: Message, catalogues: Catalogues, retyped: bool) -> _Judged:
    verdict = msgspec.convert(message.verdict, Judgement)
    if not (verdict.findings or verdict.one_off or retyped):
        return _Judged(message, verdict, [])
    case = catalogues.case_for(message)
    visible = frozenset(card.name for card in case.skills)
    findings = verdict.findings or [draft_finding(case)]
    conversation, sightings = message.conversation, []
    for index, finding in enumerate(findings):
        finding.skill = finding.skill if verdict.findings else verdict.skill
        finding.skill = finding.skill if finding.skill in visible else None
        sighting = sighting_of(
            finding,
            own_words=(finding.excerpt or finding.title) if len(findings) > 1 else message.text,
            key=fingerprint(message.key, message.judge, index),
            quote=message.text,
            context=message.context,
            said_at=message.said_at,
            owner=conversation.owner,
            message=message,
            conversation=conversation,
            project=conversation.project,
            occasion=conversation.occasion,
            judge=message.judge,
            score=verdict.score,
            reminder=_is_reminder(case, unsure=not verdict.findings or _only_asks(message)),
        )
        sighting.hearsay = message.kind == REVIEW_COMMENT
        sighting.visible, sighting.stated = visible, case.stated and not sighting.hearsay
        if not verdict.findings and not retyped:
            sighting.set_aside = "one_off"
        sightings.append(sighting)
    return _Judged(message, verdict, sightings)


def _only_asks(message: Message) -> bool:
    """Without a model, nothing tells whether `did you run it?` follows a breach."""
    return message.judge == LOCAL and message.text.rstrip().endswith(("?", "？"))


def _is_reminder(case: Case, *, unsure: bool) -> bool:
    """At the start of a conversation, or with the go-ahead for a piece of work: before anything could be broken."""
    if case.stated or case.recovery or case.interrupted or case.rejected_tool or complains(case.text):
        return False
    return unsure or not (case.prev_user or case.prev_assistant or case.prev_tools) or approves(case.text)


@transaction.atomic
def _file(item: _Judged, judged_before: bool) -> list[Outcome]:
    claimed = Message.objects.filter(pk=item.message.pk, step=Message.Step.JUDGED).update(step=Message.Step.DONE)
    if not claimed:
        return []
    issues.lock_skills(*{sighting.correction.skill_id for sighting in item.sightings if sighting.correction.skill_id})
    sightings, kept = list(item.sightings), []
    if judged_before and item.verdict.discarded and not item.verdict.findings:
        # The model's answer was unusable, which is no reason to doubt the earlier one.
        return []
    for earlier in item.message.corrections.select_related("issue") if judged_before else []:
        if outcome := _supersede(earlier, sightings):
            kept.append(outcome)
    return [*kept, *(file_sighting(sighting, actor=ACTOR) for sighting in sightings)]


def _supersede(earlier: Correction, sightings: list[Sighting]) -> Outcome | None:
    """Settle the local judge's finding against the model's. The one that it stands for leaves `sightings`."""
    issue = earlier.issue
    agreed = [sighting for sighting in sightings if issue and _agrees(sighting, issue)]
    agreed.sort(key=lambda sighting: dedupe.issue_of(sighting.same) != issue)
    if earlier.decided_at or (issue and issue.events.exclude(actor=ACTOR).exists()):
        for sighting in (agreed or sightings)[:1]:
            sightings.remove(sighting)
        _unmatch(sightings, issue)
        return None
    if issue and agreed and dedupe.issue_of(agreed[0].same) in (None, issue):
        sightings.remove(agreed[0])
        _unmatch(sightings, issue)
        _reword(earlier, issue, agreed[0].correction)
        outcome = outcome_of(earlier, "repeat" if issue.corrections.filter(pk__lt=earlier.pk).exists() else "filed")
        outcome.reason = "rejudged"
        return outcome
    evidence.take_off(earlier, actor=ACTOR, why="A language model read the message again and judged otherwise.")
    earlier.state, earlier.reason, earlier.group = Correction.State.SET_ASIDE, "rejudged", ""
    earlier.save()
    return None


def _agrees(sighting: Sighting, issue: Issue) -> bool:
    """A stated rule that the model could not place stays where it is."""
    skill = sighting.correction.skill_id
    return not sighting.set_aside and (skill == issue.skill_id or (skill is None and sighting.stated))


def _unmatch(sightings: list[Sighting], issue: Issue | None) -> None:
    """A message's other rules resemble its own earlier issue only because that one quoted them all."""
    for sighting in sightings if issue else []:
        if sighting.same == issue:
            sighting.same = None
        if sighting.likely == issue:
            sighting.likely = None


def _reword(earlier: Correction, issue: Issue, better: Correction) -> None:
    for name in ("title", "judge", "score", *evidence.COPIED):
        setattr(earlier, name, getattr(better, name))
    earlier.save()
    better.issue = issue
    wording = {name: getattr(earlier, name) for name in ("title", *evidence.COPIED) if name in issues.EDITABLE}
    issues.edit(issue, actor=ACTOR, what_to_change=evidence.what_to_change(earlier), **wording)


def _report(item: _Judged, outcomes: list[Outcome], report: CaptureReport, explain: bool) -> None:
    message, verdict = item.message, item.verdict
    report.unreadable_messages += verdict.unreadable
    report.discarded += verdict.discarded
    if explain and not outcomes and message.kind != Message.RECOVERY:
        reason = "unreadable" if verdict.unreadable else None
        outcomes = [Outcome(message.text, round(verdict.score, 4), reason=reason, skill=verdict.skill)]
    for outcome in outcomes:
        outcome.path, outcome.line = message.source.path if message.source else None, message.line
    report.findings += outcomes


def explain_captured(report: CaptureReport) -> None:
    """Add the stored verdicts of the messages, in the places read, that this run did not judge."""
    reported = {(finding.path, finding.line) for finding in report.findings}
    judged = own_messages().exclude(kind=Message.RECOVERY).filter(step=Message.Step.DONE)
    for path, line, text, verdict in judged.values_list("source__path", "line", "text", "verdict").iterator():
        if verdict and (path, line) not in reported and any(map(Path(path).is_relative_to, report.looked_in)):
            score = round(verdict["score"], 4)
            report.findings.append(
                Outcome(text, score, "none", path, line, reason="already_captured", skill=verdict["skill"])
            )
