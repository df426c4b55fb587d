from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from tracker.lib.text import clip, one_line
from tracker.management import base
from tracker.models import Repeat
from tracker.projects import find_project
from tracker.repeats import cards, listing
from tracker.surface import capture_warning
from tracker.wording import rule_key

SHOWN, QUOTES_SHOWN = 15, 2


class Command(base.Command):
    help = "List what you keep having to say, the most useful first. Changes nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", help="only this project: its folder, remote or name")
        parser.add_argument("--all", action="store_true", help=f"print more than the first {SHOWN}")
        parser.add_argument("--json", action="store_true", help="print one JSON object, with all of them")

    def run(self, **options: Any) -> None:
        project = find_project(options["project"]) if options["project"] else None
        cards.adopt()
        found = list(cards.top(project))
        if options["json"]:
            self.emit_json({"repeats": listing.as_json(found)})
        else:
            self.say("\n".join(_lines(found, len(found) if options["all"] else SHOWN)))
        if warning := capture_warning():
            self.warn(f"warning: {warning}")


def _lines(found: list[Repeat], most: int) -> Iterator[str]:
    if not found:
        yield "Nothing has come up in more than one conversation."
        return
    wordings = listing.wordings_of(found[:most])
    for card in found[:most]:
        yield listing.line(card)
        first, last = (f"{timezone.localdate(moment)}" for moment in (card.first_at, card.last_at))
        yield f"{'':13}{first} to {last}" if first != last else f"{'':13}{last}"
        others = [text for text in wordings[card.pk] if rule_key(text) != rule_key(card.title)]
        if card.kind != Repeat.Kind.FAILURE:
            yield from (f'{"":13}"{clip(one_line(text), 100)}"' for text in others[:QUOTES_SHOWN])
    if len(found) > most:
        yield f"And {len(found) - most:,} more: add --all."
    yield "Decide on them in the inbox: `correctionloop serve`."
