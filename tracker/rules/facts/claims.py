"""What each check is given, and what it gives back."""

import re
from dataclasses import dataclass
from pathlib import Path

_CLAUSE_END = re.compile(r"[.;!?](?:\s|$)|,? (?:but|and|then) |, (?=(?:always |just )?(?:use|run)\b)| — ")
_DISOWNS = re.compile(
    r"\b(?:never|not|no|don['’]t|avoid|instead of|rather than|over|formerly|previously|used to|legacy|old|removed"
    r"|deleted|renamed|deprecated|was|e\.g|for example|such as|users?|consumers?)\b|❌",
    re.IGNORECASE,
)
_EXAMPLES = re.compile(r"\b(?:examples?|anti-?patterns?|never|don['’]?ts?|do not|avoid|history|changelog)\b", re.I)


@dataclass(frozen=True, slots=True)
class Spoken:
    """One line of a file."""

    text: str
    # The paragraph, item or code block that it is part of.
    passage: str
    # Its heading, and what introduces it.
    setting: str
    folder: Path

    def vouches_for(self, position: int) -> bool:
        """False for what the line forbids, recalls or only gives as an example."""
        clause = _CLAUSE_END.split(self.text[:position].replace("e.g.", "e.g"))[-1]
        return not _DISOWNS.search(clause) and not _EXAMPLES.search(self.setting)

    def names(self, word: str) -> bool:
        return bool(re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", self.text))


@dataclass(frozen=True, slots=True)
class Claim:
    says: str
    truth: str
    why: str
    # Where it stands in the line, and what belongs there; empty if that is not known.
    span: tuple[int, int]
    mend: str = ""
