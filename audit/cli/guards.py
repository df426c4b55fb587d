from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from audit.checks import ledger
from audit.checks.database import approval_command, check_all
from audit.checks.outcomes import explain
from audit.checks.report import OTHER_BRANCH, UNAPPROVED, UNREACHABLE, Report
from audit.checks.wording import DELETED, EDITED
from audit.cli.common import add_timeout, indented
from tracker import guards
from tracker.guards.running import CLEAN, FAILING
from tracker.issues import find_issue
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import clip, one_line
from tracker.management.action import Action
from tracker.models import Issue
from tracker.projects import project_for

BAD_LINES_SHOWN = 10
_RULE_STATES = {
    DELETED: "DELETED     the rule of {issue} is gone from {file}",
    EDITED: "EDITED      the rule of {issue} was reworded in {file}",
    OTHER_BRANCH: "elsewhere   the rule of {issue} is on another branch of {file}",
    UNREACHABLE: "UNCHECKED   the rule of {issue}: {file} cannot be read here",
}


class Enforce(Action):
    """Give an issue a guard: a command that exits non-zero when the rule is broken. It runs once now."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("issue", metavar="ISSUE")
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument("--cmd", metavar="C", help="entering it approves it, on this machine")
        choice.add_argument("--no-guard", metavar="REASON", help="why this rule needs none")
        choice.add_argument("--self-test", action="store_true", help="run it while you break the rule: no relapse")
        choice.add_argument("--remove", action="store_true", help="retire the issue's guard")
        parser.add_argument("--dir", type=Path, metavar="DIR", help="where it runs (default: the issue's project)")
        add_timeout(parser)

    def run(self) -> None:
        issue, actor = find_issue(self.options.issue), self.command.actor
        current = list(issue.guards.filter(retired_at=None))
        if self.options.cmd is not None:
            self._enforce(issue)
        elif self.options.no_guard is not None:
            guards.waive(issue, self.options.no_guard, actor=actor)
            self.report({"issue": issue.pk, "prevention": issue.prevention}, [f"Issue {issue.pk} needs no guard."])
        elif (self.options.remove or self.options.self_test) and not current:
            raise Refusal(f"Issue {issue.pk} has no guard.")
        elif self.options.self_test:
            run = guards.self_test(current[-1], actor=actor, timeout=self.options.timeout)
            value = {"issue": issue.pk, "outcome": run.outcome, "seen_failing": current[-1].seen_failing}
            self.report(
                value, [guards.describe_self_test(run), *indented(run.output)], code=int(run.outcome != FAILING)
            )
        elif self.options.remove:
            for guard in current:
                guards.retire(guard, actor=actor)
            self.report({"issue": issue.pk, "removed": len(current)}, [f"Issue {issue.pk} no longer has a guard."])
        else:
            offers = "".join(f"\nTo approve the guard that it has: {approval_command(guard)}" for guard in current)
            raise BadInput(f"Give the command with --cmd.{offers}")

    def _enforce(self, issue: Issue) -> None:
        options = self.options
        folder = options.dir or self._folder(issue)
        result = guards.enforce(issue, options.cmd, folder, actor=self.command.actor, timeout=options.timeout)
        issue.refresh_from_db()
        run = result.run
        value = {"issue": issue.pk, "command": options.cmd, "folder": result.folder, "outcome": run.outcome}
        value |= {"exit_code": run.exit_code, "output": run.output, "seen_failing": result.guard.seen_failing}
        value |= {"proof": result.proof and result.proof.level, "reopened": result.reopened, "status": issue.status}
        lines = [explain(result, issue), *([] if run.outcome == CLEAN else indented(run.output))]
        self.report(value, lines, code=0 if run.outcome == CLEAN else 1)

    def _folder(self, issue: Issue) -> Path:
        # Seeing this folder is what tells us that the project has a checkout here.
        project_for(Path.cwd())
        if folders := guards.project_folders(issue):
            return folders[0]
        if issue.project or issue.skill.project:
            raise BadInput(f"No checkout for issue {issue.pk} is known on this machine. Name the folder with --dir.")
        self.command.warn(f"warning: Issue {issue.pk} has no project folder on this machine, so the guard runs here.")
        return Path.cwd()


class Check(Action):
    """Run every approved guard, and see that every saved rule still stands. Exit 1 on a violation."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--ledger", type=Path, metavar="FILE", help="check an exported ledger.jsonl, with no database")
        add("--dir", type=Path, metavar="DIR", help="with --ledger: the project's root")
        add("--approve", action="append", default=[], metavar="CODE", help="with --ledger: run this guard, or `all`")
        add("--strict", action="store_true", help="also exit 1 for what is broken, unapproved, edited or unreadable")
        add_timeout(parser)

    @property
    def needs_database(self) -> bool:
        return self.options.ledger is None

    def run(self) -> None:
        options = self.options
        if options.ledger:
            root = options.dir or ledger.default_root(options.ledger)
            codes = {code.strip() for listed in options.approve for code in listed.split(",")}
            report = ledger.check_ledger(options.ledger, root, approved=codes, timeout=options.timeout)
        elif options.approve or options.dir:
            raise BadInput("--approve and --dir go with --ledger. Approve a stored guard with `audit enforce`.")
        else:
            report = check_all(actor=self.command.actor, timeout=options.timeout)
        for line in report.bad_lines[:BAD_LINES_SHOWN]:
            self.command.warn(f"ERROR: {line}")
        if len(report.bad_lines) > BAD_LINES_SHOWN:
            self.command.warn(f"ERROR: {len(report.bad_lines)} lines in all. A ledger holds one JSON object a line.")
        if is_empty := bool(options.ledger and not (report.guards or report.rules or report.bad_lines)):
            self.command.warn(f"warning: {options.ledger} holds no guard and no saved rule, so nothing was checked.")
        failed = report.violated or (options.strict and (report.doubtful or is_empty))
        mended = [] if options.ledger else guards.mended_guards()
        hints = [f"#{each.issue_id} is clean again. To close it: {approval_command(each)}" for each in mended]
        self.report(report.as_json(), [*hints, *_lines(report)], code=1 if failed else 2 if report.bad_lines else 0)


def _lines(report: Report) -> Iterator[str]:
    def name(issue: int | str) -> str:
        return f"#{issue}" if isinstance(issue, int) else issue

    for guard in report.guards:
        if guard.outcome == CLEAN:
            label = f"  ({guards.NEVER_FAILED})" if guard.seen_failing is False else ""
            yield f"clean       {name(guard.issue)}: {guard.command}{label}"
        else:
            yield f"{guard.outcome.upper():<12}{name(guard.issue)}: {guard.command}"
            detail = f"Not run. To approve it: {guard.approval}" if guard.outcome == UNAPPROVED else guard.output
            yield from indented(detail)
    for rule in report.rules:
        if rule.state in _RULE_STATES:
            yield _RULE_STATES[rule.state].format(issue=name(rule.issue), file=rule.file)
            yield from indented(clip(one_line(rule.rule), 200))
    for verb, numbers in (("Reopened", report.reopened), ("Closed on an artifact proof", report.closed)):
        if numbers:
            yield f"{verb}: {', '.join(map(name, numbers))}"
    yield report.summary
