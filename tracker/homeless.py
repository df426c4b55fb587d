"""Rules that keep coming back with no skill, or spread over several: candidates for a memory file."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from tracker.models import Correction, Project, Skill

NEWEST_GROUPED = 5_000
SHOWN = 50


@dataclass(frozen=True)
class HomelessRule:
    title: str
    count: int
    memory_file: str
    skills: list[str]
    group: str
    project: Project | None
    # Its corrections that are not filed yet, and the open issues that hold the others.
    corrections: list[int]
    issues: list[int]


def homeless_rules(heard_at_least: int) -> list[HomelessRule]:
    # Every command imports this module at start-up, and most need no skill files.
    from tracker.skills import memory_name

    grouped = Correction.objects.filter(group__gt="").exclude(reason__in=["one_off", "rejudged", "rejected"])
    columns = ("pk", "group", "title", "occasion", "score", "project", "skill", "issue")
    groups = defaultdict(list)
    for row in grouped.values(*columns, "issue__skill", "issue__skill__kind", "issue__status")[:NEWEST_GROUPED]:
        groups[row["group"]].append(row)
    found = [rows for rows in groups.values() if _count(rows) >= heard_at_least and _has_no_home(rows)]
    found = sorted(found, key=lambda rows: (-_count(rows), rows[0]["pk"]))[:SHOWN]
    projects = Project.objects.in_bulk({_only_project(rows) for rows in found} - {None})
    files = {number: memory_name(projects.get(number)) for number in {_only_project(rows) for rows in found}}
    return [
        HomelessRule(
            title=max(rows, key=lambda row: row["score"])["title"],
            count=_count(rows),
            memory_file=files[_only_project(rows)],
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


def _has_no_home(rows: list[Any]) -> bool:
    if any(row["issue__skill__kind"] == Skill.Kind.MEMORY for row in rows):
        return False
    return len(_homes(rows)) > 1 or _homes(rows) == {""}


def _only_project(rows: list[Any]) -> Any:
    """A rule heard in one project is that project's; one heard in several is the person's."""
    projects = {row["project"] for row in rows}
    return projects.pop() if len(projects) == 1 else None
