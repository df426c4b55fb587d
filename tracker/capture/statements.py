"""A correction that is stated outright, and a file of them."""

from dataclasses import dataclass, field, fields
from math import isnan
from typing import Any

from tracker.lib.errors import BadInput
from tracker.lib.json_rows import NotJson, json_rows
from tracker.lib.text import clip, decode, storable
from tracker.models import Issue
from tracker.models.issues import Kind, Priority
from tracker.wording import words

CHOICES = {
    "kind": Kind.values,
    "type": Issue.EntryType.values,
    "priority": Priority.values,
    "rule_class": Issue.RuleClass.values,
}


@dataclass(frozen=True)
class Statement:
    """The fields are also the keys of `record --file`, where `rule_class` is spelled `class`."""

    text: str
    skill: str = ""
    task: str = ""
    key: str = ""
    agent: str = ""
    title: str = ""
    kind: str = ""
    cause: str = ""
    type: str = ""
    area: str = ""
    priority: str = ""
    rule_class: str = ""
    model: str = ""
    effort: str = ""
    verification: str = ""
    rollback: str = ""
    files: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        for name, value in list(vars(self).items()):
            if isinstance(value, str):
                object.__setattr__(self, name, storable(value))
        if not words(self.text):
            raise BadInput("The correction's text is empty.")
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in ("", *allowed):
                raise BadInput(f"{name.removeprefix('rule_')} must be one of: {', '.join(allowed)}.")


_KEYS = {each.name.removeprefix("rule_"): each.name for each in fields(Statement)}


def parse_statements(raw: bytes, source: str, warnings: list[str] | None = None) -> list[Statement]:
    """JSON Lines, or a list. One bad line refuses them all."""
    statements, unknown = [], set[str]()
    for number, row in json_rows(decode(raw)):
        try:
            entry = _entry(row)
            statements.append(_statement(entry))
        except BadInput as error:
            raise BadInput(f"{source}, line {number}: {error} Nothing was recorded.") from error
        unknown |= entry.keys() - _KEYS
    if unknown and warnings is not None:
        warnings.append(f"{source}: unknown keys were left out: {clip(', '.join(sorted(unknown)), 200)}.")
    return statements


def _entry(row: Any) -> dict[str, Any]:
    if isinstance(row, NotJson):
        raise BadInput(f"{row}.")
    entry = {key.strip().lower(): value for key, value in row.items()} if isinstance(row, dict) else {}
    if not isinstance(entry.get("text"), str):
        raise BadInput('expected an object with a "text".')
    return entry


def _statement(entry: dict[str, Any]) -> Statement:
    values: dict[str, Any] = {}
    for key, name in _KEYS.items():
        value = entry.get(key)
        if name == "files" and value:
            values[name] = [str(item) for item in (value if isinstance(value, list) else [value])]
        elif isinstance(value, list | dict) and value:
            raise BadInput(f'"{key}" must be text.')
        elif isinstance(value, float):
            # A data frame saves task 12 as 12.0, and no task as NaN.
            values[name] = str(value).removesuffix(".0") if not isnan(value) else ""
        elif value not in (None, "", []):
            values[name] = str(value).strip().lower() if name in CHOICES else str(value).strip()
    return Statement(**{"text": "", **values})
