"""The rows that belong to many issues, read in one query for all of them."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from typing import Any, TypeVar

from django.db.models import Model, QuerySet, prefetch_related_objects

from tracker.lib.batches import batches, matching
from tracker.models import Correction, Issue, ProposalItem

Row = TypeVar("Row", bound=Model)

_READ_AS: dict[type[Model], QuerySet[Any]] = {
    Correction: Correction.objects.select_related("conversation", "project").order_by("said_at", "pk"),
    ProposalItem: ProposalItem.objects.prefetch_related("proposal"),
}


class _Snapshot:
    def __init__(self, issues: list[Issue]) -> None:
        self._ids = {issue.pk for issue in issues}
        self._tables: dict[type[Model], dict[int, list[Any]]] = {}

    def table(self, model: type[Model]) -> dict[int, list[Any]]:
        if model not in self._tables:
            self._tables[model] = by_issue = defaultdict(list)
            for row in matching(_READ_AS.get(model, model._default_manager.order_by("pk")), "issue", self._ids):
                by_issue[row.issue_id].append(row)
        return self._tables[model]


def snapshots(issues: Iterable[Issue]) -> list[Issue]:
    """Copies for which `rows_of` reads each table once. They miss later changes, so keep them for one job only."""
    copies = [copy(issue) for issue in issues]
    shared = _Snapshot(copies)
    for batch in batches(copies):
        prefetch_related_objects(batch, "skill__project", "project")
    for each in copies:
        vars(each).setdefault("snapshot", shared)
    return copies


def rows_of(issue: Issue, model: type[Row]) -> list[Row]:
    """Oldest first."""
    return list((vars(issue).get("snapshot") or _Snapshot([issue])).table(model)[issue.pk])
