"""Rules that keep coming back with no skill, or spread over several: candidates for a memory file."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import CharField, Count, F, Q, QuerySet
from django.db.models.functions import Coalesce

from tracker.models import Correction, Project, Skill

SHOWN = 50


@dataclass(frozen=True)
class HomelessRule:
    title: str
    count: int
    skills: list[str]
    group: str
    project: Project | None
    # Its corrections that are not filed yet, and the open issues that hold the others.
    corrections: list[int]
    issues: list[int]

    @property
    def memory_file(self) -> str:
        # Every command imports this module at start-up, and most need no skill files.
        from tracker.skills import memory_name

        return memory_name(self.project)


def homeless_rules(heard_at_least: int) -> list[HomelessRule]:
    grouped = Correction.objects.filter(group__gt="").exclude(reason__in=["one_off", "rejudged", "rejected"])
    columns = ("pk", "group", "title", "occasion", "score", "project", "skill", "issue")
    groups = defaultdict(list)
    for row in grouped.filter(group__in=_most_heard(grouped, heard_at_least)).values(
        *columns, "issue__skill", "issue__status"
    ):
        groups[row["group"]].append(row)
    found = sorted(groups.values(), key=lambda rows: (-_count(rows), rows[0]["pk"]))
    projects = Project.objects.in_bulk({_only_project(rows) for rows in found} - {None})
    return [
        HomelessRule(
            title=max(rows, key=lambda row: row["score"])["title"],
            count=_count(rows),
            skills=sorted(_homes(rows) - {""}),
            group=rows[0]["group"],
            project=projects.get(_only_project(rows)),
            corrections=sorted(row["pk"] for row in rows if not row["issue"]),
            issues=sorted({row["issue"] for row in rows if row["issue__status"] == "open"}),
        )
        for rows in found
    ]


def _count(rows: list[Any]) -> int:
    return len({row["occasion"] for row in rows if row["issue__status"] != "closed"})


def _homes(rows: list[Any]) -> set[str]:
    return {row["issue__skill"] or row["skill"] or "" for row in rows}


def _most_heard(grouped: QuerySet[Correction], heard_at_least: int) -> list[str]:
    """The groups that are in no memory file, and mostly in no skill or else in several."""
    unrouted = Q(issue=None, skill=None)
    totals = grouped.values("group").annotate(
        heard=Count("occasion", distinct=True, filter=Q(issue=None) | Q(issue__status="open")),
        unrouted=Count("occasion", distinct=True, filter=unrouted),
        in_memory=Count("pk", filter=Q(issue__skill__kind=Skill.Kind.MEMORY)),
        homes=Count(Coalesce("issue__skill", "skill", output_field=CharField()), distinct=True),
    )
    homeless = totals.filter(Q(homes__gt=1) | Q(heard__lt=F("unrouted") * 2), heard__gte=heard_at_least, in_memory=0)
    return list(homeless.order_by("-heard", "group").values_list("group", flat=True)[:SHOWN])


def _only_project(rows: list[Any]) -> Any:
    """A rule heard in one project is that project's; one heard in several is the person's."""
    projects = {row["project"] for row in rows}
    return projects.pop() if len(projects) == 1 else None
