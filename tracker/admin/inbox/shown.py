"""A card as its page shows it."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.cache import cache

from correctionloop.home import data_folder
from tracker import issues, skills
from tracker.apply.requests import name_for
from tracker.corrections import triage
from tracker.corrections.written import WrittenLine, already_written
from tracker.lib.text import clip, fingerprint, one_line
from tracker.models import Correction, Issue, Quote, Repeat
from tracker.repeats import cards
from tracker.repeats.decisions import unsaved_issue
from tracker.repeats.homes import SkillHome

# Each wording is a field of the form, and Django takes a thousand. The older ones come back on the card afterwards.
MOST_QUOTES = 900
HINT_SECONDS = 120


@dataclass(frozen=True)
class Wording:
    """Quotes in the same words, which are ticked as one."""

    quotes: list[Quote]

    @property
    def newest(self) -> Quote:
        return self.quotes[0]

    @property
    def reviewer(self) -> str:
        message = self.newest.message
        return message.context.get("review", {}).get("author", "") if message and message.kind == "review" else ""

    @property
    def lines(self) -> list[str]:
        """A failure has two, and the commands in them can be whole scripts."""
        failed, found, worked = self.newest.text.partition("\nWorked: ")
        return [clip(one_line(failed), 110), clip(one_line(found + worked), 110)] if found else [clip(failed, 300)]

    @property
    def numbers(self) -> str:
        return ",".join(str(quote.pk) for quote in self.quotes)

    @property
    def issue_id(self) -> int | None:
        return self.newest.correction.issue_id if self.newest.correction else None


@dataclass(frozen=True)
class Card:
    row: Repeat
    # With the quotes that are on issues too, so that those can be gathered on one.
    whole: bool = False
    if_closed = triage.IF_CLOSED

    @cached_property
    def quotes(self) -> list[Quote]:
        chosen = cards.quotes_of(self.row) if self.whole else cards.open_quotes(self.row)
        rows = chosen.select_related(None).select_related("message", "correction")
        return list(rows.defer("message__text", "message__context", "correction__context")[:MOST_QUOTES])

    @cached_property
    def wordings(self) -> list[Wording]:
        """The commonest first, then the clearest."""
        same: dict[tuple[str, int | None], list[Quote]] = defaultdict(list)
        for quote in self.quotes:
            words = one_line(quote.text).casefold().rstrip(".!?")
            same[words, quote.correction.issue_id if quote.correction else None].append(quote)
        return sorted(map(Wording, same.values()), key=lambda each: (-len(each.quotes), -each.newest.score))

    @property
    def numbers(self) -> str:
        return Wording(self.quotes).numbers

    @property
    def is_folded(self) -> bool:
        return len(self.wordings) > 4 and not self.whole

    @cached_property
    def example(self) -> Correction | None:
        """The clearest quote with what led to it, in the shape that tracker/parts/quote.html takes."""
        quote = max(self.quotes, key=lambda each: each.score, default=None)
        if quote is None or quote.correction or quote.message is None:
            return quote.correction if quote else None
        said: Any = quote.message
        shared = {name: getattr(said, name) for name in ("context", "conversation", "said_at")}
        return Correction(quote=said.text, message=said, project=quote.project, owner=quote.owner, **shared)

    @property
    def is_open(self) -> bool:
        """Whether there is anything left to decide."""
        return bool(self.quotes) and (self.row.state == Repeat.State.WAITING or bool(unsaved_issue(self.row)))

    @cached_property
    def holders(self) -> list[Issue]:
        numbers = {wording.issue_id for wording in self.wordings if wording.issue_id}
        return list(Issue.objects.open().filter(pk__in=numbers).order_by("pk")) if numbers else []

    @cached_property
    def filed_on(self) -> Issue | None:
        """The issue that this card became, where its new quotes most likely belong."""
        return issues.surviving(self.row.issue) if self.row.issue else None

    @cached_property
    def is_settled(self) -> bool:
        """Its issue is saved or closed, so the card can only add to the count."""
        return bool(self.filed_on) and not unsaved_issue(self.row)

    @property
    def title(self) -> str:
        return self.filed_on.title if self.filed_on else self.row.title

    @property
    def place(self) -> str:
        return self.filed_on.skill_id if self.filed_on else self.new_skill or self.home.name

    @cached_property
    def look_alike(self) -> Issue | None:
        return None if self.filed_on else self._named_most("likely_issue")

    @cached_property
    def opposite(self) -> Issue | None:
        return self._named_most("conflicts_with")

    @cached_property
    def home(self) -> skills.Home | SkillHome:
        return cards.home(self.row)

    @property
    def new_skill(self) -> str:
        return self.row.suggested_name if self.row.needs_skill and not self.filed_on else ""

    @property
    def command_name(self) -> str:
        return self.row.suggested_name or name_for(self.row.title)

    @cached_property
    def memory_files(self) -> list[tuple[str, str]]:
        """Homes that are a click away, by label."""
        project = self.row.project
        own = [("your own memory file", _lately(skills.memory_name, None))]
        return [(f"the memory file of {project}", _lately(skills.memory_name, project)), *own] if project else own

    @cached_property
    def written(self) -> list[WrittenLine]:
        is_new_rule = self.row.kind == Repeat.Kind.RULE and not self.filed_on
        return _lately(already_written, self.row.title, self.row.project) if is_new_rule else []

    def _named_most(self, name: str) -> Issue | None:
        named = Counter(getattr(quote.correction, f"{name}_id") for quote in self.quotes if quote.correction)
        number = next((number for number, _ in named.most_common() if number), None)
        issue = issues.surviving(Issue.objects.get(pk=number)) if number else None
        return None if issue and issue.why_closed == Issue.ClosedReason.WITHDRAWN else issue


def _lately(look_up: Callable[..., Any], *arguments: Any) -> Any:
    """For hints that read files. Every key reloads the page, and must not read them all again."""
    key = fingerprint(data_folder(), look_up.__name__, *(getattr(each, "pk", each) for each in arguments))
    return cache.get_or_set(key, lambda: look_up(*arguments), HINT_SECONDS)
