import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.base import CommandParser
from django.db import connection

from tracker import language_model
from tracker.capture import judging
from tracker.capture.run import CaptureOptions, capture
from tracker.lib.text import clip, counted, one_line
from tracker.management.commands import serve
from tracker.management.findings import report_lines
from tracker.management.progress import progress_bar
from tracker.repeats import cards
from tracker.serving.background import start_capture
from tracker.serving.server import Server

REPEATS_SHOWN = 10
# A capture that takes longer gets the page opened beside it: at the first cards, or else after the longer wait.
SHORT_CAPTURE, LONGEST_WAIT = 5, 20


class Command(serve.Command):
    help = "Capture your transcripts, then open what you keep having to say. This is what `correctionloop` alone does."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-questions", action="store_true", help="do not offer a language model")

    def before_serving(self, server: Server, options: dict[str, Any]) -> None:
        # A language model can take minutes, so its share of the work goes on behind the open page.
        local = language_model.current_spec() == language_model.NONE
        with _opening_early(server), progress_bar() as progress:
            report = capture(CaptureOptions(judge=local), progress)
        for problem in (*report.warnings, *report.failures):
            self.warn(f"warning: {problem}")
        self.say("\n".join([*report_lines(report), *_top_repeats()]))
        if sys.stdin.isatty() and not options["no_questions"] and not language_model.has_chosen():
            self._offer_model()
        if (spec := language_model.current_spec()) != language_model.NONE:
            self.say(f"{spec} judges in the background; results appear as they come.")
            start_capture()

    def _offer_model(self) -> None:
        offers, messages = language_model.offers(), judging.unjudged_messages()
        if not offers or not messages:
            return
        self.say(
            f"Recommended: let {' or '.join(offer.label for offer in offers)} read them too. It finds far more, and "
            f"words the rules.\nIt would be sent your {counted(messages, 'message')}, redacted, through your own "
            f"sign-in: about {judging.estimate_tokens():,} tokens."
        )
        choices = {str(number): offer.spec for number, offer in enumerate(offers, start=1)}
        for number, offer in enumerate(offers, start=1):
            self.say(f"  {number}. Use {offer.label}")
        answer = None
        while answer not in ("", *choices):
            try:
                answer = input("Type a number, or Enter to keep everything on this machine: ").strip()
            except EOFError:
                return
        # The page may have been answered meanwhile.
        if answer or not language_model.has_chosen():
            language_model.choose_model(choices.get(answer or "", language_model.NONE))


def _top_repeats() -> Iterator[str]:
    if top := list(cards.top()[:REPEATS_SHOWN]):
        yield "\nWhat keeps coming up, by conversations:"
    for card in top:
        note = f" (issue {card.issue_id})" if card.issue_id else ""
        yield f"{card.conversations:>5}  {card.kind:<8} {clip(one_line(card.title), 100)}{note}"
    yield ""


@contextmanager
def _opening_early(server: Server) -> Iterator[None]:
    done, began = threading.Event(), time.monotonic()

    def open_when_ready() -> None:
        try:
            while not done.wait(1):
                waited = time.monotonic() - began
                if waited > LONGEST_WAIT or (waited > SHORT_CAPTURE and cards.waiting().exists()):
                    return server.open()
        finally:
            connection.close()

    opener = threading.Thread(target=open_when_ready, daemon=True)
    opener.start()
    try:
        yield
    finally:
        done.set()
        opener.join()
