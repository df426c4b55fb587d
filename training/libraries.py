"""Skill libraries with corrections to route: those in a data folder, and one written for this project."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from tracker.capture.types import Case, SkillCard
from training.messages import WRITTEN, example_lines, read_rows


@dataclass(frozen=True)
class Routed:
    case: Case
    skill: str | None
    library: str


def read_libraries(data: Path) -> dict[str, tuple[SkillCard, ...]]:
    folders = sorted(path for path in (data / "skills").iterdir() if path.is_dir())
    return {folder.name: tuple(map(_card, sorted(folder.glob("*/SKILL.md")))) for folder in folders}


def _card(path: Path) -> SkillCard:
    _, header, body = path.read_text(encoding="utf-8").split("---", 2)
    return SkillCard(path.parent.name, str(yaml.safe_load(header).get("description", "")), body)


def real_routes(data: Path) -> list[Routed]:
    libraries = read_libraries(data)
    return [
        Routed(
            Case(
                row["text"],
                prev_user=row["prev_user"],
                prev_assistant=row["prev_assistant"],
                loaded=tuple(row["loaded"]),
                skills=libraries[row["library"]],
            ),
            row["skill"],
            row["library"],
        )
        for row in read_rows(data / "routing.jsonl")
    ]


def written_routes() -> list[Routed]:
    cards: list[SkillCard] = []
    corrections = []
    for line in example_lines("skills.txt"):
        first, second, third = line.removeprefix("- ").split(" | ")
        if line.startswith("- "):
            corrections.append((cards[-1].name, first, second, third))
        else:
            cards.append(SkillCard(first, second, third))
    return [
        Routed(Case(text, prev_user=request, prev_assistant=reply, skills=tuple(cards)), skill, WRITTEN)
        for skill, request, reply, text in corrections
    ]
