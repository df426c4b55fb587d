import sys
import time
from contextlib import suppress
from subprocess import TimeoutExpired
from typing import Any

from django.core.management.base import CommandParser

from correctionloop.children import spawn
from tracker import language_model
from tracker.capture import judging
from tracker.lib.text import counted
from tracker.management.commands import serve
from tracker.repeats import cards, listing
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
        _capture_beside(server, judge=language_model.current_spec() == language_model.NONE)
        if top := cards.top()[:REPEATS_SHOWN]:
            self.say_now("\n".join(["\nWhat keeps coming up, by conversations:", *map(listing.line, top), ""]))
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


def _capture_beside(server: Server, *, judge: bool) -> None:
    """In a process of its own, or the pages would wait on it for every row that they read."""
    began = time.monotonic()
    with spawn("capture", *([] if judge else ["--no-judge"])) as capture:
        while capture.poll() is None:
            waited = time.monotonic() - began
            if waited > LONGEST_WAIT or (waited > SHORT_CAPTURE and not server.is_open and cards.waiting().exists()):
                server.open()
            with suppress(TimeoutExpired):
                capture.wait(0.5)
