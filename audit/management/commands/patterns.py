from argparse import SUPPRESS, ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from audit.models import CONTRACT_FIELDS, Contract, ContractResult
from audit.patterns import contracts, listing, triage
from tracker.issues import find_issue
from tracker.language_model import current_model
from tracker.lib.errors import Refusal
from tracker.lib.text import clip
from tracker.management import base
from tracker.skills import find_skill


class Command(base.Command):
    help = "Find the failure shapes that recur across repositories, and write a report. Or act on one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--out", type=Path, metavar="PATH", help="where the report goes; default: the data folder")
        parser.add_argument("--no-model", action="store_true", help="let embeddings propose the clusters")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
        actions = parser.add_subparsers(dest="action", title="actions")

        def add(name: str, summary: str, number: str = "") -> ArgumentParser:
            action = actions.add_parser(name, help=summary, description=summary, formatter_class=parser.formatter_class)
            action.add_argument("--json", action="store_true", default=SUPPRESS, help="print the result as JSON")
            if number:
                action.add_argument("number", type=int, metavar=number)
            return action

        accept = add("accept", "File a pattern's action as an issue, with its change contract.", "PATTERN")
        accept.add_argument("--skill", help="default: the pattern's own, else your memory file")
        add("dismiss", "Leave a pattern out of later reports.", "PATTERN")
        for action in (accept, add("contract", "Write an issue's change contract, or supersede it.", "ISSUE")):
            for name in CONTRACT_FIELDS:
                action.add_argument(f"--{name.replace('_', '-')}", metavar="TEXT", help=contracts.HINTS[name])
            where = "also write the dated file, there or in the data folder"
            action.add_argument("--write", nargs="?", const="", metavar="FOLDER", help=where)
        result = add("result", "Add to a contract how its change turned out.", "CONTRACT")
        result.add_argument("verdict", choices=ContractResult.Decision.values)
        result.add_argument("--sample", default="", help="such as: 15 sessions")
        result.add_argument("--observed", default="", help="what was measured")
        product = add("product", "Group projects as one product.")
        product.add_argument("name", metavar="NAME", help="empty to take them out of their product")
        product.add_argument("projects", nargs="+", metavar="PROJECT", help="a name, a remote or a folder")

    def run(self, **options: Any) -> None:
        self.as_json = options["json"]
        getattr(self, f"_{options['action'] or 'find'}")(options)

    def _find(self, options: dict[str, Any]) -> None:
        from audit.patterns.report import Report
        from audit.patterns.runs import find_patterns

        found = find_patterns(None if options["no_model"] else current_model())
        report = Report(found)
        path = report.write(options["out"] and options["out"].expanduser().absolute())
        lines = [*report.summary(), ""]
        for rank, pattern in enumerate(report.ranked, start=1):
            lines.append(f"{rank:>2}. {clip(pattern.name, 100)}  [pattern {pattern.pk}, {pattern.state}]")
            lines.append(f"    {listing.reach_of(pattern)}. {pattern.get_action_kind_display()}: {pattern.action}")
        self._answer("\n".join([*lines, f"Report: {path}"]), **report.as_json(), report=path)
        for failure in found.failures:
            self.warn(failure)
        if found.failures:
            self.exit(1)

    def _accept(self, options: dict[str, Any]) -> None:
        skill = find_skill(options["skill"]) if options["skill"] else None
        if options["skill"] and skill is None:
            raise Refusal(f"There is no skill named {options['skill']}.")
        terms = {name: options[name] for name in CONTRACT_FIELDS}
        contract = triage.accept(triage.find_pattern(options["number"]), actor=self.actor, skill=skill, terms=terms)
        self._finish(contract, options, f"Filed issue {contract.issue_id} against {contract.issue.skill_id}, with")

    def _dismiss(self, options: dict[str, Any]) -> None:
        triage.dismiss(triage.find_pattern(options["number"]), actor=self.actor)
        self._answer(f"Dismissed pattern {options['number']}.", pattern=options["number"])

    def _contract(self, options: dict[str, Any]) -> None:
        issue, terms = find_issue(options["number"]), {name: options[name] for name in CONTRACT_FIELDS}
        standing = None if any(terms.values()) else issue.contracts.filter(superseded_by=None).last()
        if standing and not self.as_json:
            self.say(contracts.as_markdown(standing))
        contract = standing or contracts.write_contract(issue, terms, actor=self.actor)
        self._finish(contract, options, f"Issue {issue.pk} has")

    def _result(self, options: dict[str, Any]) -> None:
        contract = contracts.find_contract(options["number"])
        notes = {name: options[name] for name in ("sample", "observed")}
        path = contracts.add_result(contract, options["verdict"], actor=self.actor, **notes)
        if contract.file and not path:
            self.warn(f"The result could not be added to {contract.file}.")
        self._answer(f"Contract {contract.pk}: {options['verdict']}.", contract=contract.pk, file=path)

    def _product(self, options: dict[str, Any]) -> None:
        names = [project.name for project in triage.set_product(options["name"], options["projects"])]
        self._answer(f"{options['name'] or 'No product'}: {', '.join(names)}", product=options["name"], projects=names)

    def _finish(self, contract: Contract, options: dict[str, Any], opening: str) -> None:
        folder = options["write"]
        path = None if folder is None else contracts.write_file(contract, Path(folder) if folder else None)
        text = f"{opening} contract {contract.pk}." + (f" Wrote {path}" if path else "")
        self._answer(text, issue=contract.issue_id, contract=contract.pk, file=path)

    def _answer(self, text: str, **fields: Any) -> None:
        if self.as_json:
            self.emit_json(fields)
        else:
            self.say(text)
