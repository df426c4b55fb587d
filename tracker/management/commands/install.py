import sys
from argparse import ArgumentTypeError
from datetime import time
from typing import Any

from django.core.management.base import CommandParser
from django.db import Error as DatabaseFailure

from correctionloop.database import describe_failure
from correctionloop.home import SettingsError
from tracker.agents.install import consult_line, schedule, with_settings, without_settings
from tracker.agents.install.agent import plan_agent
from tracker.agents.install.clients import CLIENTS, Client
from tracker.agents.install.plan import Plan
from tracker.management import base
from tracker.storage.schema import ensure_ready


def time_of_day(text: str) -> time:
    try:
        hour, minute = map(int, text.split(":"))
        return time(hour, minute)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a time of day such as 07:30") from None


class Command(base.Command):
    help = "Wire hooks and skills into an agent, or schedule the nightly capture and the morning briefing."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("target", choices=[*CLIENTS, "schedule"])
        parser.add_argument("--dry-run", action="store_true", help="show the change and make none")
        parser.add_argument("--remove", action="store_true", help="undo the install")
        parser.add_argument("--include-headless", action="store_true", help="capture `claude -p` and the like too")
        parser.add_argument("--consult", action="store_true", help="add the consult line to your memory file")
        parser.add_argument("--scheduler", choices=schedule.SCHEDULERS, help="default: this platform's own")
        parser.add_argument("--capture-at", type=time_of_day, metavar="HH:MM", help="default: as before, or 02:00")
        parser.add_argument("--surface-at", type=time_of_day, metavar="HH:MM", help="default: as before, or 08:00")

    def run(self, **options: Any) -> None:
        target, remove, dry_run = options["target"], options["remove"], options["dry_run"]
        if remove:
            self.carry_out(without_settings(self.plan(options), target), dry_run)
            return
        self.carry_out(with_settings(self.plan(options), target, include_headless=options["include_headless"]), dry_run)
        if not dry_run:
            self.prepare_database()
            if target in CLIENTS and not consult_line.has_consult_line(CLIENTS[target]):
                self.offer_consult_line(CLIENTS[target])

    def plan(self, options: dict[str, Any]) -> Plan:
        if options["target"] in CLIENTS:
            return plan_agent(CLIENTS[options["target"]], remove=options["remove"], consult=options["consult"])
        scheduler = options["scheduler"] or schedule.platform_scheduler()
        if options["remove"]:
            return schedule.plan_removal(scheduler)
        return schedule.plan_schedule(scheduler, options["capture_at"], options["surface_at"])

    def carry_out(self, plan: Plan, dry_run: bool) -> None:
        for step in plan.steps:
            if dry_run:
                self.say(f"Would {step.summary}\n{step.diff}")
            else:
                step.make()
                self.say(f"Done: {step.summary}")
        if not plan.steps:
            self.say("Nothing to change.")
        for note in plan.notes:
            self.say(note)

    def prepare_database(self) -> None:
        """So that the first brief need not create it. A server may well be up again by tonight."""
        try:
            ensure_ready()
        except (SettingsError, DatabaseFailure) as error:
            cause = describe_failure(error) if isinstance(error, DatabaseFailure) else error
            self.warn(f"WARNING: nothing can be captured yet. {cause}")

    def offer_consult_line(self, client: Client) -> None:
        path = consult_line.memory_file(client).path
        self.say(f"\nOptional, for {path} or a project's CLAUDE.md or AGENTS.md:\n  {consult_line.consult_line()}")
        if not (sys.stdin and sys.stdin.isatty() and self.stdout.isatty()):
            self.say(f"`correctionloop install {client.name} --consult` adds it to the first.")
        elif _says_yes(f"Add it to {path}? [y/N] "):
            self.carry_out(Plan(consult_line.add_consult_line(client)), dry_run=False)


def _says_yes(question: str) -> bool:
    try:
        return input(question).strip().lower() in ("y", "yes")
    except EOFError:
        return False
