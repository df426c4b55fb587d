"""Which passages of a file say a rule, or its opposite. Words decide; a small embedding model may help."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from tracker.skillfiles.passages import Passage, passages, plain
from tracker.skills.stances import opposes, recommends_the_refused
from tracker.wording import conflicts
from tracker.wording.commonplaces import commonplace
from tracker.wording.imperative import starts_with_verb
from tracker.wording.keys import without_opening
from tracker.wording.similarity import TextIndex, word_vector
from tracker.wording.tokens import sentences

# The share of the rule's words, by rarity, that a sentence must hold, and how much of the sentence they must be.
COVERED, ALIKE = 0.75, 0.45
# With fewer of its words than that, a sentence must mean nearly the same.
NEARLY_ALIKE, SAME_MEANING = 0.3, 0.7
_COMPARED_BY_MEANING = 40
_LONGEST = 400
DUTY = re.compile(
    r"\b(?:must|never|always|should(?:n['’]t)?|do not|don['’]t|avoid|prefer|forbidden|not allowed|make sure|ensure"
    r"|instead of|is required|are required|mandatory)\b|^(?:no|only) \w",
    re.IGNORECASE,
)
FORBIDS = re.compile(
    r"(?:^|\b(?:you|we|agents?|will|must|should|what|things) )(?:must |should )?"
    r"(?:never|not|do not|don['’]?ts?|avoid|forbidden|anti-?patterns?)(?: to do| do| these)?\W*$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Saying:
    passage: Passage
    # From 0 to 1.
    closeness: float
    opposes: bool = False


class Wordings:
    """The ways in which a person has put one rule."""

    def __init__(self, texts: Iterable[str], *, meaning: bool = False) -> None:
        self.texts = list(dict.fromkeys(filter(None, (without_opening(text[:_LONGEST]) for text in texts))))
        self._vectors = [vector for text in self.texts if (vector := word_vector(text))]
        self._terms = {term for vector in self._vectors for term in vector}
        # The first wording decides, unless it is too garbled to and most of the others agree.
        names = [commonplace(text) for text in self.texts] or [""]
        self._commonplace = names[0] or max(names, key=names.count)
        self._meaning = meaning

    def found_in(self, text: str) -> list[Saying]:
        """In the file's order."""
        found: dict[int, Saying] = {}
        unsure: list[tuple[float, Passage, str]] = []

        def keep(passage: Passage, sentence: str, closeness: float) -> None:
            saying = Saying(passage, closeness, self._is_opposed_by(sentence))
            # "The database mock is in tests/db" has the words of "never mock the database", but tells nobody to.
            if saying.opposes and not (
                DUTY.search(sentence) or starts_with_verb(sentence) or conflicts(self.texts[0], sentence)
            ):
                return
            earlier = found.get(passage.line, saying)
            found[passage.line] = max(earlier, saying, key=lambda each: (not each.opposes, each.closeness))

        for passage, sentence in _sentences(text) if self._commonplace else _sentences_with(self._terms, text):
            alike, is_sure = self._by_words(sentence)
            if is_sure:
                keep(passage, sentence, alike)
            elif alike >= NEARLY_ALIKE:
                unsure.append((alike, passage, sentence))
        unsure = sorted(unsure, key=lambda each: -each[0])[: _COMPARED_BY_MEANING if self._meaning else 0]
        for (alike, passage, sentence), meant in zip(
            unsure, self._by_meaning([each[2] for each in unsure]), strict=True
        ):
            if meant >= SAME_MEANING and passage.kind != "code":
                keep(passage, sentence, alike)
        return sorted(found.values(), key=lambda saying: saying.passage.line)

    def said_in(self, text: str) -> list[Saying]:
        return [saying for saying in self.found_in(text) if not saying.opposes]

    def _by_words(self, sentence: str) -> tuple[float, bool]:
        theirs = word_vector(sentence)
        best, is_sure = 0.0, bool(self._commonplace) and commonplace(sentence) == self._commonplace
        for ours in self._vectors:
            shared = ours.keys() & theirs.keys()
            alike = sum(ours[term] * theirs[term] for term in shared)
            covered = sum(ours[term] ** 2 for term in shared)
            is_sure |= covered >= COVERED and alike >= ALIKE and (len(shared) > 1 or len(theirs) == 1)
            best = max(best, alike)
        is_opposite = best >= NEARLY_ALIKE and opposes(self.texts[0], sentence)
        return best, is_sure or is_opposite or recommends_the_refused(self.texts[0], sentence)

    def _is_opposed_by(self, sentence: str) -> bool:
        """Two wordings of one well-known rule agree, though one may forbid what the other avoids."""
        if self._commonplace and commonplace(sentence) == self._commonplace:
            return False
        return opposes(self.texts[0], sentence) or recommends_the_refused(self.texts[0], sentence)

    def _by_meaning(self, candidates: Sequence[str]) -> list[float]:
        if not candidates:
            return []
        index = TextIndex([*self.texts, *candidates])
        rows = [index.row(position)[len(self.texts) :] for position in range(len(self.texts))]
        return [float(max(column)) for column in zip(*rows, strict=True)]


def statement(passage: Passage) -> str:
    """The rule as it reads alone: an item under "Never:" says the opposite of its own words."""
    lead = passage.lead or (passage.section[-1] if passage.section else "")
    if passage.kind != "item" or not FORBIDS.search(lead) or DUTY.search(passage.text):
        return passage.text
    text = passage.text[0].lower() + passage.text[1:] if passage.text[1:2].islower() else passage.text
    return f"{'Never' if starts_with_verb(text) else 'Avoid'} {text}"


@lru_cache(maxsize=512)
def _sentences(text: str) -> list[tuple[Passage, str]]:
    return [(each, sentence) for passage in passages(text) for each, sentence in _pieces(passage)]


def _sentences_with(terms: set[str], text: str) -> list[tuple[Passage, str]]:
    found, positions = _sentences(text), _positions(text)
    return [found[position] for position in sorted({each for term in terms for each in positions.get(term, ())})]


@lru_cache(maxsize=512)
def _positions(text: str) -> dict[str, list[int]]:
    """For each term, which of the text's sentences hold it."""
    positions = defaultdict(list)
    for position, (_, sentence) in enumerate(_sentences(text)):
        for term in word_vector(sentence):
            positions[term].append(position)
    return positions


def _pieces(passage: Passage) -> Iterator[tuple[Passage, str]]:
    """Its sentences, and a short passage whole. Each line of a code block stands alone."""
    if passage.kind != "code":
        said = statement(passage)
        whole = [said] if len(said) <= _LONGEST // 2 else []
        yield from ((passage, piece[:_LONGEST]) for piece in dict.fromkeys([*whole, *sentences(said)]))
        return
    for number, line in enumerate(passage.source.split("\n"), passage.line):
        yield replace(passage, line=number, end=number, source=line, text=plain(line)), plain(line)[:_LONGEST]
