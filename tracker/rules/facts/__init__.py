"""What a file says of its repository that the repository contradicts. Each check needs evidence, not mere absence."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tracker.lib.markdown import split_frontmatter
from tracker.rules.facts.branches import wrong_branches
from tracker.rules.facts.claims import Claim, Spoken
from tracker.rules.facts.packages import wrong_managers, wrong_scripts
from tracker.rules.facts.paths import wrong_paths
from tracker.rules.facts.repository import Repository
from tracker.skillfiles.passages import passages

__all__ = ["Repository", "StaleFact", "mended", "stale_facts"]

_CHECKS = {
    "branch": wrong_branches,
    "package manager": wrong_managers,
    "script": wrong_scripts,
    "path": wrong_paths,
}
_LONGEST_LINE = 2000


@dataclass(frozen=True, slots=True)
class StaleFact:
    line: int
    kind: str
    says: str
    # Empty if it is gone, and nothing is known to have taken its place.
    truth: str
    # The whole line, and the same with every wrong fact on it mended. `new` is empty if this one cannot be.
    old: str
    new: str
    why: str


def stale_facts(text: str, repository: Repository, folder: Path | None = None) -> list[StaleFact]:
    """`folder` holds the file, whose paths may count from there."""
    facts = []
    for number, spoken in _lines(text, folder or repository.root):
        claims = [(kind, claim) for kind, check in _CHECKS.items() for claim in check(spoken, repository)]
        new = _respelled(spoken.text, [claim for _, claim in claims])
        for kind, claim in {(kind, claim.says): (kind, claim) for kind, claim in claims}.values():
            facts.append(
                StaleFact(number, kind, claim.says, claim.truth, spoken.text, new if claim.mend else "", claim.why)
            )
    return facts


def mended(text: str, facts: list[StaleFact], first_line: int = 1) -> str:
    """`text`, which starts at that line of the file, with those facts put right."""
    new = {fact.line: fact.new for fact in facts if fact.new}
    return "\n".join(new.get(number, line) for number, line in enumerate(text.split("\n"), first_line))


def _lines(text: str, folder: Path) -> Iterator[tuple[int, Spoken]]:
    body_start = text.count("\n", 0, split_frontmatter(text)[1])
    around = {line: passage for passage in passages(text) for line in range(passage.line, passage.end + 1)}
    for number, line in enumerate(text.split("\n")[body_start:], body_start + 1):
        if (passage := around.get(number)) and len(line) <= _LONGEST_LINE:
            heading = "".join(passage.section[-1:])
            yield number, Spoken(line, passage.text[:_LONGEST_LINE], f"{heading}\n{passage.lead}", folder)


def _respelled(line: str, claims: list[Claim]) -> str:
    limit = len(line)
    for claim in sorted((claim for claim in claims if claim.mend), key=lambda claim: -claim.span[0]):
        start, end = claim.span
        if end <= limit:
            line, limit = line[:start] + claim.mend + line[end:], start
    return line
