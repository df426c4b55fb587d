"""Brings cards in line with their quotes."""

from collections import Counter
from collections.abc import Iterable

from tracker.lib.batches import matching
from tracker.models import Correction, Repeat

State = Repeat.State


def refresh(numbers: Iterable[int]) -> None:
    for card in list(matching(Repeat.objects.filter(merged_into=None), "pk", set(numbers))):
        quotes = list(card.quotes.select_related("correction").order_by("said_at", "pk"))
        if not quotes:
            card.state, card.conversations = State.QUIET, 0
            card.save()
            continue
        corrections = [quote.correction for quote in quotes if quote.correction]
        best = max(corrections, key=lambda each: each.score, default=None)
        card.title = best.title if best else quotes[0].text
        card.conversations = len({quote.occasion for quote in quotes})
        card.first_at, card.last_at = quotes[0].said_at, quotes[-1].said_at
        card.score = max(quote.score for quote in quotes)
        card.rank = card.conversations + card.score
        projects = {quote.project_id for quote in quotes}
        card.project_id = projects.pop() if len(projects) == 1 else None
        card.skill_id = best.skill_id if best else None
        card.needs_skill = any(each.state == Correction.State.NEEDS_SKILL for each in corrections)
        filed = Counter(each.issue_id for each in corrections if each.issue_id)
        card.issue_id = filed.most_common(1)[0][0] if filed else None
        if not (card.decided_at and card.state in (State.DISMISSED, State.DRAFTED)):
            if any(
                not q.correction or not (q.correction.issue_id or q.correction.reason == "rejected") for q in quotes
            ):
                card.state = State.WAITING
            else:
                card.state = State.FILED if filed else State.DISMISSED
        card.save()
        Correction.objects.filter(quotes__repeat=card).update(group=card.key)
