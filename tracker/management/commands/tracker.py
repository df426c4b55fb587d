import re
import sys
from datetime import date
from functools import partial
from typing import Any, NoReturn

from django.core.management.base import CommandParser
from django.db import Error as DatabaseFailure

from tracker import issues
from tracker.agents import tracker_script
from tracker.lib.errors import Refusal
from tracker.lib.text import one_line, storable
from tracker.management import base
from tracker.models import Issue, Skill
from tracker.skills import find_skill, plan_skill

# tracker.py gave this code for whatever its database refused, and scripts test for it.
REFUSED_BY_DATABASE = 3
REPEATS = {
    "repeat": "This skill has that issue already; it has now been heard {count} times.",
    "reopened": "That issue had been dealt with; it is open again.",
    "set_aside": "That issue is closed as won't fix. The repeat is counted, and it stays closed.",
}


def _bad_arguments(parser: CommandParser, message: str) -> NoReturn:
    """Unlike argparse's messages, tracker.py's begin with `ERROR:`."""
    if not parser.called_from_command_line:
        raise base.Failure(message, returncode=2)
    print(f"ERROR: {message}\n{parser.format_usage()}", end="", file=sys.stderr)
    sys.exit(2)


class Command(base.Command):
    help = "The subcommands of tracker.py, with its output and exit codes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.error = partial(_bad_arguments, parser)  # type: ignore[method-assign]
        add = parser.add_subparsers(dest="action", required=True).add_parser

        def action(name: str, purpose: str, *positionals: str) -> CommandParser:
            subparser = add(name, help=purpose)
            subparser.error = partial(_bad_arguments, subparser)  # type: ignore[method-assign]
            for positional in positionals:
                subparser.add_argument(positional)
            return subparser

        action("ping", "check the connection, and count skills and issues")
        skills = action("skills", "list name, open issues and stage")
        skills.add_argument("--json", action="store_true", help="with what each skill does")
        skills.add_argument("--min", type=int, default=0, metavar="N", help="only those with N or more open issues")
        action("skill-exists", "exit 0 if it does, 1 if not", "skill")
        action("highest-open", "the skill with most open issues")
        listing = action("issues", "a skill's issues as JSON", "skill")
        listing.add_argument("--status", default="open", help="open (default), closed or all")
        filing = action("file-issue", "file an issue, or count a repeat of one", "skill")
        filing.add_argument("--title", required=True)
        filing.add_argument("--what", required=True, help="what to change")
        filing.add_argument("--date", metavar="YYYY-MM-DD", help="default: today")
        closing = action("close-issue", "close an issue on a stated proof", "id")
        closing.add_argument("--proof", default="", metavar="TEXT", help="default: the skill's lines that changed")
        action("recount", "set a skill's cached count and date", "skill")
        adding = action("add-skill", "add a planned skill", "skill")
        adding.add_argument("--what", default="", help="what it does, for routing")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            super().handle(*args, **options)
        except base.Failure as failure:
            if isinstance(failure.__cause__, DatabaseFailure):
                failure.returncode = REFUSED_BY_DATABASE
            raise

    def run(self, **options: Any) -> None:
        getattr(self, options["action"].replace("-", "_"))(options)

    def ping(self, options: dict[str, Any]) -> None:
        self.say(f"ok, {Skill.objects.filter(merged_into=None).count()} skills, {Issue.objects.count()} issues")

    def skills(self, options: dict[str, Any]) -> None:
        rows = tracker_script.skills_by_backlog(options["min"])
        if options["json"]:
            self.emit_json(rows)
            return
        for row in rows:
            self.say(f"{one_line(row['skill_name'])}\t{row['open_issues']}\t{row['stage']}")

    def skill_exists(self, options: dict[str, Any]) -> None:
        if find_skill(options["skill"]) is None:
            self.say("absent")
            self.exit(1)
        self.say("exists")

    def highest_open(self, options: dict[str, Any]) -> None:
        if not (rows := tracker_script.skills_by_backlog(1)):
            self.say("no skill has any open issues")
            self.exit(1)
        self.say(f"{one_line(rows[0]['skill_name'])}\t{rows[0]['open_issues']}")

    def issues(self, options: dict[str, Any]) -> None:
        skill = find_skill(options["skill"])
        self.emit_json(tracker_script.issues_of(skill, storable(options["status"])) if skill else [])

    def file_issue(self, options: dict[str, Any]) -> None:
        on = _date(options["date"]) if options["date"] else None
        if (skill := find_skill(options["skill"])) is None:
            message = f"no skill named {options['skill']}; add it with `tracker add-skill`"
            raise base.Failure(message, returncode=REFUSED_BY_DATABASE)
        issue, outcome = tracker_script.file_issue(
            skill, title=options["title"], what=options["what"], on=on, actor=self.actor
        )
        self.say(f"filed issue id={issue.pk} against {issue.skill_id}")
        if outcome in REPEATS:
            self.warn(REPEATS[outcome].format(count=issue.count))

    def close_issue(self, options: dict[str, Any]) -> None:
        if not re.fullmatch(r"#?-?[0-9]{1,30}", number := options["id"].strip()):
            raise base.Failure(f"an issue id is a number, not {number!r}", returncode=REFUSED_BY_DATABASE)
        try:
            issue = issues.find_issue(number)
        except Refusal:
            self.warn(f"no issue with id={number}")
            self.exit(1)
        proven = tracker_script.close_issue(issue, proof=options["proof"], actor=self.actor)
        self.say(f"closed issue id={issue.pk}")
        if not proven:
            self.warn(
                f"WARNING: closed as unproven: the file of {issue.skill_id} is not known and there is no --proof."
            )

    def recount(self, options: dict[str, Any]) -> None:
        if (skill := find_skill(options["skill"])) is None:
            self.warn(f"no skill named {options['skill']}")
            self.exit(1)
        self.say(f"{skill.pk} open_issues={issues.recount(skill.pk)}, last_updated=today")

    def add_skill(self, options: dict[str, Any]) -> None:
        if skill := find_skill(options["skill"]):
            self.say(f"skill {skill.pk} exists")
        else:
            self.say(f"added skill {plan_skill(options['skill'], options['what']).pk}")


def _date(text: str) -> date:
    try:
        return date(*map(int, re.split("[-/]", text))) if re.match(r"\d{4}[-/]", text) else date.fromisoformat(text)
    except (ValueError, TypeError, OverflowError):
        raise base.Failure(f"{text!r} is not a date such as 2026-03-14", returncode=REFUSED_BY_DATABASE) from None
