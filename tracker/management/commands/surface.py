from argparse import ArgumentTypeError
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser

from tracker.lib.text import counted
from tracker.management import base
from tracker.projects import find_project
from tracker.repeats import listing
from tracker.surface import Surface, surface

STATUS = "SKILL-TRACKER:"
REPEATS_SHOWN = 5


def threshold(text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise ArgumentTypeError(f"the threshold must be a whole number, not {text!r}")
    return int(text)


class Command(base.Command):
    help = "Name the skills that are worth a rewrite. Changes nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("threshold", nargs="?", type=threshold, help="open issues that make a backlog (default 3)")
        parser.add_argument("--project", help="only this project: its folder, remote or name")
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--json", action="store_true", help="print one JSON object")
        output.add_argument("--markdown", action="store_true", help="print a briefing with links")
        parser.add_argument("--send", action="store_true", help="send the briefing by e-mail or webhook, as configured")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            super().handle(*args, **options)
        except base.Failure as failure:
            # Scripts read the status line; without one, a dead database would look like a quiet morning.
            if failure.returncode == 2 and not options["json"]:
                self.say(f"{STATUS} not configured or not reachable, so the backlog is unknown. {failure}")
            raise

    def run(self, **options: Any) -> None:
        from tracker.agents import briefing

        report = surface(options["threshold"], find_project(options["project"]) if options["project"] else None)
        if options["json"]:
            self.emit_json(report.as_json())
            for warning in report.warnings:
                self.warn(f"warning: {warning}")
        else:
            self.say(briefing.markdown(report) if options["markdown"] else "\n".join(_lines(report)))
        if options["send"]:
            self.warn(f"Sent to {', '.join(briefing.send(report))}.")


def _lines(report: Surface) -> Iterator[str]:
    """With no candidate the status line comes last, because scripts look for its ending there."""
    if report.candidates:
        yield f"{STATUS} {counted(len(report.candidates), 'skill')} worth a rewrite (threshold {report.threshold})"
        yield from (f"  {each.skill:<28} {each.open_issues} open" for each in report.candidates)
        for reason in dict.fromkeys(reason for each in report.candidates for reason in each.reasons):
            names = [each.skill for each in report.candidates if reason in each.reasons]
            if reason != "backlog":
                yield f"{reason.capitalize()}: {', '.join(names)}"
    waiting = {"for review": report.review, "for a new skill": report.needs_skill, "for proof": report.awaiting_proof}
    if any(waiting.values()):
        yield "Waiting: " + ", ".join(f"{count:,} {what}" for what, count in waiting.items() if count)
    if report.repeats:
        yield "What keeps coming up (`correctionloop repeats` lists it all):"
        yield from (f"-{listing.line(card)}" for card in report.repeats[:REPEATS_SHOWN])
    yield from (f"WARNING: {warning}" for warning in report.warnings)
    if not report.candidates:
        undecided = any(card.state == card.State.WAITING for card in report.repeats)
        ending = "(repeats wait in the inbox)" if undecided else "(nothing to work)"
        yield f"{STATUS} no skill has {report.threshold} or more open issues {ending}"
