import sys
from typing import Any

from django.core.management.base import CommandParser

from tracker import language_model
from tracker.capture import judging
from tracker.capture.run import CaptureOptions, capture
from tracker.lib.text import counted
from tracker.management.commands import serve
from tracker.management.findings import report_lines
from tracker.management.progress import progress_bar
from tracker.serving.background import start_capture


class Command(serve.Command):
    help = "Capture your transcripts, then open the admin. This is what `correctionloop` alone does."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-questions", action="store_true", help="do not offer a language model")

    def run(self, **options: Any) -> None:
        # A language model can take minutes, so its share of the work goes on behind the open page.
        with progress_bar() as progress:
            report = capture(CaptureOptions(judge=language_model.current_spec() == language_model.NONE), progress)
        for problem in (*report.warnings, *report.failures):
            self.warn(f"warning: {problem}")
        self.say("\n".join(report_lines(report)))
        if sys.stdin.isatty() and not options["no_questions"] and not language_model.has_chosen():
            self._offer_model()
        if (spec := language_model.current_spec()) != language_model.NONE:
            self.say(f"{spec} judges in the background; results appear as they come.")
            start_capture()
        super().run(**options)

    def _offer_model(self) -> None:
        offers, messages = language_model.offers(), judging.unjudged_messages()
        if not offers or not messages:
            return
        self.say(
            f"\nA language model finds far more corrections than the local judge. It would be sent your "
            f"{counted(messages, 'message')}, redacted: about {judging.estimate_tokens():,} tokens."
        )
        choices = {str(number): offer for number, offer in enumerate(offers, start=1)}
        for number, offer in choices.items():
            self.say(f"  {number}. {offer.label}")
        try:
            answer = input("Type a number, or Enter to keep everything on this machine: ").strip()
        except EOFError:
            return
        language_model.choose_model(choices[answer].spec if answer in choices else language_model.NONE)
