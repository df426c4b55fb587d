"""Skill libraries with corrections to route: those in a data folder, and one written for this project."""

import random
import re
from dataclasses import dataclass, replace
from pathlib import Path

from tracker.judges.types import Case, SkillCard
from tracker.skillfiles.parse import read_skill
from training.messages import WRITTEN, Example, example_lines, read_rows, without_refrains, written_examples


@dataclass(frozen=True)
class Routed:
    case: Case
    skill: str | None
    library: str
    weight: float = 1.0
    # It has no record of which skills were loaded, so training makes one up.
    invent_loads: bool = False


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
        Routed(
            Case(text, prev_user=request, prev_assistant=reply, skills=tuple(cards)),
            skill,
            WRITTEN,
            weight=1.5,
            invent_loads=True,
        )
        for skill, request, reply, text in corrections
    ]


def stray_habits() -> list[Routed]:
    """Habits for any work, said while some skill happens to be loaded. They belong to none."""
    chance, routes = random.Random(0), written_routes()
    strays = []
    for example in written_examples():
        if example.general:
            during = chance.choice(routes)
            case = Case(example.case.text, prev_user="go on", loaded=(during.skill or "",), skills=during.case.skills)
            strays.append(Routed(case, None, WRITTEN, weight=0.3))
    return strays


def routes_from_messages(examples: list[Example], data: Path) -> list[Routed]:
    """Real corrections, far messier than the routing cases, labelled by what their reference rule is about."""
    libraries = read_libraries(data)
    topics = [line.split(" | ") for line in example_lines("topics.txt")]
    routes = []
    for example in without_refrains([example for example in examples if example.rule]):
        for library, cards in libraries.items():
            about = (skill for name, skill, words in topics if name == library and re.search(words, example.rule, re.I))
            skill = next(about, "unsure")
            if skill != "unsure" and (example.case.prev_user or example.case.prev_assistant):
                case = replace(example.case, skills=cards)
                covered = skill != "none"
                routes.append(Routed(case, skill if covered else None, library, 0.5 if covered else 0.05, True))
    return routes


def without_context(routed: Routed, keep_loaded: bool = False) -> Routed:
    loaded = routed.case.loaded if keep_loaded else ()
    return replace(routed, case=replace(routed.case, prev_user="", prev_assistant="", loaded=loaded))


def without_its_skill(routed: Routed) -> Routed:
    """An uncovered case that is as hard as a real one: its neighbours are still there."""
    skills = tuple(card for card in routed.case.skills if card.name != routed.skill)
    loaded = tuple(name for name in routed.case.loaded if name != routed.skill)
    return Routed(replace(routed.case, skills=skills, loaded=loaded), None, routed.library)
