"""What a card's quotes add up to: its kind, title, home and place in the list."""

import math
import re
from collections import Counter
from itertools import pairwise
from statistics import fmean

from tracker.judges.local.sentences import is_habit
from tracker.judges.titles import TITLE_LENGTH, points_back, stands_alone, title_from
from tracker.judges.types import LOCAL, Recovery
from tracker.lib.batches import matching
from tracker.models import Correction, Message, Quote, Repeat
from tracker.repeats import failures
from tracker.repeats.making import REPEATED
from tracker.repeats.pool import OWN_WORDS
from tracker.repeats.quoting import FAILURE
from tracker.repeats.settling import SEQUEL_TIMES
from tracker.repeats.signs import signs_of
from tracker.repeats.terms import terms_of
from tracker.wording import words
from tracker.wording.commonplaces import commonplace
from tracker.wording.imperative import complains, is_order, only_states
from tracker.wording.language import is_english

Kind = Repeat.Kind
# From this score on, what is repeated is a rule.
RULE = 0.21
# What a request and a failure are worth, on the scale of a rule's score.
REQUEST, FAILURE_WORTH = 0.09, 0.13
# Less than this is not worth a person's time.
WORTH_SHOWING = 0.11
# What was last said this long ago is worth a third as much.
FADES_IN = 365 * 86_400
# The latest quotes, of which one gives the title.
TITLED_BY = 300
_NUMBER = re.compile(r"\b\d+")


def appraise(card: Repeat, quotes: list[Quote], corrections: list[Correction]) -> bool:
    """Describe `card` by its quotes, oldest first. Returns whether repetition alone makes it worth showing."""
    card.first_at, card.last_at = quotes[0].said_at, quotes[-1].said_at
    projects = {quote.project_id for quote in quotes}
    card.project_id = projects.pop() if len(projects) == 1 else None
    worth = (_failure if quotes[0].part.startswith(FAILURE) else _said)(card, quotes, corrections)
    _propose_home(card, quotes, corrections)
    repeated = card.conversations > 1 and worth >= WORTH_SHOWING
    card.rank = Repeat.REPEATED_RANK * repeated + math.log(max(worth, 0.001)) + card.last_at.timestamp() / FADES_IN
    return repeated


def _failure(card: Repeat, quotes: list[Quote], corrections: list[Correction]) -> float:
    numbers = [quote.message_id for quote in quotes[-50:] if quote.message_id]
    contexts = matching(Message.objects.order_by("said_at").values_list("context", flat=True), "pk", numbers)
    lesson = failures.lesson([Recovery(**each["recovery"]) for each in contexts if "recovery" in each])
    worded = _worded(corrections)
    card.kind, card.score = Kind.FAILURE, max(quote.score for quote in quotes)
    if lesson and card.conversations > 1 and not worded:
        card.title = failures.title_of(*lesson)
    else:
        card.title = worded or (corrections[0].title if corrections else "")
    if card.conversations == 1:
        return card.score / 2
    return FAILURE_WORTH * (0.3 + _growth(card.conversations)) if lesson or worded else card.score / 10


def _said(card: Repeat, quotes: list[Quote], corrections: list[Correction]) -> float:
    worded = _worded(corrections)
    if card.conversations == 1:
        best = max(corrections, key=lambda correction: correction.score, default=None)
        card.kind, card.score = Kind.RULE, best.score if best else 0.0
        card.title = best.title if best else title_from(quotes[0].words)
        return card.score
    signs = signs_of(quotes)
    sure = {each.occasion for each in corrections if each.judge not in (LOCAL, REPEATED) or each.decided_at}
    card.score = signs.rule + (1 - signs.rule) * len(sure) / (card.conversations + 1)
    card.kind = Kind.RULE if card.score >= RULE or sure else Kind.REQUEST
    card.title = worded or _clearest(quotes[-TITLED_BY:], card.kind)
    # A subject is talked about for a day or two. A rule comes back.
    days = len({quote.said_at.date() for quote in quotes})
    times = _growth((card.conversations + min(days, card.conversations)) / 2)
    if sure:
        return card.score * times * max(signs.cohesion, 0.8)
    substance = (1 - signs.talk) * signs.orders * signs.cohesion**1.7 * (signs.canned < 0.9)
    if signs.talk > 0.5 and not _has_substance(card.title):
        return 0.0
    if card.kind == Kind.REQUEST:
        return REQUEST * times * substance * (card.conversations >= 3 and _has_substance(card.title))
    # A few clear times outweigh many mild ones, and two quotes must be much alike to be believed.
    return 1.9 * card.score**1.6 * times * substance * (signs.cohesion if card.conversations == 2 else 1)


def _has_substance(request: str) -> bool:
    """Enough for a command. In other languages, more of a sentence's terms are mere politeness."""
    return len(terms_of(request)) > (1 if is_english(request) else 2)


def _growth(times: float) -> float:
    return 1 + 1.2 * math.log2(max(times - 1, 0.7))


def _worded(corrections: list[Correction]) -> str:
    """The title that a person or a model gave it, if any did."""
    worded = [each for each in corrections if each.decided_at or each.judge not in OWN_WORDS or each.judge == "stated"]
    times = Counter(each.pattern_key or each.title for each in worded)
    usual = Counter(term for each in worded for term in terms_of(each.title))

    def standing(each: Correction) -> tuple[bool, int, float, float]:
        typical = fmean([usual[term] for term in terms_of(each.title)] or [0])
        return bool(each.decided_at), times[each.pattern_key or each.title], typical, each.score

    best = max(worded, key=standing, default=None)
    return best.title if best else ""


def _clearest(quotes: list[Quote], kind: str) -> str:
    """The wording that says what most of the others say, and little besides."""
    distinct = {quote.words: quote for quote in sorted(quotes, key=lambda each: each.score)}
    usual = Counter(term for quote in quotes for term in terms_of(quote.words))
    retyped = Counter(terms_of(quote.words) for quote in quotes)
    numbers = Counter(number for quote in quotes for number in set(_NUMBER.findall(quote.words)))
    top = max(usual.values(), default=1)

    def clearness(quote: Quote) -> float:
        terms, title = terms_of(quote.words), title_from(quote.words)
        shares = [usual[term] / top for term in terms]
        central = sum(shares) / (sum(sorted(usual.values())[-4:]) / top) if terms else 0.0
        return (
            min(central, 1.0)
            + 0.5 * fmean(shares or [0.0])
            + quote.score * (kind == Kind.RULE)
            + 0.8 * retyped[terms] / len(quotes)
            - 0.2 * (points_back(title) and not commonplace(title))
            - 0.6 * (complains(title) or only_states(title))
            + 0.4 * (is_order(quote.words) and not title.endswith("?"))
            + 0.4 * stands_alone(title)
            - 0.3 * (len(words(title)) < 3)
            - 0.5 * any(numbers[number] * 2 <= len(quotes) for number in _NUMBER.findall(title))
            - len(title) / 400
        )

    best = max(distinct.values(), key=clearness)
    if both := _said_together(title_from(best.words), quotes):
        return both
    if sum(quote.text == best.text for quote in distinct.values()) > 1:
        return title_from(best.text)
    return best.correction.title if best.correction and not best.part else title_from(best.words)


def _said_together(title: str, quotes: list[Quote]) -> str:
    """Both sentences of a rule that is often said in two."""
    pairs = Counter(
        (title_from(one.words), title_from(other.words))
        for one, other in pairwise(quotes)
        if one.message_id == other.message_id and one.text != other.text
    )
    usual = (pair for pair, times in pairs.most_common() if title in pair and times >= SEQUEL_TIMES)
    both = ". ".join(next(usual, ())).replace("?.", "?")
    return both if len(both) <= TITLE_LENGTH else ""


def _propose_home(card: Repeat, quotes: list[Quote], corrections: list[Correction]) -> None:
    """A skill only if most of what was said went there. A rule that is spread wider belongs in a memory file."""
    routed = [each for each in corrections if each.judge != REPEATED or each.decided_at or each.issue]
    skills = Counter(filter(None, (each.issue.skill_id if each.issue else each.skill_id for each in routed)))
    skill, times = skills.most_common(1)[0] if skills else (None, 0)
    spread = len({each.issue.skill_id for each in routed if each.issue}) > 1
    card.skill_id = skill if not spread and times * 3 >= len(routed) * 2 and times * 3 >= card.conversations else None
    general = sum(each.reason == "general" for each in routed)
    any_work = general * 2 > len(routed) or (card.kind == Kind.RULE and card.conversations > 1 and is_habit(card.title))
    card.habit = card.skill_id is None and (any_work or len({quote.project_id for quote in quotes}) > 1)
    # The local judge guesses a name from any word of the message, which is no reason to make a skill.
    names = Counter(each.suggested_name for each in routed if each.suggested_name and each.judge != LOCAL)
    card.suggested_name = names.most_common(1)[0][0] if names else ""
    homeless = any(each.state == Correction.State.NEEDS_SKILL for each in routed)
    card.needs_skill = card.kind == Kind.REQUEST or homeless
