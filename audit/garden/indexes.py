"""Tables and lists of skills that have drifted from the skills that exist."""

import re
from collections.abc import Iterator

from audit.garden.findings import Document, Flaw, Kind
from audit.garden.markdown import Entry, Series

_NAME = r"[/$]?([a-z0-9][a-z0-9:_-]{0,99})/?"
_MARKED_NAME = re.compile(rf"(?:\*\*|\[)*`{_NAME}`|\[?\*\*{_NAME}\*\*|\[{_NAME}\]\(")
_BARE_NAME = re.compile(_NAME)
_SKILL_HEADER = re.compile(r"\W*(?:(?:use|load|which|agent) )?skills?(?: name| to (?:use|load))?\W*", re.IGNORECASE)
_ABOUT_SKILLS = re.compile(r"\bskills?\b", re.IGNORECASE)
_FEW = 20
_NO_SKILL = frozenset({"none", "no", "any", "all", "tbd", "todo", "skill-name", "my-skill", "your-skill"})


def index_drift(series: dict[str, list[Series]], documents: list[Document]) -> Iterator[Flaw]:
    """`series` holds each document's lists and table columns, by its relative path."""
    skills = [document for document in documents if document.kind == "skill"]
    known = {name for document in documents for name in (document.name, document.parsed.name)}
    indexes = []
    for document in documents:
        if document.kind not in ("memory", "readme", "index", "rule") or not skills:
            continue
        listed = [named for one in series[document.relative] for named in _skills_listed(one, known, document)]
        indexes += [document] if listed or document.kind == "index" else []
        for name, line in dict(reversed(listed)).items():
            # A name with a colon belongs to a plugin, which may be installed from elsewhere.
            if name not in known and ":" not in name:
                yield Flaw(document.relative, line, Kind.MISSING_SKILL, name, "no skill has this name")
    mentioned = {word for index in indexes for word in re.findall(r"[\w-]+", index.text)}
    unlisted = [skill for skill in skills if indexes and mentioned.isdisjoint({skill.name, skill.parsed.name})]
    # A short pick from a large library was never meant to be complete.
    if len(unlisted) <= max(_FEW, len(skills) // 2):
        detail = f"not in {', '.join(index.relative for index in indexes)}"
        yield from (Flaw(skill.relative, 1, Kind.UNLISTED_SKILL, skill.name, detail, advice=True) for skill in unlisted)


def _skills_listed(series: Series, known: set[str], document: Document) -> list[tuple[str, int]]:
    """The names and lines in a list or column, if it is one of skills."""
    headed = series.column is not None and bool(_SKILL_HEADER.fullmatch(series.header))
    named = [(name, entry.line) for entry in series.entries for name in _names(entry, headed) if name not in _NO_SKILL]
    hits = sum(name in known for name, _ in named)
    announced = document.kind == "index" or _ABOUT_SKILLS.search(f"{series.heading} {series.header}")
    mostly_skills = hits * 2 >= len(named) and hits >= (1 if announced or series.column is not None else 3)
    return named if headed or mostly_skills else []


def _names(entry: Entry, headed: bool) -> list[str]:
    source = entry.source[:1000]
    if headed and (bare := _BARE_NAME.fullmatch(source)):
        return [bare[1]]
    matches = list(_MARKED_NAME.finditer(source)) if headed else [_MARKED_NAME.match(source)]
    return [match[match.lastindex or 0] for match in matches if match and "](http" not in source]
