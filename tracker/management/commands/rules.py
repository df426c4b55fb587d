import re
from collections.abc import Iterable
from typing import Any

from django.core.management.base import CommandParser

from tracker.apply.targets import skill_and_section, skill_at
from tracker.language_model import current_model
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.typed import typed_path
from tracker.management import base
from tracker.models import Issue, Skill
from tracker.projects import find_project, project_for
from tracker.rules import filing, reporting
from tracker.rules.card import Card, report_card
from tracker.rules.overview import overview
from tracker.skillfiles.walk import is_file
from tracker.storage.sqlite import is_read_only


class Command(base.Command):
    help = "The report card of a skill or memory file: each rule with its record. With no skill, all of them in short."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("skill", nargs="?", metavar="SKILL", help="a name, or the path of its file")
        parser.add_argument("--project", metavar="P", help="with no skill: only this project")
        parser.add_argument("--no-model", action="store_true", help="draft no new predicates with the language model")
        parser.add_argument(
            "--file-issue", metavar="LINE", help="make an issue of the rule at this line, or of the note with this id"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def run(self, **options: Any) -> None:
        reference, as_json = options["file_issue"], options["json"]
        model = None if options["no_model"] or reference else current_model(record=not is_read_only())
        if options["skill"]:
            card = report_card(_skill(options["skill"]), model)
            if reference:
                self._say_filed(filing.file_rule(card, filing.rule_at(card, reference), actor=self.actor), as_json)
            else:
                self._show([card], reporting.card_json(card), reporting.card_lines(card), as_json)
            return
        found = overview(find_project(options["project"]) if options["project"] else None, model)
        if not reference:
            self._show(found.cards, reporting.overview_json(found), reporting.overview_lines(found), as_json)
        elif noted := next((each for each in found.notes if each.key == reference), None):
            self._say_filed(filing.file_note(noted, actor=self.actor), as_json)
        else:
            raise BadInput(f"No note has the id {reference}. For a rule at a line, name its skill too.")

    def _show(self, cards: list[Card], data: dict[str, Any], lines: Iterable[str], as_json: bool) -> None:
        for warning in dict.fromkeys(warning for card in cards for warning in card.warnings):
            self.warn(warning)
        if as_json:
            self.emit_json(data)
        else:
            self.say(re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).rstrip())

    def _say_filed(self, issue: Issue, as_json: bool) -> None:
        if as_json:
            self.emit_json({"issue": issue.pk, "skill": issue.skill_id, "title": issue.title})
        else:
            self.say(f"Issue #{issue.pk} on {issue.skill_id}: {issue.title}")


def _skill(reference: str) -> Skill:
    """A file that capture does not look for, such as a page of conventions, is tracked from now on."""
    try:
        return skill_and_section(reference)[0]
    except Refusal:
        path = typed_path(reference).resolve()
        if path.suffix.lower() not in (".md", ".mdc") or not is_file(path):
            raise
        return skill_at(path, project_for(path.parent))
