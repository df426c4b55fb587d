"""What a person decides about an issue's predicate: to draft it, accept it, and excuse its hits."""

from typing import Any

from django.utils import timezone

from tracker import issues
from tracker.lib.batches import batches
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact, safe
from tracker.lib.text import clip, one_line
from tracker.llm import Model
from tracker.models import Conversation, Excuse, Issue, Mark, Watch
from tracker.watches import deciding, drafting, marking, odds, upkeep
from tracker.watches.drafting import Suggestion
from tracker.watches.log import log_of
from tracker.watches.matches import watch_of
from tracker.watches.reporting import record_of, unread_marks


def suggest(issue: Issue, model: Model | None = None) -> Suggestion | None:
    """The predicate to show with a GO. Stores nothing. Only a draft from the rule's words gives way to a model's."""
    watch = watch_of(issue)
    if watch and (watch.is_accepted or not model or watch.origin != Watch.Origin.PLAIN):
        return Suggestion(watch.predicate, watch.origin, watch.note)
    return drafting.suggestion_for(issue, model)


def draft(issue: Issue, *, actor: str, model: Model | None = None) -> Suggestion | None:
    """A fresh draft, stored for a person to accept. An accepted predicate stays in force until then."""
    _require_rule(issue)
    if (drafted := drafting.suggestion_for(issue, model)) is None:
        return None
    with issues.locked(issue):
        watch = watch_of(issue)
        if watch and watch.is_accepted:
            watch.redraft = None if drafted.predicate == watch.predicate else drafted.as_json()
        else:
            watch = _set(watch or Watch(issue=issue), drafted)
        watch.save()
        issues.log(issue, "predicate_drafted", actor=actor, note=drafted.sentence)
    upkeep.refresh(watch)
    return drafted


def ensure_drafted(issue: Issue, *, actor: str) -> None:
    """For a fix that had no GO at which to show a predicate. It calls no model, and accepts nothing."""
    if watch_of(issue) is None and not issue.closed_with_no_fix:
        draft(issue, actor=actor)
    if not (issue.watch.strip() or issue.watch_match):
        issues.edit(issue, actor=actor, watch=what_to_watch_for(issue.scenario, issue.expected or issue.title))


def what_to_watch_for(scenario: str, expected: str) -> str:
    """For a person who looks through recent work."""
    seen = f"command, diff or reply goes against “{clip(one_line(expected).rstrip('.'), 200)}”."
    return f"{clip(one_line(scenario).rstrip('.'), 120)}: a {seen}" if scenario.strip() else f"A {seen}"


def accept(issue: Issue, predicate: dict[str, Any], *, actor: str, origin: str = "person", note: str = "") -> Watch:
    """From now on it closes and reopens the issue. A different predicate restarts the count."""
    _require_rule(issue)
    chosen = Suggestion(marking.checked(_redacted(predicate)).data, origin, note)
    with issues.locked(issue):
        watch = watch_of(issue) or Watch(issue=issue)
        is_same = watch.predicate == chosen.predicate
        if is_same and watch.is_accepted:
            watch.redraft = None
            watch.save()
        else:
            _set(watch, chosen).accepted_by, watch.accepted_at = actor[:200], timezone.now()
            watch.save()
            Watch.objects.filter(pk=watch.pk).restart_count()
            watch.refresh_from_db()
            issues.log(issue, "predicate_accepted", actor=actor, note=chosen.sentence)
        if watch.origin == Watch.Origin.MATCH and not issue.watch_match:
            issues.edit(issue, actor=actor, watch_match=watch.predicate["broken_if"]["match"][0][:200])
    upkeep.refresh(watch)
    return watch


def waiting_draft(issue: Issue) -> Suggestion | None:
    """The draft that a person has yet to accept."""
    watch = watch_of(issue)
    if watch and watch.is_accepted:
        return Suggestion(**watch.redraft) if watch.redraft else None
    return suggest(issue)


def remove(issue: Issue, *, actor: str) -> None:
    """Nothing measures the rule from now on. Its excuses stay for the next predicate."""
    with issues.locked(issue):
        if watch_of(issue) is None:
            raise Refusal(f"Issue {issue.pk} has no predicate.")
        issue.marks.all().delete()
        Watch.objects.filter(issue=issue).delete()
        issues.edit(issue, actor=actor, watch_match="")
        issues.log(issue, "predicate_removed", actor=actor)


def excuse(issue: Issue, conversation: Conversation, *, actor: str, why: str = "") -> str:
    """The hits in this conversation were fine. Returns what that did to the issue, if anything."""
    shown = suggest(issue)
    gauge = shown and marking.gauge_for(issue, shown.predicate)
    chances = gauge.chances(log_of(conversation)) if gauge else []
    if not (hits := [chance.action for chance in chances if chance.outcome in ("broken", "stopped")]):
        raise Refusal("That conversation has no hit left to excuse.")
    with issues.locked(issue):
        ids = [action.id for action in hits]
        Excuse.objects.create(issue=issue, conversation=conversation, action_ids=ids, why=safe(why), actor=actor[:200])
        issues.log(issue, "excused", actor=actor, note=f"a hit of {timezone.localdate(conversation.started_at)}")
    return _recount(issue, conversation, actor)


def unexcuse(issue: Issue, conversation: Conversation, *, actor: str) -> str:
    with issues.locked(issue):
        if not issue.excuses.filter(conversation=conversation).delete()[0]:
            raise Refusal("Nothing in that conversation is excused.")
        issues.log(issue, "excuse_taken_back", actor=actor, note=f"of {timezone.localdate(conversation.started_at)}")
    return _recount(issue, conversation, actor)


def read_unread(issue: Issue, model: Model, most: int = odds.BASELINE) -> list[str]:
    """Have the model read what a `judge` predicate left unknown: since the fix, and the latest chances before it."""
    record = record_of(issue)
    if not (unread := [mark.pk for mark in unread_marks(record, most)] if record else []):
        return []
    warnings = [line for ids in batches(unread) for line in upkeep.read_marks(Mark.objects.filter(pk__in=ids), model)]
    return [*warnings, *filter(None, [deciding.settle(issue)])]


def _recount(issue: Issue, conversation: Conversation, actor: str) -> str:
    if watch := Watch.objects.filter(issue=issue).first():
        upkeep.refresh(watch, [conversation.pk])
    restored = "The reopening is taken back." if deciding.reconsider(issue, actor=actor) else ""
    return f"{restored} {deciding.settle(issue)}".strip()


def _set(watch: Watch, chosen: Suggestion) -> Watch:
    if watch.predicate != chosen.predicate:
        watch.basis = ""
    watch.predicate, watch.origin, watch.note = chosen.predicate, chosen.origin, safe(chosen.note)
    watch.drafted_at, watch.redraft, watch.before_reopening = timezone.now(), None, None
    return watch


def _require_rule(issue: Issue) -> None:
    if issue.closed_with_no_fix:
        raise Refusal(f"Issue {issue.pk} is closed with no fix, so it has no rule to measure.")


def _redacted(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _redacted(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_redacted(item) for item in value]
    return redact(value) if isinstance(value, str) else value
