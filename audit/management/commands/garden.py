from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from audit.garden.claims import add_stale_claims
from audit.garden.findings import Flaw, Kind, Report
from audit.garden.remedies import Remedies, choose, remedy, renames
from audit.garden.scan import scan
from tracker.language_model import current_model
from tracker.lib.redact import redact
from tracker.lib.text import counted
from tracker.management import base
from tracker.storage.schema import ensure_ready


class Command(base.Command):
    help = "Find dead references, stale facts, index drift and broken frontmatter in instruction files and the README."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("root", nargs="?", type=Path, default=Path(), metavar="ROOT", help="default: this folder")
        parser.add_argument("--json", action="store_true", help="print the findings as JSON")
        parser.add_argument("--no-model", action="store_true", help="skip the language model's look for stale claims")
        parser.add_argument(
            "--propose", action="store_true", help="draft a diff for what can be mended, to wait for GO"
        )
        parser.add_argument(
            "--file-issue",
            action="append",
            default=[],
            metavar="ID",
            help="make an issue of this finding, or with `all` of every one that is not advice",
        )

    def run(self, **options: Any) -> None:
        report, is_complete = scan(options["root"]), True
        if not options["no_model"] and (model := current_model()):
            ensure_ready()
            is_complete = add_stale_claims(report, model)
        remedies = Remedies()
        if chosen := choose(report, options["file_issue"]) + (renames(report) if options["propose"] else []):
            ensure_ready()
            remedies = remedy(report, chosen, actor=self.actor)
        for warning in (*report.warnings, *remedies.refusals):
            self.warn(warning)
        if options["json"]:
            self.emit_json(_as_json(report, remedies))
        else:
            self._print(report, remedies, is_complete)
        if report.faults or remedies.refusals or not is_complete:
            self.exit(1)

    def _print(self, report: Report, remedies: Remedies, is_complete: bool) -> None:
        for finding in report.findings:
            self.say(_as_line(finding, remedies))
        for proposal in remedies.proposals:
            self.say(f"\n{proposal.diff}\nTo save it: correctionloop apply --go {proposal.pk}\n")
        files = counted(len(report.documents), "file")
        if report.faults:
            faulty = len({finding.file for finding in report.faults})
            self.say(f"FAIL: {counted(len(report.faults), 'finding')} in {faulty} of {files}.")
        elif is_complete:
            self.say(f"PASS: {files} checked.")
        if renames(report) and not remedies.proposals:
            are_paths = all(finding.kind != Kind.STALE_FACT for finding in renames(report))
            self.say(
                f"Add --propose for a diff that mends the {'renamed paths' if are_paths else 'ones with an arrow'}."
            )


def _as_line(finding: Flaw, remedies: Remedies) -> str:
    issue = remedies.issues.get(finding.id)
    columns = (
        f"{finding.file}:{finding.line}",
        finding.kind,
        finding.token,
        finding.replacement and f"-> {finding.replacement}",
        finding.detail and f"({'advice: ' if finding.advice else ''}{finding.detail})",
        "needs a change contract" if finding.needs_contract else "",
        f"[{finding.id}]",
        f"issue #{issue.pk}" if issue else "",
    )
    return redact("  ".join(filter(None, columns)))


def _as_json(report: Report, remedies: Remedies) -> dict[str, Any]:
    issue_ids = {key: issue.pk for key, issue in remedies.issues.items()}

    def described(finding: Flaw) -> dict[str, Any]:
        fields = {name: redact(value) if isinstance(value, str) else value for name, value in asdict(finding).items()}
        return {"id": finding.id, **fields, "issue": issue_ids.get(finding.id)}

    return {
        "root": report.root,
        "files": len(report.documents),
        "findings": [described(finding) for finding in report.faults],
        "advice": [described(finding) for finding in report.findings if finding.advice],
        "proposals": [{"proposal": proposal.pk, "diff": proposal.diff} for proposal in remedies.proposals],
    }
