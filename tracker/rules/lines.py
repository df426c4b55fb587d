"""Some lines of a file, as evidence."""

from dataclasses import dataclass
from pathlib import Path

from tracker.skillfiles.passages import Passage
from tracker.skills.shelf import RulesFile


@dataclass(frozen=True, slots=True)
class Line:
    path: Path
    # As it is shown: from the top of the checkout, or of the home folder.
    file: str
    line: int
    end: int
    # Those lines exactly, and the same with a wrong fact mended; empty if there is none, or no mend is known.
    old: str
    new: str = ""
    # Whether the agent has it at the moment that matters, and if not, why.
    loaded: bool = False
    note: str = ""
    skill: str = ""

    @classmethod
    def of(cls, file: RulesFile, passage: Passage, *, new: str = "", loaded: bool = False, note: str = "") -> "Line":
        return cls(file.path, file.file, passage.line, passage.end, passage.source, new, loaded, note, file.skill)

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"
