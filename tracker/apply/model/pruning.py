"""Asks which lines of a file can be merged, removed or moved."""

from typing import Any

from tracker.apply.model.requests import filled, request
from tracker.llm import Model
from tracker.llm.schemas import INTEGER, STRING, array, choice, record
from tracker.skillfiles.editing.rules import without_markers

MERGE, REMOVE, MOVE = "merge", "remove", "move"
_LINES = record(first=INTEGER, last=INTEGER)
_STEP = record(
    action=choice(MERGE, REMOVE, MOVE), lines=array(_LINES), text=STRING, title=STRING, paths=array(STRING), why=STRING
)


def ask_for_steps(model: Model, name: str, text: str, **evidence: Any) -> list[dict[str, Any]]:
    """Raises ModelError."""
    numbered = [f"{number}: {line}" for number, line in enumerate(without_markers(text).split("\n"), 1) if line.strip()]
    asked = request("prune", record(steps=array(_STEP)), name=name, file=numbered, **filled(**evidence))
    return list(model.ask(asked)["steps"])
