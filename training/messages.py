"""Labelled messages: the real ones in a data folder, and those written for this project."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tracker.capture.types import Case

EXAMPLES = Path(__file__).parent / "examples"
LABELS = ("none", "once", "lasting")
TRAINING_OWNERS = frozenset({"entireio", "specstoryai", "armelhbobdad"})
WRITTEN = "(written)"


@dataclass(frozen=True)
class Example:
    case: Case
    label: str
    owner: str = WRITTEN
    # For a lasting correction: a habit for any work; lasting to any careful reader; the rule in one sentence.
    general: bool = False
    sure: bool = True
    rule: str = ""

    @property
    def lasting(self) -> bool:
        return self.label == "lasting"


def read_rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def real_examples(data: Path) -> list[Example]:
    return [
        Example(
            Case(
                text=row["text"],
                kind=row["kind"],
                prev_user=row["prev_user"] or "",
                prev_assistant=row["prev_assistant"] or "",
                prev_tools=tuple(row["prev_tools"]),
                loaded=tuple(row["active_skills"]),
                interrupted=row["interrupted"],
                rejected_tool=row["rejected_tool"],
            ),
            label=row["label"],
            owner=row["repo"].split("/")[0],
            general=row.get("scope") == "general",
            sure=row.get("sure", True),
            rule=row.get("rule", ""),
        )
        for row in read_rows(data / "messages.jsonl")
    ]


def example_lines(name: str) -> list[str]:
    lines = (EXAMPLES / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("# ")]


def written_examples(language: str = "english") -> list[Example]:
    """One file a label, one message a line. `general.txt` holds the lasting habits for any work."""
    return [
        Example(Case(text), label="lasting" if name == "general" else name, general=name == "general")
        for name in (*LABELS, "general")
        if (EXAMPLES / language / f"{name}.txt").exists()
        for text in example_lines(f"{language}/{name}.txt")
    ]
