"""Branches, scripts, package managers and paths that the repository contradicts."""

from collections.abc import Iterator

from audit.garden.findings import Document, Flaw, Kind, Report
from tracker.rules.facts import Repository, stale_facts
from tracker.skillfiles.parse import parse_skill, text_if_readable
from tracker.skills.shelf import PAGE, pages_of


def wrong_facts(document: Document, repository: Repository, dead: list[Flaw]) -> list[Flaw]:
    """Each once a file. A README and a library's skill also speak of other people's projects, so they are left out."""
    if document.portable or document.kind in ("readme", "index"):
        return []
    reported = {flaw.token.removeprefix("./") for flaw in dead}
    flaws: dict[str, Flaw] = {}
    for fact in stale_facts(document.text, repository, document.path.parent):
        if fact.says not in reported:
            detail, replacement = fact.why[0].lower() + fact.why[1:].rstrip("."), fact.truth if fact.new else ""
            flaws.setdefault(
                fact.says, Flaw(document.relative, fact.line, Kind.STALE_FACT, fact.says, detail, replacement)
            )
    return list(flaws.values())


def other_pages(report: Report) -> Iterator[Document]:
    """Those that a project's memory files send the agent to. Only their facts are checked."""
    known = {document.path.resolve() for document in report.documents}
    memory = [document.path for document in report.documents if document.kind == "memory" and not document.portable]
    for path in pages_of(report.root, memory) if memory else ():
        if path.resolve() not in known:
            text, relative = text_if_readable(path), path.relative_to(report.root).as_posix()
            yield Document(path, relative, PAGE, path.stem, text, parse_skill(text, fallback_name=path.stem))
