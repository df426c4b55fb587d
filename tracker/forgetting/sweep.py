"""Erases words from the rows of any model, so that a table added later is covered too."""

from typing import Any

from django.db import models
from django.db.models import QuerySet

from tracker.lib.eraser import Eraser
from tracker.models import Proposal, ProposalItem
from tracker.storage.tables import each

# Columns and JSON keys that name or locate something. Rewriting one would break what it points to.
NAMES = frozenset(
    {"path", "real_path", "root", "main_root", "relative_path", "checkout", "folder", "delegate", "address", "cwd"}
    | {"id", "native_id", "forked_from", "object_id", "external_id", "remote", "names", "sessions", "file", "source"}
    | {"name", "folder_name", "declared_name", "skill", "loaded", "scope", "kind", "gap", "priority", "marker"}
    | {"at", "times", "settings", "judge", "model", "origin", "task_path", "password", "session_data"}
)
# Shorter text columns hold keys and states.
SHORTEST_PROSE_COLUMN = 100


def sweep(rows: QuerySet[Any], eraser: Eraser) -> int:
    """Returns how many rows held the words."""
    if not (fields := _prose_fields(rows.model)):
        return 0
    swept = 0
    for row in each(rows):
        erased = {field: _erased(getattr(row, field.name), eraser) for field in fields}
        changes = {
            field.name: value[: field.max_length] if field.max_length and value else value
            for field, value in erased.items()
            if value != getattr(row, field.name)
        }
        if changes:
            swept += 1
            stored = rows.model._base_manager.filter(pk=row.pk)
            stored.delete() if _is_spoilt(row, changes) else stored.update(**changes)
    return swept


def names_holding(model: type[models.Model], eraser: Eraser) -> list[str]:
    """The columns that a sweep leaves alone and that hold the words."""
    columns = [field.name for field in _text_fields(model) if field.name in NAMES or field.name == "skill_name"]
    return [
        f"{model._meta.db_table}.{column}"
        for column in columns
        if any(eraser.finds(str(value)) for value in model._base_manager.values_list(column, flat=True))
    ]


def _is_spoilt(row: models.Model, changes: dict[str, Any]) -> bool:
    """A draft must not write the mark into a skill, and a saved line with a hole in it would look deleted."""
    if isinstance(row, Proposal):
        return row.awaits_save and bool({"before", "after", "diff", "other_files"} & set(changes))
    return isinstance(row, ProposalItem) and bool({"added", "edits"} & set(changes))


def _erased(value: Any, eraser: Eraser) -> Any:
    if isinstance(value, str):
        return eraser.erase(value)
    if isinstance(value, dict):
        return {key: item if key in NAMES else _erased(item, eraser) for key, item in value.items()}
    return [_erased(item, eraser) for item in value] if isinstance(value, list) else value


def _text_fields(model: type[models.Model]) -> list[Any]:
    kinds = models.CharField | models.TextField | models.JSONField
    return [field for field in model._meta.concrete_fields if isinstance(field, kinds)]


def _prose_fields(model: type[models.Model]) -> list[Any]:
    return [
        field
        for field in _text_fields(model)
        if not (field.unique or field.choices or field.name in NAMES)
        and (field.max_length or SHORTEST_PROSE_COLUMN) >= SHORTEST_PROSE_COLUMN
    ]
