from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from tracker.lib.errors import BadInput
from tracker.management import base
from tracker.transcripts import UnreadableTranscript, limits, read
from tracker.transcripts.latest import latest_transcript
from tracker.transcripts.report import as_text, describe

SELF_CHECK_FAILED = 3


class Command(base.Command):
    help = "Show what is read from one transcript: the human messages, the skills used and the tool log."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", nargs="?", type=Path, help="a transcript in any known format")
        parser.add_argument("--latest", action="store_true", help="this project's newest transcript (the default)")
        parser.add_argument("--cap", type=int, default=300, help="characters of tool input and result; 0 for all")
        parser.add_argument("--self-check", action="store_true", help="exit 3 if the file has lines but no tool call")
        parser.add_argument("--json", action="store_true", help="print one JSON value")

    def run(self, **options: Any) -> None:
        cap = options["cap"]
        if cap < 0:
            raise BadInput("--cap must be 0 or more")
        path = options["path"] or latest_transcript(Path.cwd())
        if path is None:
            raise BadInput(f"no transcript found for the project in {Path.cwd()}; give a path")
        try:
            tool_text = max(limits.TOOL_TEXT, 8 * cap) if cap else limits.LINE_BYTES
            reading = read(path, include_headless=True, tool_text=tool_text)
        except UnreadableTranscript as error:
            raise BadInput(f"{path}: {error}") from error
        report = describe(path, reading, cap)
        for warning in reading.warnings:
            self.warn(warning)
        if options["json"]:
            self.emit_json(report)
        else:
            self.say("\n".join(as_text(report)))
        if options["self_check"]:
            self.check_tool_log(report["stats"])

    def check_tool_log(self, stats: dict[str, int]) -> None:
        if stats["lines"] and not stats["tool_use"]:
            self.warn("Self-check failed: the file has lines but no tool call. Its format may have changed.")
            self.exit(SELF_CHECK_FAILED)
