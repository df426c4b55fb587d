"""Learnings and captured corrections in one form, and the clusters made of them."""

import datetime
from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Q
from django.utils import timezone

from audit.ledgers.reading.labels import label_of
from audit.ledgers.tracking import IMPORTED
from audit.models import Learning, Pattern
from tracker.lib.markdown import without_code
from tracker.lib.text import clip, one_line
from tracker.models import Correction, Issue, Project

MAX_OBSERVATIONS = 5_000
GIST_CHARACTERS = 1_200
_BOOKKEEPING = {
    *("logged", "priority", "status", "area", "date", "ts", "timestamp", "agent", "author", "outcome", "tags", "id"),
    *("source", "refs", "locked", "confidence", "project", "wave", "related files", "severity", "task", "issue"),
}
_EMPTY_LABELS = {"summary", "detail", "details", "text", "body", "description"}


@dataclass(frozen=True, eq=False)
class Observation:
    """One learning, or the corrections of one rule in one project."""

    title: str
    gist: str
    project: Project | None
    date: datetime.date | None
    times: int = 1
    issue: Issue | None = None
    pattern_key: str = ""
    learning: int | None = None
    corrections: tuple[int, ...] = ()
    # Kept out of the gist, since unrelated rules are often given in one situation.
    scenario: str = ""

    @property
    def account(self) -> str:
        """All that it says beyond its title."""
        return f"{self.scenario}: {self.gist}" if self.scenario else self.gist

    @property
    def evidence(self) -> set[tuple[int | None, int | None]]:
        """As the learning and the correction of PatternEvidence."""
        return {(self.learning, None)} if self.learning else {(None, pk) for pk in self.corrections}


@dataclass
class Cluster:
    members: list[Observation]
    name: str
    shape: str
    covered_by: str = ""
    preventability: int = 1
    action_kind: str = ""
    action: str = ""
    skill: str | None = None
    contract: dict[str, str] = field(default_factory=dict)

    @property
    def projects(self) -> list[Project]:
        return list(dict.fromkeys(member.project for member in self.members if member.project))

    @property
    def products(self) -> int:
        """A project with no product is one by itself."""
        return len({project.product.strip().casefold() or project.pk for project in self.projects})

    @property
    def times(self) -> int:
        return sum(member.times for member in self.members)

    @property
    def breadth(self) -> Pattern.Breadth:
        if len(self.projects) < 2:
            return Pattern.Breadth.ONE
        return Pattern.Breadth.PRODUCTS if self.products > 1 else Pattern.Breadth.PROJECTS

    @property
    def score(self) -> int:
        return self.times * len(self.projects) * self.preventability


def gather() -> tuple[list[Observation], int]:
    """The newest observations, in an order that does not depend on row ids, and how many older ones were left out."""
    found = [*_learnings(), *_corrections()]
    found.sort(
        key=lambda each: (each.date or datetime.date.min, each.title, each.gist, str(each.project)), reverse=True
    )
    return found[:MAX_OBSERVATIONS], max(len(found) - MAX_OBSERVATIONS, 0)


def _learnings() -> list[Observation]:
    found, counted = [], set()
    for row in Learning.objects.select_related("project", "issue").order_by("pk").iterator():
        if issue := row.issue:
            # Its count is that of all its entries together, and what was captured since stands by itself.
            times = 0 if issue.pk in counted else _imported_count(issue)
            counted.add(issue.pk)
        else:
            times = 1
        gist, key = _gist(row.title, row.body), issue.pattern_key if issue else ""
        found.append(Observation(row.title, gist, row.project, row.date, times, issue, key, learning=row.pk))
    return found


def _imported_count(issue: Issue) -> int:
    return issue.base_count + issue.corrections.filter(judge=IMPORTED).count() if issue.count > 1 else 1


def _corrections() -> list[Observation]:
    """Lasting ones only: not what waits for review, nor what was set aside as a one-off."""
    lasting = Q(state__in=(Correction.State.FILED, Correction.State.NEEDS_SKILL)) | Q(reason="general")
    rows = Correction.objects.filter(lasting).exclude(judge=IMPORTED).select_related("project", "issue__skill")
    groups = defaultdict(list)
    for row in rows.defer("context").order_by("said_at", "pk").iterator():
        groups[row.issue_id or row.group or row.rule_key or row.key, row.project_id].append(row)
    return [
        Observation(
            own[0].issue.title if own[0].issue else own[0].title,
            _gist("", f"{own[0].quote}\n{own[0].cause}"),
            own[0].project,
            timezone.localdate(own[-1].said_at),
            len({row.occasion for row in own}),
            own[0].issue,
            own[0].pattern_key,
            corrections=tuple(row.pk for row in own),
            scenario=one_line(own[0].scenario).rstrip(".:"),
        )
        for own in groups.values()
    ]


def _gist(title: str, body: str) -> str:
    """What it says beyond its title, without code, headings and bookkeeping."""
    lines = [line for line in without_code(body[:10_000]).split("\n") if not line.startswith("#")]
    said = [line for line in lines if not (pair := label_of(line)) or pair[0] not in _BOOKKEEPING]
    said = [pair[1] if (pair := label_of(line)) and pair[0] in _EMPTY_LABELS else line for line in said]
    return clip(one_line(one_line(" ".join(said).replace("**", "")).replace(title, "")), GIST_CHARACTERS)
