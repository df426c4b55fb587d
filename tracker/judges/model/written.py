"""Finding out whether a rule was missing, was ignored, or sat in a skill that never fired."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tracker.judges.model.excerpts import head, portable, size
from tracker.judges.model.requests import by_id, in_force, numbered_request, section
from tracker.judges.types import Case, Finding, SkillCard
from tracker.llm import Request, record
from tracker.llm.schemas import INTEGER
from tracker.wording.relevance import WordIndex, lines_of

# A file this short is shown whole, since the rule may be there in other words.
WHOLE_FILE_BYTES = 2000
LINES_OF_OWN_SKILL = 10
LINES_OF_OTHER_FILES = 5
LINE_BYTES = 300
MAX_OTHER_FILES = 12


@dataclass(frozen=True, slots=True)
class Line:
    file: str
    text: str


@dataclass(slots=True)
class Lookup:
    """A finding, and the lines that might state its rule already."""

    case: Case
    finding: Finding
    lines: list[Line]

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(line.file for line in self.lines))

    def settle(self, line: Line | None) -> None:
        finding = self.finding
        if line is None:
            finding.gap = "missing" if finding.skill else ""
            return
        card = next(card for card in self.case.skills if card.name == line.file)
        finding.gap = "ignored" if card in in_force(self.case) else "not_fired"
        finding.written_rule = line.text
        finding.skill, finding.suggested_name = card.name, ""
        finding.scope = "project" if card.kind == "memory" else "skill"
        finding.certain = finding.kind == "user"


def lookup_for(case: Case, finding: Finding) -> Lookup:
    query = f"{finding.title} {finding.expected} {finding.excerpt}"
    own = [card for card in case.skills if card.name == finding.skill]
    others = [card for card in in_force(case) if card.name != finding.skill][:MAX_OTHER_FILES]
    nearby = [line for card in others for line in _best_lines(card, query, LINES_OF_OTHER_FILES)]
    if sum(size(line.text) for line in nearby) > WHOLE_FILE_BYTES:
        best = WordIndex(line.text for line in nearby).best(query, LINES_OF_OTHER_FILES)
        nearby = [nearby[position] for position in sorted(best)]
    lines = [line for card in own for line in _best_lines(card, query, LINES_OF_OWN_SKILL)]
    return Lookup(case, finding, lines + nearby)


def _best_lines(card: SkillCard, query: str, limit: int) -> list[Line]:
    index = lines_of(card.body)
    whole = size(card.body) <= WHOLE_FILE_BYTES
    positions = range(len(index.texts)) if whole else sorted(index.best(query, limit))
    return [Line(card.name, index.texts[position]) for position in positions]


def written_request(lookups: Sequence[Lookup]) -> Request:
    files: dict[str, dict[int, str]] = {}
    for number, line in _numbered(lookups).items():
        files.setdefault(line.file, {})[number] = head(portable(line.text), LINE_BYTES)
    rules = [
        {"id": number, "rule": each.finding.title, "detail": head(each.finding.expected, 240), "files": each.files}
        for number, each in enumerate(lookups, 1)
    ]
    listing = [{"file": name, "lines": lines} for name, lines in files.items()]
    prompt = f"{section('FILES', listing)}\n\n{section('RULES', rules)}"
    item = record(id=INTEGER, line=INTEGER)
    return numbered_request("written", prompt, batch="rules", item=item, ids=range(1, len(lookups) + 1))


def settle(lookups: Sequence[Lookup], reply: dict[str, Any]) -> None:
    """The model only picks a number, so the line that gets quoted is one that exists."""
    lines = _numbered(lookups)
    for number, answer in by_id(reply["rules"], range(1, len(lookups) + 1)).items():
        lookup, line = lookups[number - 1], lines.get(answer["line"])
        lookup.settle(line if line and line.file in lookup.files else None)


def _numbered(lookups: Sequence[Lookup]) -> dict[int, Line]:
    return dict(enumerate(dict.fromkeys(line for lookup in lookups for line in lookup.lines), 1))
