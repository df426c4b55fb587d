"""The report card: each rule of a file with its record, and what is doubled, contradicted or stale."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from tracker.lib.errors import Refusal
from tracker.lib.text import fingerprint
from tracker.llm import Model, ModelError
from tracker.loading import Client, When, loaded_by, owner_of, size_cut
from tracker.models import Issue, Project, Skill
from tracker.projects import project_roots
from tracker.rules.card.measuring import allow_exceptions, follow_issues, give_predicates, run_over_history
from tracker.rules.card.overlaps import Overlaps
from tracker.rules.card.types import Card, CardRule, Detail
from tracker.rules.facts import Repository, StaleFact, mended, stale_facts
from tracker.rules.splitting import split_rules
from tracker.skillfiles.passages import passages
from tracker.skills import writable_copy
from tracker.skills.homes import lasting_file
from tracker.skills.names import surviving
from tracker.skills.readers import Reader, usual_readers
from tracker.skills.sayings import statement
from tracker.skills.shelf import RulesFile, shelf_of, shown
from tracker.watches.scope import ALWAYS_LOADED

__all__ = ["Card", "CardRule", "Detail", "NoFile", "issue_key", "report_card", "report_cards"]


class NoFile(Refusal):
    """No text of the skill is known."""


def report_card(skill: Skill, model: Model | None = None, *, with_details: bool = True) -> Card:
    if cards := report_cards([surviving(skill)], model, with_details=with_details):
        return cards[0]
    raise NoFile(f"{skill} has no file, so it has no rules yet.")


def report_cards(skills: Sequence[Skill], model: Model | None = None, *, with_details: bool = False) -> list[Card]:
    """Of those that have a file. A model drafts the predicates that the plain forms cannot; each is asked for once."""
    settings = {project: _Setting(project) for project in {skill.project for skill in skills}}
    cards = [card for skill in skills if (card := settings[skill.project].card(skill))]
    try:
        give_predicates(cards, model)
    except ModelError as error:
        for card in cards:
            if any(not rule.origin for rule in card.rules):
                card.warnings.append(f"The model drafted no predicate for some rules: {error}")
    for card in cards:
        allow_exceptions(card)
        follow_issues(card)
    run_over_history(cards, with_details=with_details)
    return cards


def issue_key(rule: CardRule) -> str:
    """The pattern key of the issue that was made from this rule."""
    return f"rule-{rule.key[:16]}"


class _Setting:
    """What the cards of one project share."""

    def __init__(self, project: Project | None) -> None:
        self.project = project
        self.root = next(iter(project_roots(project)), None) if project else None
        self.repository = Repository(self.root) if self.root else None
        self.readers = list(usual_readers(project)) or [Reader(client) for client in Client]

    def card(self, skill: Skill) -> Card | None:
        copy = writable_copy(skill)
        if copy is None or not Path(copy.path).exists():
            elsewhere = skill.copies.filter(missing_since=None, version__isnull=False).order_by("is_worktree", "pk")
            text = elsewhere.values_list("version__text", flat=True).first()
            when = "start" if skill.kind in ALWAYS_LOADED else "use"
            return None if text is None else Card(skill, None, skill.relative_path, text, when, _rules(text, []), [])
        path = lasting_file(copy)
        file = RulesFile(path, shown(path, self.root), skill.kind, skill.pk)
        text = file.text
        stale = stale_facts(text, self.repository, path.parent) if self.repository else []
        card = Card(skill, path, file.file, text, self._when(skill, Path(copy.path)), _rules(text, stale), stale)
        card.warnings = [found.warning for found in (owner_of(Path(copy.path)), size_cut(path, text)) if found]
        issues = {
            issue.pattern_key: issue for issue in skill.issues.filter(status=Issue.Status.OPEN).exclude(pattern_key="")
        }
        own = next((each for each in self._shelf if each.path.resolve() == path.resolve()), None)
        overlaps = self._overlaps if own else Overlaps([file])
        for rule in card.rules:
            overlaps.mark(rule, own or file, self._comes_with)
            rule.issue = issues.get(issue_key(rule)) or _saved_for(rule, skill)
        return card

    @cached_property
    def _shelf(self) -> list[RulesFile]:
        return shelf_of(self.project, self.readers)

    @cached_property
    def _overlaps(self) -> Overlaps:
        return Overlaps(self._shelf)

    @cached_property
    def _loading(self) -> dict[Client, dict[Path, When]]:
        """For every client, in use or not: a teammate may use another."""
        folder = self.root or Path.home()
        return {
            client: {
                file.path.resolve(): file.when for file in loaded_by(client, folder) if file.cut is None or file.cut
            }
            for client in Client
        }

    def _when(self, skill: Skill, path: Path) -> str:
        if skill.kind not in ALWAYS_LOADED:
            return "use"
        clients = [reader.client for reader in self.readers] if self.root else list(Client)
        whens = {self._loading[client].get(path.resolve()) for client in clients}
        return next((str(when) for when in When if when in whens), "never")

    def _comes_with(self, file: RulesFile, other: RulesFile) -> bool:
        """Whether every agent that has `file` has `other` too. A teammate has none of this person's own files."""
        if file.path == other.path:
            return True
        if self.project and (not other.is_local or other.path.name == "CLAUDE.local.md"):
            return False
        real = file.path.resolve()
        clients = [client for client in Client if real in self._loading[client] or f".{client}" in file.path.parts]
        in_use = [client for client in clients if Reader(client) in self.readers] or clients or list(Client)
        return all(self._loading[client].get(other.path.resolve()) == When.START for client in in_use)


def _saved_for(rule: CardRule, skill: Skill) -> Issue | None:
    """The issue whose GO wrote this line."""
    marker = re.search(r"<!-- correctionloop:(\d{1,9})\b", rule.passage.source)
    return skill.issues.filter(pk=int(marker[1])).first() if marker else None


def _rules(text: str, stale: list[StaleFact]) -> list[CardRule]:
    right = {passage.line: passage for passage in passages(mended(text, stale))}
    rules = []
    for passage in split_rules(text):
        said = statement(right.get(passage.line, passage))
        own = [fact for fact in stale if passage.line <= fact.line <= passage.end]
        rules.append(CardRule(passage, said, fingerprint(said, passage.lead, *passage.section[-1:]), own))
    return rules
