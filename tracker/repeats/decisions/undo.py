"""Notes what a decision changes, so that one Undo can take all of it back."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Max, Model, QuerySet
from django.utils import timezone

from tracker import issues, skills
from tracker.corrections import triage
from tracker.lib.batches import matching
from tracker.lib.errors import Refusal
from tracker.models import Correction, Decision, Event, Issue, Proposal, Quote, Repeat, Skill
from tracker.repeats import cards

KEPT_FOR = timedelta(days=30)
# Worked out from the evidence, so counted afresh and not put back.
DERIVED = {"count", "last_heard_at", "group", "rank"}
# What filing alone logs. An issue with any other history has been worked on.
FILING = ("filed", "repeat", "conflict", "evidence_removed", "taken_back")
GIVEN_GO = (Proposal.State.APPROVED, Proposal.State.IN_REVIEW, Proposal.State.SAVING)
# By row and by field: the value before, and the value after.
Changes = dict[str, dict[str, list[Any]]]


@dataclass
class Trail:
    corrections: Changes = field(default_factory=dict)
    issues: Changes = field(default_factory=dict)
    events: list[int] = field(default_factory=list)
    new_issues: list[int] = field(default_factory=list)
    new_skills: list[str] = field(default_factory=list)
    ticked: list[int] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)


@contextmanager
def recorded(
    action: str, corrections: Sequence[Correction], *, actor: str, onto: Issue | None = None
) -> Iterator[Decision]:
    """A transaction that decides on these corrections. `onto` is an issue that it may change besides theirs."""
    with transaction.atomic():
        Decision.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
        near, holders = _within_reach(corrections, onto)
        corrections_before, issues_before = _values(Correction, near), _values(Issue, holders)
        last_issue, last_event = _last(Issue), _last(Event)
        planned = Skill.objects.filter(stage=Skill.Stage.PLANNED)
        planned_before = set(planned.values_list("pk", flat=True))
        decision = Decision(actor=actor[:200], action=action)
        yield decision

        corrections_after = _values(Correction, near)
        now_on = {row["issue_id"] for row in corrections_after.values()} - {None}
        new = {number for number in now_on if number > last_issue}
        homes = set(matching(planned.values_list("pk", flat=True), "issues", now_on))
        logged = Event.objects.filter(pk__gt=last_event, actor=decision.actor).values_list("pk", flat=True)
        trail = Trail(**decision.trail)
        trail.corrections = _changes(corrections_before, corrections_after)
        trail.issues = _changes(issues_before, _values(Issue, holders))
        trail.events = list(matching(logged, "issue", holders | now_on))
        trail.new_issues, trail.new_skills = sorted(new), sorted(homes - planned_before)
        cards.refresh_for(matching(Correction.objects.all(), "pk", map(int, trail.corrections)))
        decision.repeat = decision.repeat or _card_of(corrections)
        decision.trail = asdict(trail)
        decision.save()


def latest(actor: str) -> QuerySet[Decision]:
    return Decision.objects.filter(actor=actor[:200]).order_by("-pk")


@transaction.atomic
def take_back(decision: Decision, *, actor: str) -> None:
    """Refuses where that would overwrite later work."""
    if not Decision.objects.filter(pk=decision.pk).delete()[0]:
        raise Refusal("That decision was taken back already.")
    trail = Trail(**decision.trail)
    opened = list(Issue.objects.filter(pk__in=trail.new_issues))
    for issue in opened:
        has_go = issue.saved_at or issue.proposal_items.filter(proposal__state__in=GIVEN_GO).exists()
        if has_go or not issue.is_open or triage.is_enforced(issue):
            raise Refusal(f"Issue {issue.pk} has been acted on since. Take that back first, on its page.")
    corrections, changed = _as_left(Correction, trail.corrections), _as_left(Issue, trail.issues)
    touched = {correction.issue_id for correction in corrections} | {issue.pk for issue in changed}
    for correction in corrections:
        Correction.objects.filter(pk=correction.pk).update(**_before(correction, trail.corrections))
    for issue in matching(Issue.objects.exclude(pk__in=trail.new_issues), "pk", touched - {None}):
        issues.put_back(issue, _before(issue, trail.issues), events=trail.events, actor=actor)
    for issue in opened:
        corrections += _remove(issue, trail, actor)
    for skill in Skill.objects.filter(pk__in=trail.new_skills):
        # It stays if something else has been filed on it since.
        with suppress(Refusal):
            skills.remove_planned(skill)
    if card := decision.repeat and cards.surviving(decision.repeat):
        cards.put_back(card, matching(Quote.objects.all(), "pk", trail.left_out))
        cards.drop_made(matching(Quote.objects.all(), "pk", trail.ticked))
        cards.undecide(card)
    cards.refresh_for(matching(Correction.objects.all(), "pk", [correction.pk for correction in corrections]))


def _remove(issue: Issue, trail: Trail, actor: str) -> list[Correction]:
    """Returns what was counted on it since, which waits again too."""
    later = list(issue.corrections.all())
    worked_on = issue.events.exclude(pk__in=trail.events).exclude(action__in=FILING).exists()
    for correction in later:
        triage.restore(correction, actor=actor)
    issue.refresh_from_db()
    if issue.is_open:
        issues.withdraw(issue, actor=actor, why="The decision that filed it was undone.")
    if not (worked_on or issue.proposal_items.exists() or issue.merged_issues.exists()):
        issue.delete()
    return later


def _within_reach(corrections: Sequence[Correction], onto: Issue | None) -> tuple[set[int], set[int]]:
    """The corrections and issues that a decision can change: those of the same words, and what a merge moves."""
    rows = Correction.objects.values_list("pk", "issue")
    found = {(each.pk, each.issue_id) for each in corrections}
    held = {each.issue_id for each in corrections} - {None}
    found |= set(matching(rows, "issue", held))
    for name in ("rule_key", "pattern_key"):
        found |= set(matching(rows, name, {getattr(each, name) for each in corrections} - {""}))
    holders = {issue for _, issue in found} | {each.conflicts_with_id for each in corrections} | {onto and onto.pk}
    return {number for number, _ in found}, {number for number in holders if number}


def _values(model: type[Model], numbers: Iterable[int]) -> dict[int, dict[str, Any]]:
    return {row["id"]: row for row in matching(model._default_manager.values(), "pk", numbers)}


def _changes(before: dict[int, dict[str, Any]], after: dict[int, dict[str, Any]]) -> Changes:
    by_row = {
        str(number): {
            name: [_plain(old), _plain(after[number][name])]
            for name, old in row.items()
            if name not in DERIVED and old != after[number][name]
        }
        for number, row in before.items()
    }
    return {number: fields for number, fields in by_row.items() if fields}


def _as_left(model: type[Model], changes: Changes) -> list[Any]:
    rows = list(matching(model._default_manager.select_for_update(), "pk", map(int, changes)))
    for row in rows:
        if any(_plain(getattr(row, name)) != after for name, (_, after) in changes[str(row.pk)].items()):
            what = f"Issue {row.pk}" if model is Issue else "One of its quotes"
            raise Refusal(f"{what} has changed since, so this decision can no longer be taken back as a whole.")
    return rows


def _before(row: Model, changes: Changes) -> dict[str, Any]:
    fields = {each.attname: each for each in row._meta.fields}
    return {name: fields[name].to_python(old) for name, (old, _) in changes.get(str(row.pk), {}).items()}


def _plain(value: Any) -> Any:
    return value.isoformat() if isinstance(value, date) else value


def _last(model: type[Model]) -> int:
    return model._default_manager.aggregate(last=Max("pk"))["last"] or 0


def _card_of(corrections: Sequence[Correction]) -> Repeat | None:
    return Repeat.objects.filter(quotes__correction=corrections[0]).first() if corrections else None
