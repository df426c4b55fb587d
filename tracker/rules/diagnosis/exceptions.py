"""The person's own commands that ask for the very act, such as a release that commits on the default branch."""

import re

from tracker import predicates
from tracker.predicates.language import listed
from tracker.rules.diagnosis.scene import Scene
from tracker.rules.lines import Line

_SHOWN = 4


def exceptions_to(scene: Scene) -> dict[str, list[Line]]:
    """By the name of each skill that the issue's predicate excuses, its lines that name what the rule forbids."""
    if (data := scene.predicate) is None:
        return {}
    chances = listed(data.get("when") or data.get("broken_if"))
    names = {name for match in chances for excuse in listed(match.get("not")) for name in excuse.get("skill", ())}
    predicate = predicates.parse(data, checked=True)
    subjects = predicate.values("branch") or predicate.values("run")
    named = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, subjects))})(?![\w-])")
    found = {}
    for file in (reading.file for reading in scene.readings):
        if (name := file.skill.partition("@")[0]) in names and subjects:
            numbered = [(number, text) for number, text in enumerate(file.text.split("\n"), 1) if named.search(text)]
            found[name] = [
                Line(file.path, file.file, number, number, text, skill=file.skill) for number, text in numbered[:_SHOWN]
            ]
    return found
