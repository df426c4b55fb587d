"""What a scan reads and what it reports."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from tracker.lib.text import fingerprint
from tracker.skillfiles.parse import ParsedSkill


class Kind(StrEnum):
    DEAD_PATH = "DEAD-PATH"
    DEAD_LINK = "DEAD-LINK"
    MISSING_SKILL = "MISSING-SKILL"
    UNLISTED_SKILL = "UNLISTED-SKILL"
    FRONTMATTER = "FRONTMATTER"
    UNREADABLE = "UNREADABLE"
    STALE_FACT = "STALE-FACT"
    STALE_CLAIM = "STALE-CLAIM"


@dataclass(frozen=True, slots=True)
class Flaw:
    # The POSIX path from the scanned root.
    file: str
    line: int
    kind: Kind
    # The path, link, name, field or claim at fault, as written.
    token: str
    detail: str = ""
    # What to write in the token's place, where that is known.
    replacement: str = ""
    # Worth knowing, but no reason to fail.
    advice: bool = False
    # The remedy changes a description, and with it when the skill fires.
    needs_contract: bool = False

    @property
    def id(self) -> str:
        """Stays the same while the fault does, even when lines move."""
        return fingerprint(self.file, self.kind, self.token)[:8]


@dataclass(frozen=True)
class Document:
    path: Path
    relative: str
    # A skill file's kind, or "readme" or "index".
    kind: str
    # The name that its place gives it.
    name: str
    text: str
    parsed: ParsedSkill
    has_byte_order_mark: bool = False
    # Written for other people's projects, so a path in it need not be in this one.
    portable: bool = False

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


@dataclass(slots=True)
class Report:
    root: Path
    documents: list[Document] = field(default_factory=list)
    findings: list[Flaw] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def document_of(self, finding: Flaw) -> Document | None:
        return next((document for document in self.documents if document.relative == finding.file), None)

    @property
    def faults(self) -> list[Flaw]:
        return [finding for finding in self.findings if not finding.advice]
