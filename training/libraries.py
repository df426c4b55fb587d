"""Skill libraries with corrections to route: those in a data folder, and one written for this project."""

from dataclasses import dataclass, replace
from pathlib import Path

from tracker.capture.types import Case, SkillCard
from tracker.skillfiles.parse import read_skill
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
    skill = read_skill(path)
    return SkillCard(path.parent.name, skill.description, skill.body)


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


def without_context(routed: Routed, keep_loaded: bool = False) -> Routed:
    loaded = routed.case.loaded if keep_loaded else ()
    return replace(routed, case=replace(routed.case, prev_user="", prev_assistant="", loaded=loaded))


def without_its_skill(routed: Routed) -> Routed:
    """An uncovered case that is as hard as a real one: its neighbours are still there."""
    skills = tuple(card for card in routed.case.skills if card.name != routed.skill)
    loaded = tuple(name for name in routed.case.loaded if name != routed.skill)
    return Routed(replace(routed.case, skills=skills, loaded=loaded), None, routed.library)
