"""A person's decisions on a card. Each is one transaction, and leaves the one row that Undo needs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction

from tracker import issues
from tracker.corrections import triage
from tracker.lib.batches import matching
from tracker.lib.errors import Refusal
from tracker.models import Correction, Decision, Issue, Proposal, Quote, Repeat, Skill
from tracker.repeats import cards
from tracker.repeats.decisions.undo import recorded

Action, State = Decision.Action, Repeat.State


@dataclass(frozen=True)
class Choice:
    """A card as the person left it. A quote that came after they saw it is in neither list, and goes on waiting."""

    card: Repeat
    ticked: Sequence[Quote]
    unticked: Sequence[Quote]
    actor: str


def file(choice: Choice, title: str, home: Callable[[list[Correction]], Skill]) -> Issue:
    """One issue. `home` is asked inside the decision, so that Undo removes a skill that it planned."""
    into = unsaved_issue(choice.card)
    with _deciding(choice, Action.FILED, as_evidence=True, onto=into) as (decision, corrections, without):
        skill = home(corrections)
        issue = triage.file_as_one(corrections, skill, actor=choice.actor, title=title, without=without, into=into)
        _settle(choice, decision, State.FILED, issue)
    return issue


def unsaved_issue(card: Repeat) -> Issue | None:
    """The issue that the card became, while its wording and its place are still open to change."""
    issue = card.issue and issues.surviving(card.issue)
    return issue if issue and issue.is_open and not issue.saved_at else None


def count_on(choice: Choice, issue: Issue, if_closed: str = "") -> Issue:
    """The quotes are repeats of an issue that exists."""
    issue = issues.surviving(issue)
    with _deciding(choice, Action.FILED, as_evidence=True, onto=issue) as (decision, corrections, _):
        if not (unfiled := [each for each in corrections if each.issue_id is None]):
            raise Refusal("These are all on an issue already. Merge the issues instead.")
        triage.ready_to_take(issue, if_closed, actor=choice.actor)
        triage.all_same_as(unfiled, issue, actor=choice.actor)
        _settle(choice, decision, State.FILED, issue)
    issue.refresh_from_db()
    return issue


def defer(choice: Choice, title: str) -> None:
    """It is a rule, but no skill fits yet."""
    with _deciding(choice, Action.DEFERRED, as_evidence=True) as (_, corrections, _):
        for correction in corrections:
            triage.send_to_needs_skill(correction, actor=choice.actor, title=title)


def reject(choice: Choice) -> None:
    """What is on an issue stays there: on a card that was filed before, this turns away only the new quotes."""
    with _deciding(choice, Action.REJECTED, as_evidence=bool(choice.card.issue_id)) as (decision, corrections, _):
        for correction in corrections:
            if correction.issue_id is None:
                triage.reject(correction, actor=choice.actor)
        _settle(choice, decision, State.FILED if choice.card.issue else State.DISMISSED, choice.card.issue)


def draft(choice: Choice, propose: Callable[[], Proposal]) -> Proposal:
    """A request becomes a command or a skill, which waits for GO."""
    with _deciding(choice, Action.DRAFTED, as_evidence=False) as (decision, corrections, _):
        decision.proposal = proposal = propose()
        for correction in corrections:
            if correction.issue_id is None:
                triage.reject(correction, actor=choice.actor)
        _settle(choice, decision, State.DRAFTED, None)
    return proposal


@transaction.atomic
def bring_back(card: Repeat, *, actor: str) -> None:
    """For a card that was rejected, however long ago, with all that joined it since."""
    if card.state != State.DISMISSED:
        raise Refusal("Only a rejected card can be brought back.")
    for correction in Correction.objects.filter(quotes__repeat=card, reason="rejected", issue=None):
        triage.restore(correction, actor=actor)
    card.decisions.all().delete()
    cards.undecide(card)


@contextmanager
def _deciding(
    choice: Choice, action: str, *, as_evidence: bool, onto: Issue | None = None
) -> Iterator[tuple[Decision, list[Correction], list[Correction]]]:
    """Gives the corrections of the ticked quotes, made first if they are to be evidence, and those of the others."""
    if not choice.ticked:
        raise Refusal("Tick at least one quote.")
    with transaction.atomic():
        seen = (choice.card.state, choice.card.decided_at)
        choice.card.refresh_from_db(from_queryset=Repeat.objects.select_for_update())
        if seen != (choice.card.state, choice.card.decided_at):
            raise Refusal("This card was decided meanwhile.")
        corrections = cards.corrections_for(choice.ticked) if as_evidence else _corrections_of(choice.ticked)
        without = [each for each in _corrections_of(choice.unticked) if each not in corrections]
        with recorded(action, [*corrections, *without], actor=choice.actor, onto=onto) as decision:
            decision.repeat = choice.card
            decision.trail = {"ticked": _numbers(choice.ticked), "left_out": _numbers(choice.unticked)}
            cards.leave_out(choice.card, choice.unticked)
            yield decision, corrections, without


def _settle(choice: Choice, decision: Decision, state: str, issue: Issue | None) -> None:
    cards.decide(choice.card, state, actor=choice.actor, issue=issue)
    decision.issue = issue


def _corrections_of(quotes: Sequence[Quote]) -> list[Correction]:
    return list(dict.fromkeys(matching(Correction.objects.order_by("pk"), "quotes", _numbers(quotes))))


def _numbers(quotes: Sequence[Quote]) -> list[int]:
    return [quote.pk for quote in quotes]
