import re
import sys
from argparse import ArgumentParser
from functools import partial
from typing import Any, NoReturn

from django.core.management.base import CommandParser
from django.db import Error as DatabaseFailure
from django.utils import timezone

from tracker import issues
from tracker.agents import tracker_script
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import one_line, storable
from tracker.lib.typed import typed_day
from tracker.management.action import Action, ActionCommand
from tracker.management.base import Failure
from tracker.models import Issue, Skill
from tracker.skills import find_skill, plan_skill

# tracker.py gave this code for whatever its database refused, and scripts test for it.
REFUSED_BY_DATABASE = 3
REPEATS = {
    "repeat": "This skill has that issue already; it has now been heard {count} times.",
    "reopened": "That issue had been dealt with; it is open again.",
    "set_aside": "That issue is closed as won't fix. The repeat is counted, and it stays closed.",
}


class Ping(Action):
    """Check the connection, and count skills and issues."""

    def run(self) -> None:
        self.command.say(f"ok, {Skill.objects.filter(merged_into=None).count()} skills, {Issue.objects.count()} issues")


class Skills(Action):
    """List name, open issues and stage."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="with what each skill does")
        parser.add_argument("--min", type=int, default=0, metavar="N", help="only those with N or more open issues")

    def run(self) -> None:
        rows = tracker_script.skills_by_backlog(self.options.min)
        if rows or self.options.json:
            self.report(rows, (f"{one_line(row['skill_name'])}\t{row['open_issues']}\t{row['stage']}" for row in rows))


class HighestOpen(Action):
    """The skill with most open issues."""

    def run(self) -> None:
        if not (rows := tracker_script.skills_by_backlog(1)):
            self.command.say("no skill has any open issues")
            self.command.exit(1)
        self.command.say(f"{one_line(rows[0]['skill_name'])}\t{rows[0]['open_issues']}")


class _OnSkill(Action):
    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("skill")

    @property
    def skill(self) -> Skill | None:
        return find_skill(self.options.skill)


class SkillExists(_OnSkill):
    """Exit 0 if it does, 1 if not."""

    def run(self) -> None:
        if self.skill is None:
            self.command.say("absent")
            self.command.exit(1)
        self.command.say("exists")


class Issues(_OnSkill):
    """A skill's issues as JSON."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        _OnSkill.add_arguments(parser)
        parser.add_argument("--status", default="open", help="open (default), closed or all")

    def run(self) -> None:
        skill = self.skill
        self.command.emit_json(tracker_script.issues_of(skill, storable(self.options.status)) if skill else [])


class FileIssue(_OnSkill):
    """File an issue, or count a repeat of one."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        _OnSkill.add_arguments(parser)
        parser.add_argument("--title", required=True)
        parser.add_argument("--what", required=True, help="what to change")
        parser.add_argument("--date", metavar="YYYY-MM-DD", help="default: today")

    def run(self) -> None:
        options = self.options
        try:
            on = typed_day(options.date, timezone.get_current_timezone()) if options.date else None
        except BadInput as error:
            raise Failure(error, returncode=REFUSED_BY_DATABASE) from None
        if (skill := self.skill) is None:
            message = f"no skill named {options.skill}; add it with `tracker add-skill`"
            raise Failure(message, returncode=REFUSED_BY_DATABASE)
        issue, outcome = tracker_script.file_issue(
            skill, title=options.title, what=options.what, on=on, actor=self.command.actor
        )
        self.command.say(f"filed issue id={issue.pk} against {issue.skill_id}")
        if outcome in REPEATS:
            self.command.warn(REPEATS[outcome].format(count=issue.count))


class CloseIssue(Action):
    """Close an issue on a stated proof."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("id")
        parser.add_argument("--proof", default="", metavar="TEXT", help="default: the skill's lines that changed")

    def run(self) -> None:
        if not re.fullmatch(r"#?-?[0-9]{1,30}", number := self.options.id.strip()):
            raise Failure(f"an issue id is a number, not {number!r}", returncode=REFUSED_BY_DATABASE)
        try:
            issue = issues.find_issue(number)
        except Refusal:
            self.command.warn(f"no issue with id={number}")
            self.command.exit(1)
        proven = tracker_script.close_issue(issue, proof=self.options.proof, actor=self.command.actor)
        self.command.say(f"closed issue id={issue.pk}")
        if not proven:
            self.command.warn(
                f"WARNING: closed as unproven: the file of {issue.skill_id} is not known and there is no --proof."
            )


class Recount(_OnSkill):
    """Set a skill's cached count and date."""

    def run(self) -> None:
        if (skill := self.skill) is None:
            self.command.warn(f"no skill named {self.options.skill}")
            self.command.exit(1)
        self.command.say(f"{skill.pk} open_issues={issues.recount(skill.pk)}, last_updated=today")


class AddSkill(_OnSkill):
    """Add a planned skill."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        _OnSkill.add_arguments(parser)
        parser.add_argument("--what", default="", help="what it does, for routing")

    def run(self) -> None:
        if skill := self.skill:
            self.command.say(f"skill {skill.pk} exists")
        else:
            self.command.say(f"added skill {plan_skill(self.options.skill, self.options.what).pk}")


def _bad_arguments(parser: CommandParser, message: str) -> NoReturn:
    """Unlike argparse's messages, tracker.py's begin with `ERROR:`."""
    if not parser.called_from_command_line:
        raise Failure(message, returncode=2)
    print(f"ERROR: {message}\n{parser.format_usage()}", end="", file=sys.stderr)
    sys.exit(2)


class Command(ActionCommand):
    help = "The subcommands of tracker.py, with its output and exit codes."
    actions = {
        "ping": Ping,
        "skills": Skills,
        "skill-exists": SkillExists,
        "highest-open": HighestOpen,
        "issues": Issues,
        "file-issue": FileIssue,
        "close-issue": CloseIssue,
        "recount": Recount,
        "add-skill": AddSkill,
    }

    def add_arguments(self, parser: CommandParser) -> None:
        parser.error = partial(_bad_arguments, parser)  # type: ignore[method-assign]
        super().add_arguments(parser)

    def add_action(self, parser: CommandParser, action: type[Action]) -> None:
        """No --json of ours: the output is the script's."""
        parser.error = partial(_bad_arguments, parser)  # type: ignore[method-assign]
        action.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            super().handle(*args, **options)
        except Failure as failure:
            if isinstance(failure.__cause__, DatabaseFailure):
                failure.returncode = REFUSED_BY_DATABASE
            raise
