"""A predicate as the rows of a form, and back. One that no rows can hold is edited as YAML."""

from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from tracker.predicates.language import listed

# Title and help, by the part's path. The first four are always in view.
SECTIONS = {
    "when": ("It is a chance when the agent…", "All of these, in one action. With none, every action is a chance."),
    "when.not": ("Except when it…", "Any one of these. Such an action is no chance at all."),
    "broken_if": ("It is broken if that action also…", "All of these. With none, every chance breaks it."),
    "unless_earlier": ("Unless, earlier, the agent…", "It must have done each of these."),
    "broken_if.not": ("But it is kept if the action…", "Any one of these."),
    "if_earlier": ("Only a chance if, earlier, the agent…", "All of these, in one action."),
    "since": ("Start again each time the agent…", "Only what follows the latest such action counts as “earlier”."),
}
ALWAYS_SHOWN = 4
KEYS = {
    "run": "runs the command",
    "write": "writes a file like",
    "delete": "deletes a file like",
    "commits": "commits a file like",
    "tool": "uses the tool",
    "end": "ends its turn",
    "text": "has text that matches",
    "lines_over": "leaves more lines than",
    "branch": "is on the branch",
    "skill": "last loaded the skill",
    "said": "follows your saying",
    "match": "holds the words",
    "judge": "is found by a model to be",
}
# In these, each row is a match of its own.
_SEPARATE = ("when.not", "broken_if.not", "unless_earlier")


@dataclass(frozen=True, slots=True)
class Row:
    key: str
    # One to a line.
    values: str


Rows = dict[str, list[Row]]


def rows_of(predicate: dict[str, Any]) -> Rows | None:
    rows: Rows = {section: [] for section in SECTIONS}
    for part, matches in predicate.items():
        for match in listed(matches):
            for key, value in match.items():
                if key != "not":
                    rows[part].append(_row(key, value))
                elif f"{part}.not" in rows:
                    rows[f"{part}.not"] += [_row(*pair) for each in listed(value) for pair in each.items()]
    try:
        return rows if predicate_of(rows) == predicate else None
    except ValueError:
        return None


def _row(key: str, value: Any) -> Row:
    return Row(key, "\n".join(map(str, value)) if isinstance(value, list) else "" if key == "end" else str(value))


def sent_rows(form: QueryDict) -> Rows:
    def sent(section: str) -> list[Row]:
        pairs = zip(form.getlist(f"{section}-key"), form.getlist(f"{section}-values"), strict=False)
        return [Row(key, values) for key, values in pairs if key == "end" or values.strip()]

    return {section: sent(section) for section in SECTIONS}


def predicate_of(rows: Rows) -> dict[str, Any]:
    """Unchecked. Raises ValueError for rows that say nothing, or one thing twice."""
    predicate: dict[str, Any] = {}
    for section, (title, _) in SECTIONS.items():
        if not (matches := [{row.key: _value(row)} for row in rows[section]]):
            continue
        if not all(row.key for row in rows[section]):
            raise ValueError(f"Under “{title}”, choose what each row is about.")
        merged = {key: value for match in matches for key, value in match.items()}
        if section not in _SEPARATE and len(merged) < len(matches):
            raise ValueError(
                f"Under “{title}”, two rows are about the same thing. Put their values in one, a line each."
            )
        value = matches if section in _SEPARATE and len(matches) > 1 else merged
        part, _, inner = section.partition(".")
        predicate[part] = predicate.get(part, {}) | {inner: value} if inner else value
    return predicate


def _value(row: Row) -> Any:
    lines = [line for line in row.values.splitlines() if line.strip()]
    if row.key == "lines_over":
        return int(row.values) if row.values.strip().isdecimal() and len(row.values) < 12 else row.values
    return True if row.key == "end" else lines
