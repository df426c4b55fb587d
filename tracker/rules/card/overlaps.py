"""Rules that say the same thing twice, or cannot both be followed."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tracker.rules.card.types import CardRule
from tracker.rules.lines import Line
from tracker.rules.splitting import split_rules
from tracker.skillfiles.passages import Passage
from tracker.skills.sayings import statement
from tracker.skills.shelf import RulesFile
from tracker.skills.stances import opposes, recommends_the_refused
from tracker.wording import conflicts
from tracker.wording.similarity import word_vector
from tracker.wording.tokens import sentences, words

SAME, RELATED = 0.8, 0.3
_MOST = 10
# A word that is in more rules than this finds no pair by itself.
_COMMON = 200
_CONDITIONS = frozenset({"if", "when", "unless", "except", "only", "before", "after", "until", "without"})
_NEGATIONS = frozenset({"never", "not", "dont", "no", "avoid"})
_OUTRIGHT = re.compile(r"\b(?:never|always|must|do not|don['’]t|avoid|prefer|use)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Written:
    file: RulesFile
    passage: Passage
    statement: str


class Overlaps:
    """Every rule of some files, indexed by its words."""

    def __init__(self, files: Sequence[RulesFile]) -> None:
        self._rules = [_Written(file, rule, statement(rule)) for file in files for rule in split_rules(file.text)]
        self._holders: dict[str, list[int]] = defaultdict(list)
        for index, rule in enumerate(self._rules):
            for term in word_vector(rule.statement):
                self._holders[term].append(index)

    def mark(self, rule: CardRule, own: RulesFile, comes_with: Callable[[RulesFile, RulesFile], bool]) -> None:
        """`comes_with(a, b)` says whether an agent has file b whenever it has a."""
        ours = _Written(own, rule.passage, statement(rule.passage))
        for alike, other in self._near(ours):
            together = comes_with(own, other.file)
            if _contradict(ours, other):
                if together or comes_with(other.file, own):
                    rule.contradictions.append(Line.of(other.file, other.passage, loaded=together))
            elif (
                alike >= SAME and _marks(ours, _NEGATIONS) == _marks(other, _NEGATIONS) and not _are_twins(ours, other)
            ):
                rule.duplicates.append(Line.of(other.file, other.passage, loaded=together and _covers(other, ours)))
        rule.duplicates = sorted(rule.duplicates, key=lambda line: not line.loaded)[:_MOST]
        del rule.contradictions[_MOST:]

    def _near(self, rule: _Written) -> list[tuple[float, _Written]]:
        ours = word_vector(rule.statement)
        rare = sorted(ours, key=lambda term: len(self._holders[term]))
        found = {index for term in rare for index in self._holders[term][:_COMMON]}
        near = []
        for other in map(self._rules.__getitem__, sorted(found)):
            theirs = word_vector(other.statement)
            alike = sum(weight * theirs.get(term, 0) for term, weight in ours.items())
            if alike >= RELATED and (other.file.path, other.passage.line) != (rule.file.path, rule.passage.line):
                near.append((alike, other))
        return near


def _marks(rule: _Written, kind: frozenset[str]) -> bool:
    return not kind.isdisjoint(words(rule.statement))


def _are_twins(one: _Written, other: _Written) -> bool:
    """The same sentence about two things: "run `pnpm build`" and "run `pnpm test`"."""
    named = [set(re.findall(r"`[^`]+`", rule.statement)) for rule in (one, other)]
    terms = [word_vector(rule.statement).keys() for rule in (one, other)]
    is_swap = len(terms[0] - terms[1]) == len(terms[1] - terms[0]) == 1
    return is_swap or bool(named[0] - named[1] and named[1] - named[0])


def _is_general(rule: _Written) -> bool:
    """Not a step of a procedure, nor an item under a condition."""
    is_step = re.match(r"\s*(?:\d+[.)]|- \[)", rule.passage.source) or re.match(
        r"(?i)(?:step|phase) ", "".join(rule.passage.section[-1:])
    )
    return not is_step and _CONDITIONS.isdisjoint(words(rule.passage.lead)) and rule.passage.kind != "row"


def _contradict(one: _Written, other: _Written) -> bool:
    if not (_is_general(one) and _is_general(other)):
        return False
    pairs = ((a, b) for a in sentences(one.statement)[:4] for b in sentences(other.statement)[:4])
    return any(
        (_OUTRIGHT.search(a) or _OUTRIGHT.search(b))
        and _CONDITIONS.intersection(words(a)) == _CONDITIONS.intersection(words(b))
        and _disagree(a, b)
        for a, b in pairs
    )


def _disagree(one: str, other: str) -> bool:
    has_one_subject = word_vector(one).keys() == word_vector(other).keys()
    if has_one_subject or conflicts(one, other):
        return opposes(one, other)
    return recommends_the_refused(one, other) or recommends_the_refused(other, one)


def _covers(other: _Written, rule: _Written) -> bool:
    """Whether nothing would be lost if only `other` stayed."""
    same_terms = _CONDITIONS.intersection(words(other.statement)) == _CONDITIONS.intersection(words(rule.statement))
    same_place = other.file == rule.file and (other.passage.section, other.passage.lead) == (
        rule.passage.section,
        rule.passage.lead,
    )
    is_anywhere = _is_general(other) and _is_general(rule) and bool(_OUTRIGHT.search(other.statement))
    has_every_word = word_vector(rule.statement).keys() <= word_vector(other.statement).keys()
    return has_every_word and same_terms and (is_anywhere or (same_place and _is_general(rule)))
