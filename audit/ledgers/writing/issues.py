"""The issues that an export holds, with what it needs of their guards and evidence."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from audit.ledgers import columns, marks
from audit.ledgers.tracking import standing
from tracker.lib.batches import matching
from tracker.models import Correction, Guard, Issue, Project


@dataclass(frozen=True)
class Exported:
    issue: Issue
    guard: Guard | None
    tasks: list[str]

    @cached_property
    def columns(self) -> dict[str, str]:
        """With their marks, so that an edit to the export can be told when it comes back."""
        dumped = columns.dump(self.issue)
        state = {"skill": self.issue.skill_id, "status": standing(self.issue)}
        return dumped | {marks.COLUMN: marks.dump(dumped | state)}


def exported_issues(project: Project | None) -> list[Exported]:
    """A project's are those heard in it, and those of its own skills."""
    rows = Issue.objects.select_related("project", "closing_proof", "skill").order_by("pk")
    if project:
        heard_there = Correction.objects.filter(project=project).values("issue")
        rows = rows.filter(Q(project=project) | Q(skill__project=project) | Q(pk__in=heard_there))
    found = list(rows)
    ids = [issue.pk for issue in found]
    live = Guard.objects.filter(retired_at=None).order_by("pk")
    guards = {guard.issue_id: guard for guard in matching(live, "issue", ids)}
    tasks = defaultdict(set)
    for issue_id, task in matching(Correction.objects.exclude(task="").values_list("issue", "task"), "issue", ids):
        tasks[issue_id].add(task)
    return [Exported(issue, guards.get(issue.pk), sorted(tasks[issue.pk])) for issue in found]
