"""Cards for tests, and their form as a browser sends it."""

from tests.factories import make_correction
from tracker.models import Correction, Event, Issue, Proposal, Quote, Repeat, Skill
from tracker.repeats import cards
from tracker.repeats.refreshing import refresh


def card_of(*corrections):
    """One card that holds these."""
    cards.refresh_for(corrections)
    quotes = Quote.objects.filter(correction__in=corrections)
    numbers = sorted({*quotes.values_list("repeat", flat=True)})
    quotes.update(repeat=numbers[0])
    Repeat.objects.filter(pk__in=numbers[1:], quotes=None).delete()
    refresh(numbers)
    return Repeat.objects.get(pk=numbers[0])


def make_card(*quotes, kind="rule", **fields):
    said = [
        make_correction(quote=text, **{"title": text, "rule_key": text, "judge": "local"} | fields) for text in quotes
    ]
    card = card_of(*said)
    Repeat.objects.filter(pk=card.pk).update(kind=kind)
    return card


def send(post, card, verb, untick=(), **fields):
    shown = list(card.quotes.all())
    ticked = [quote.pk for quote in shown if quote not in untick]
    form = {"shown": ",".join(str(quote.pk) for quote in shown), "quotes": ticked, "title": card.title}
    return post(f"/admin/inbox/{card.pk}/{verb}/", **form | fields)


def state_of_everything():
    return {
        "corrections": list(Correction.objects.order_by("pk").values()),
        "issues": list(Issue.objects.order_by("pk").values()),
        "relapses": Event.objects.filter(action="reopened").count(),
        "skills": list(Skill.objects.order_by("pk").values_list("pk", "open_issues")),
        "drafts": Proposal.objects.count(),
        "quotes": list(Quote.objects.order_by("pk").values_list("repeat", "left_out_of")),
        "inbox": list(cards.waiting().values_list("pk", "title", "conversations", "needs_skill", "skill")),
    }
