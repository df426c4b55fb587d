"""Gives each rule a predicate, and runs them all over the history in one pass."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from django.db.models import Min

from tracker import predicates, watches
from tracker.lib.batches import batches, matching
from tracker.lib.git import ask_git
from tracker.llm import Model
from tracker.models import Conversation, Mark, RulePredicate, Skill, SkillUse
from tracker.predicates.plain import from_words
from tracker.rules.card.details import Needs
from tracker.rules.card.types import Card, CardRule
from tracker.storage.sqlite import is_read_only
from tracker.watches import marking, scope
from tracker.watches.drafting.exceptions import with_own_exceptions
from tracker.watches.log import logs_of

# A card is run over so many of the latest conversations.
HISTORY = 500
_SAVED_AT_ONCE = 200
_BLAMED = re.compile(r"^(\w{40,}) \d+ (\d+).*\n(?:.*\n)*?committer-time (\d+)$", re.MULTILINE)


def give_predicates(cards: Sequence[Card], model: Model | None) -> None:
    """The plain forms first, else what a model drafted. Raises ModelError, having kept what was answered."""
    waiting = []
    for card in cards:
        for rule in card.rules:
            if plain := from_words(rule.statement) if _stands_alone(rule) else None:
                rule.predicate, rule.origin = plain.data, "plain"
            else:
                waiting.append(rule)
    drafted = dict(
        matching(RulePredicate.objects.values_list("key", "predicate"), "key", {rule.key for rule in waiting})
    )
    try:
        new = {rule.key: _with_setting(rule) for rule in waiting if rule.key not in drafted}
        for keys in batches(new if model else (), _SAVED_AT_ONCE):
            assert model
            drafted |= dict(zip(keys, watches.draft_many([new[key] for key in keys], model), strict=True))
            for key in () if is_read_only() else keys:
                RulePredicate.objects.update_or_create(key=key, defaults={"predicate": drafted[key]})
    finally:
        for rule in waiting:
            rule.predicate, rule.origin = drafted.get(rule.key), "model" if rule.key in drafted else ""


def allow_exceptions(card: Card) -> None:
    """What one of the person's own commands tells the agent to do is no breach."""
    excepted: dict[str, dict[str, Any]] = {}
    for rule in card.rules:
        if rule.predicate and '"skill"' not in (name := json.dumps(rule.predicate)):
            excepted[name] = excepted.get(name) or with_own_exceptions(rule.predicate, card.skill)
            rule.predicate = excepted[name]


def follow_issues(card: Card) -> None:
    """A rule is measured as a person accepted on its issue, so that the two do not count different breaches."""
    for rule in card.rules:
        watch = watches.watch_of(rule.issue) if rule.issue else None
        if watch and watch.is_accepted and not predicates.parse(watch.predicate, checked=True).judge:
            rule.predicate, rule.origin = watch.predicate, watch.origin


def _stands_alone(rule: CardRule) -> bool:
    """Under "If the build fails:", an item is no rule for every case."""
    return not re.match(r"(?i)(?:if|when|unless|for|on|in)\b", rule.passage.lead)


def _with_setting(rule: CardRule) -> str:
    setting = " > ".join(filter(None, [*rule.passage.section[-2:], rule.passage.lead[-100:]]))
    return f"[{setting}] {rule.statement}" if setting else rule.statement


def run_over_history(cards: Sequence[Card], *, with_details: bool) -> None:
    runs = [_Run(card, with_details) for card in cards]
    wanted = {key: each for run in runs if run.gauges or run.needs for key, each in run.conversations.items()}
    texts = any(run.needs or any("text" in gauge.predicate.keys for gauge in run.gauges.values()) for run in runs)
    for log in logs_of([wanted[key] for key in sorted(wanted)], texts=texts):
        for run in runs:
            if log.conversation.pk in run.conversations:
                for name, gauge in run.gauges.items():
                    run.marks[name].extend(filter(None, [gauge.mark(log)]))
                if run.needs:
                    run.needs.count(log)
    for run in runs:
        run.finish()


class _Run:
    """One card's predicates, and the conversations that they apply to."""

    def __init__(self, card: Card, with_details: bool) -> None:
        self.card, within = card, scope.for_skill(card.skill)
        conversations = within.conversations()
        self.loaded_at: dict[int, datetime] | None = None
        if card.skill.kind not in scope.ALWAYS_LOADED:
            uses = SkillUse.objects.filter(skill=card.skill).order_by()
            self.loaded_at = dict(uses.values_list("conversation").annotate(Min("used_at")))
            # The agent should have picked up a project's skill by itself, so where it did not is worth a look too.
            if card.skill.kind != Skill.Kind.SKILL or not card.skill.project_id:
                conversations = conversations.filter(pk__in=uses.values("conversation"))
        latest = conversations.order_by("-started_at", "-pk")[:HISTORY]
        self.conversations: dict[int, Conversation] = {each.pk: each for each in latest}
        self.gauges = {
            json.dumps(rule.predicate): marking.Gauge(
                predicates.parse(rule.predicate, checked=True), within, loaded_at=self.loaded_at or {}
            )
            for rule in card.rules
            if rule.predicate
        }
        self.marks: dict[str, list[Mark]] = defaultdict(list)
        self.needs = Needs(card) if with_details and card.when == "start" else None

    def finish(self) -> None:
        card = self.card
        counted = self.conversations.keys() & (self.conversations if self.loaded_at is None else self.loaded_at)
        card.conversations = len(counted)
        is_broken = any(mark.outcome == Mark.Outcome.BROKEN for marks in self.marks.values() for mark in marks)
        written = dict(_blame(card)) if is_broken else {}
        for rule in card.rules:
            marks = self.marks[json.dumps(rule.predicate)]
            rule.conversations, rule.written_at = card.conversations, written.get(rule.passage.line)
            rule.tally = watches.Tally(mark for mark in marks if mark.conversation_id in counted)
            rule.broken_unloaded = sum(
                mark.outcome == Mark.Outcome.BROKEN and mark.conversation_id not in counted and not rule.predates(mark)
                for mark in marks
            )
        card.details = self.needs.rare() if self.needs else []


def _blame(card: Card) -> Iterator[tuple[int, datetime]]:
    """When each committed line was written. Moved lines keep their time."""
    path = card.path.resolve() if card.path else None
    blamed = (
        ask_git(path.parent, "blame", "--line-porcelain", "--no-textconv", "-w", "-M", "--", path.name) if path else ""
    )
    for commit, line, seconds in _BLAMED.findall(blamed):
        if commit.strip("0"):
            yield int(line), datetime.fromtimestamp(int(seconds), UTC)
