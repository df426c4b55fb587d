"""What new quotes do on a card that was decided before: they are counted on its issue, or stay silent."""

from collections.abc import Iterator

from tracker import issues
from tracker.corrections import evidence
from tracker.corrections.filing import outcome_of
from tracker.corrections.outcome import Outcome
from tracker.judges.local.judge import CERTAIN
from tracker.judges.titles import stands_alone, title_from
from tracker.judges.types import LOCAL, REVIEW_COMMENT
from tracker.lib.batches import matching
from tracker.models import Correction, Issue, Quote, Repeat, Skill
from tracker.repeats.making import corrections_for
from tracker.repeats.pool import Pool
from tracker.repeats.refreshing import refresh, waits
from tracker.repeats.sameness import surely_alike

ACTOR = "capture"


def follow_decisions(numbers: set[int], pool: Pool, new: set[str]) -> list[Outcome]:
    """`new` holds the keys of the quotes that were just added."""
    outcomes: list[Outcome] = []
    changed = []
    for card in list(matching(Repeat.objects.select_related("issue__skill"), "pk", numbers)):
        if filed := _file_if_clear(card):
            outcomes.append(filed)
            changed.append(card.pk)
        if card.issue:
            done = list(_count(card, issues.surviving(card.issue), pool))
        elif card.decided_at and card.state in (Repeat.State.DISMISSED, Repeat.State.DRAFTED):
            done = list(_silence(card, new))
        else:
            continue
        outcomes += done
        changed += [card.pk] * bool(done)
    refresh(changed)
    return outcomes


def _file_if_clear(card: Repeat) -> Outcome | None:
    """A rule that the local judge was nearly sure of in two conversations, for one skill, needs no review."""
    if (
        card.issue_id
        or card.decided_at
        or card.skill is None
        or card.conversations < 2
        or card.kind != Repeat.Kind.RULE
    ):
        return None
    clear = card.quotes.filter(
        correction__state=Correction.State.REVIEW,
        correction__skill=card.skill,
        correction__judge=LOCAL,
        correction__score__gte=CERTAIN,
        correction__conflicts_with=None,
        correction__likely_issue=None,
    ).exclude(message__kind=REVIEW_COMMENT)
    quotes = [quote for quote in clear.order_by("-score") if stands_alone(title_from(quote.text))]
    if len({quote.occasion for quote in quotes}) < 2 or (first := quotes[0].correction) is None:
        return None
    card.issue = evidence.open_for(first, card.skill, actor=ACTOR)
    return _outcome(quotes[0], first, "filed")


def _count(card: Repeat, issue: Issue, pool: Pool) -> Iterator[Outcome]:
    quotes = list(card.quotes.select_related("correction", "message__source").order_by("said_at", "pk"))
    on_issue = [quote for quote in quotes if quote.correction and quote.correction.issue_id == issue.pk]
    filed = list({wording: None for quote in on_issue if (wording := pool.wording_of(quote.key))})
    for quote in quotes:
        wording, earlier = pool.wording_of(quote.key), quote.correction
        if not (wording and _may_count(quote, issue) and surely_alike(wording, filed, judged=earlier is not None)):
            continue
        for correction in corrections_for([quote]):
            if correction.issue_id is None:
                yield _outcome(quote, correction, evidence.add_to(correction, issue, actor=ACTOR))


def _may_count(quote: Quote, issue: Issue) -> bool:
    earlier, skill = quote.correction, issue.skill
    if quote.message is None or quote.message.kind == REVIEW_COMMENT:
        return False
    # A person's decision, and a model's comparison, are not overruled.
    if earlier and (earlier.decided_at or not waits(earlier) or earlier.judge != LOCAL or earlier.conflicts_with_id):
        return False
    if skill.project_id:
        return quote.project_id == skill.project_id
    return skill.scope_kind != Skill.ScopeKind.USER or skill.scope == quote.owner


def _silence(card: Repeat, new: set[str]) -> Iterator[Outcome]:
    for quote in card.quotes.exclude(correction=None).select_related("correction", "message__source"):
        correction = quote.correction
        if correction and quote.key in new and waits(correction):
            if correction.score >= 1:
                # Said outright to be a rule, which outweighs the earlier decision.
                Repeat.objects.filter(pk=card.pk).update(state=Repeat.State.WAITING, decided_at=None, decided_by="")
                continue
            correction.state, correction.reason = Correction.State.SET_ASIDE, "rejected"
            correction.save(update_fields=["state", "reason"])
            yield _outcome(quote, correction, "set_aside")


def _outcome(quote: Quote, correction: Correction, outcome: str) -> Outcome:
    found = outcome_of(correction, outcome)
    if message := quote.message:
        found.path, found.line = message.source.path if message.source else None, message.line
    return found
