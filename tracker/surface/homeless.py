"""Rules that keep coming back with no skill, or spread over several: candidates for a memory file."""

from collections import defaultdict
from dataclasses import dataclass

from tracker.models import Correction, Project, Repeat, Skill
from tracker.repeats import cards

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


def homeless_rules(heard_at_least: int, project: Project | None = None) -> list[HomelessRule]:
    rules = cards.top(project).filter(kind=Repeat.Kind.RULE, conversations__gte=heard_at_least, skill=None)
    found = {card.pk: card for card in rules.select_related("project")[:SHOWN]}
    columns = ("quotes__repeat", "pk", "skill", "issue", "issue__skill", "issue__skill__kind", "issue__status")
    rows = defaultdict(list)
    for row in Correction.objects.filter(quotes__repeat__in=list(found)).values_list(*columns, named=True):
        rows[row.quotes__repeat].append(row)
    return [
        HomelessRule(
            title=card.title,
            count=card.conversations,
            skills=sorted({row.issue__skill or row.skill for row in rows[number]} - {None}),
            group=card.key,
            project=None if card.habit else card.project,
            corrections=sorted({row.pk for row in rows[number] if not row.issue}),
            issues=sorted({row.issue for row in rows[number] if row.issue__status == "open"}),
        )
        for number, card in found.items()
        if all(row.issue__skill__kind != Skill.Kind.MEMORY for row in rows[number])
    ]
