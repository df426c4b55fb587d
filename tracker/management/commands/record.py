import sys
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from tracker.capture.record import CHOICES, Statement, parse_statements, record
from tracker.lib.errors import BadInput
from tracker.lib.typed import typed_path
from tracker.management import base
from tracker.management.findings import finding_line


class Command(base.Command):
    help = "Record a correction that is stated outright. It is routed and deduped like any other."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("text", nargs="?", metavar="TEXT", help="the correction, best in the person's own words")
        add("--file", metavar="F", help="JSON Lines with the keys of these flags, or - for standard input")
        add("--skill", metavar="NAME", help="the skill to file it on (default: routed)")
        add("--task", metavar="REF", help="a ticket or a conversation's id; a rule counts once per task")
        add("--key", metavar="PATTERN_KEY", help="corrections that share a key are one issue")
        add("--agent", metavar="NAME", help="the recording agent; it raises a rule's count at most once a day")
        add("--title", help="the issue's title (default: drafted from the text)")
        add("--kind", choices=CHOICES["kind"], help="reality: a failure, then a verified way")
        add("--cause", help="why the first way failed")
        add("--type", choices=CHOICES["type"])
        add("--area")
        add("--priority", choices=CHOICES["priority"])
        add("--class", dest="rule_class", choices=CHOICES["rule_class"], help="default: mechanical")
        add("--files", action="extend", type=lambda text: text.split(","), metavar="A,B", help="related files")
        add("--model", help="the model that made the mistake")
        add("--effort", help="its reasoning effort")
        add("--verification", help="how a runtime fix was verified")
        add("--rollback", help="how to undo a runtime fix")
        add("--json", action="store_true", help="print one JSON object")

    def run(self, **options: Any) -> None:
        warnings: list[str] = []
        path = typed_path(options["file"]) if options["file"] not in (None, "-") else None
        statements = self._statements(options, path, warnings)
        # A pipe, such as /dev/stdin, holds something else each time.
        source = path.resolve() if path and path.is_file() else None
        outcomes = record(statements, actor=self.actor, warnings=warnings, source=source)
        for warning in warnings:
            self.warn(f"warning: {warning}")
        if options["json"]:
            self.emit_json({"findings": [asdict(outcome) for outcome in outcomes]})
        else:
            self.say("\n".join(map(finding_line, outcomes)) or "Nothing to record.")

    def _statements(self, options: dict[str, Any], path: Path | None, warnings: list[str]) -> list[Statement]:
        if (options["text"] is None) == (options["file"] is None):
            raise BadInput("Give either the correction's TEXT or --file.")
        flags = {each.name: options[each.name] for each in fields(Statement) if options[each.name]}
        if options["file"] is None:
            return [Statement(**{"text": "", **flags})]
        try:
            raw = path.read_bytes() if path else sys.stdin.buffer.read()
        except OSError as error:
            raise BadInput(f"{options['file']} cannot be read: {error.strerror}.") from error
        # A flag fills in what a line leaves out.
        lines = parse_statements(raw, options["file"], warnings)
        return [Statement(**flags | {name: value for name, value in asdict(line).items() if value}) for line in lines]
