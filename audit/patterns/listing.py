"""Stored patterns as the report and the admin show them."""

import datetime
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from audit.models import CONTRACT_FIELDS, Learning, Pattern, PatternEvidence, PatternRun
from audit.patterns.shapes import cue_in
from tracker.lib.text import clip, counted
from tracker.models import Correction, Project

WATCHED = Q(breadth=Pattern.Breadth.ONE, covered_by="")
COVERED = ~Q(covered_by="")
RANKED = Q(covered_by="") & ~Q(breadth=Pattern.Breadth.ONE)
PREVENTABILITY = {1: "takes judgement", 2: "a rule helps", 3: "a program can catch it"}


@dataclass(frozen=True)
class Case:
    row: Learning | Correction
    project: Project | None
    date: datetime.date | None
    title: str
    text: str
    pattern_name: str

    @property
    def cue(self) -> str:
        """The sentence that put it under a common shape, where its title does not show why."""
        words = cue_in(self.pattern_name, f"{self.title}. {self.text}").rstrip(".")
        return "" if words in self.title or self.title.rstrip(".") in words else clip(words, 240)


def last_run() -> PatternRun | None:
    return PatternRun.objects.order_by("pk").last()


def cases_of(patterns: QuerySet[Pattern]) -> dict[int, list[Case]]:
    """By pattern. Each repository's newest case comes first, so that the start of a list shows its breadth."""
    rows = PatternEvidence.objects.filter(pattern__in=patterns).annotate(name=F("pattern__name"))
    cases = defaultdict(list)
    for row in rows.select_related("learning__project", "correction__project").order_by("pk"):
        if learning := row.learning:
            case = Case(learning, learning.project, learning.date, learning.title, learning.body, row.name)
        elif said := row.correction:
            case = Case(said, said.project, timezone.localdate(said.said_at), said.title, said.quote, row.name)
        else:
            continue
        cases[row.pattern_id].append(case)
    for own in cases.values():
        own.sort(key=lambda case: case.date or datetime.date.min, reverse=True)
        firsts = {case.project: case for case in reversed(own)}
        own.sort(key=lambda case: case is not firsts[case.project])
    return cases


def terms_of(pattern: Pattern) -> list[tuple[str, str]]:
    return [(label, pattern.draft.get(name, "")) for name, label in CONTRACT_FIELDS.items()]


def reach_of(pattern: Pattern) -> str:
    reach = f"{counted(pattern.times, 'time')} in {counted(pattern.projects, 'repository', 'repositories')}"
    return f"{reach} of {counted(pattern.products, 'product')}" if pattern.projects > 1 else reach


def method_of(run: PatternRun) -> str:
    if run.used_model:
        return f"The model {run.judge} named the clusters and checked those that cross repositories."
    return (
        f"No language model was used: {'embeddings' if run.judge == 'embeddings' else 'shared words'} proposed these "
        "clusters, and nothing checked them. Some may share only a topic, an uncommon failure told in other words "
        "is missed, and the actions and contracts are stock drafts."
    )


def returns_of(run: PatternRun) -> str:
    if not run.earlier:
        is_first = not PatternRun.objects.filter(pk__lt=run.pk).exists()
        return "This is the first run, so none came back." if is_first else "The last run had no patterns to come back."
    returned = f"{run.came_back} of the last run's {counted(run.earlier, 'pattern')} came back"
    return f"{returned}, {run.grew} with new evidence." if run.came_back else f"{returned}."
