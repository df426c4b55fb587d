from argparse import ArgumentParser
from pathlib import Path

from audit.models import CONTRACT_FIELDS, Contract, ContractResult
from audit.patterns import contracts, listing, triage
from tracker.issues import find_issue
from tracker.language_model import current_model
from tracker.lib.errors import Refusal
from tracker.lib.text import clip
from tracker.management.action import Action
from tracker.skills import find_skill


class Find(Action):
    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("--out", type=Path, metavar="PATH", help="where the report goes; default: the data folder")
        parser.add_argument("--no-model", action="store_true", help="let embeddings propose the clusters")

    def run(self) -> None:
        from audit.patterns.report import Report
        from audit.patterns.runs import find_patterns

        found = find_patterns(None if self.options.no_model else current_model())
        report = Report(found)
        path = report.write(self.options.out and self.options.out.absolute())
        lines, unchecked = [*report.summary(), ""], "" if found.run.used_model else ", unchecked"
        for rank, pattern in enumerate(report.ranked, start=1):
            lines.append(f"{rank:>2}. {clip(pattern.name, 100)}  [pattern {pattern.pk}, {pattern.state}{unchecked}]")
            lines.append(f"    {listing.reach_of(pattern)}. {pattern.get_action_kind_display()}: {pattern.action}")
        self.report(report.as_json() | {"report": path}, [*lines, f"Report: {path}"])
        for failure in found.failures:
            self.command.warn(failure)
        if found.failures:
            self.command.exit(1)


class Dismiss(Action):
    """Leave a pattern out of later reports."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("number", type=int, metavar="PATTERN")
        parser.add_argument("--undo", action="store_true", help="bring it back")

    def run(self) -> None:
        number, undo = self.options.number, self.options.undo
        (triage.bring_back if undo else triage.dismiss)(triage.find_pattern(number), actor=self.command.actor)
        self.report({"pattern": number}, [f"{'Brought back' if undo else 'Dismissed'} pattern {number}."])


class _WithTerms(Action):
    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        for name in CONTRACT_FIELDS:
            parser.add_argument(f"--{name.replace('_', '-')}", metavar="TEXT", help=contracts.HINTS[name])
        where = "also write the dated file, there or in the data folder"
        parser.add_argument("--write", nargs="?", const="", type=_folder, metavar="FOLDER", help=where)

    @property
    def terms(self) -> dict[str, str | None]:
        return {name: getattr(self.options, name) for name in CONTRACT_FIELDS}

    def finish(self, contract: Contract, opening: str) -> None:
        path = None if self.options.write is None else contracts.write_file(contract, self.options.write or None)
        text = f"{opening} contract {contract.pk}." + (f" Wrote {path}" if path else "")
        self.report({"issue": contract.issue_id, "contract": contract.pk, "file": path}, [text])


def _folder(text: str) -> Path | str:
    return text and Path(text)


class Accept(_WithTerms):
    """File a pattern's action as an issue, with its change contract."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("number", type=int, metavar="PATTERN")
        parser.add_argument("--skill", help="default: the pattern's own, else your memory file")
        parser.add_argument("--rule", default="", metavar="TEXT", help="what the agent is told, in your own words")
        _WithTerms.add_arguments(parser)

    def run(self) -> None:
        options = self.options
        skill = find_skill(options.skill) if options.skill else None
        if options.skill and skill is None:
            raise Refusal(f"There is no skill named {options.skill}.")
        pattern = triage.find_pattern(options.number)
        contract = triage.accept(pattern, actor=self.command.actor, skill=skill, rule=options.rule, terms=self.terms)
        self.finish(contract, f"Filed issue {contract.issue_id} against {contract.issue.skill_id}, with")


class WriteContract(_WithTerms):
    """Write an issue's change contract, or supersede it."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("number", type=int, metavar="ISSUE")
        _WithTerms.add_arguments(parser)

    def run(self) -> None:
        issue = find_issue(self.options.number)
        standing = None if any(self.terms.values()) else issue.contracts.filter(superseded_by=None).last()
        if standing and not self.options.json:
            self.command.say(contracts.as_markdown(standing))
        contract = standing or contracts.write_contract(issue, self.terms, actor=self.command.actor)
        self.finish(contract, f"Issue {issue.pk} has")


class Result(Action):
    """Add to a contract how its change turned out, or `undo` the last result."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("number", type=int, metavar="CONTRACT")
        parser.add_argument("verdict", choices=[*ContractResult.Decision.values, "undo"])
        parser.add_argument("--sample", default="", help="such as: 15 sessions")
        parser.add_argument("--observed", default="", help="what was measured")

    def run(self) -> None:
        options, actor = self.options, self.command.actor
        contract, news = contracts.find_contract(options.number), options.verdict
        if options.verdict != "undo":
            path = contracts.add_result(contract, news, actor=actor, sample=options.sample, observed=options.observed)
        elif last := contract.results.last():
            path, news = contracts.take_back(last, actor=actor), f"{last.verdict} is taken back"
        else:
            raise Refusal(f"Contract {contract.pk} has no result.")
        if contract.file and not path:
            self.command.warn(f"The result could not be added to {contract.file}.")
        self.report({"contract": contract.pk, "file": path}, [f"Contract {contract.pk}: {news}."])


class Product(Action):
    """Group projects as one product."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="empty to take them out of their product")
        parser.add_argument("projects", nargs="+", metavar="PROJECT", help="a name, a remote or a folder")

    def run(self) -> None:
        name = self.options.name
        names = [project.name for project in triage.set_product(name, self.options.projects)]
        self.report({"product": name, "projects": names}, [f"{name or 'No product'}: {', '.join(names)}"])
