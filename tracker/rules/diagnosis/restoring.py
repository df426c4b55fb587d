"""A rule that an edit took away, and the sentence that would bring it back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tracker.lib.text import clip, one_line
from tracker.models import Skill
from tracker.rules.diagnosis.causes import Cause, Why
from tracker.rules.diagnosis.scene import Reading, Scene
from tracker.rules.lines import Line
from tracker.rules.splitting import is_rule
from tracker.skillfiles import layout
from tracker.skills.past import Edit
from tracker.skills.sayings import Saying, statement
from tracker.skills.shelf import RulesFile

_BULLET = re.compile(r"^\s*(?:>\s*)?(?:(?:[-*+]|\d+[.)])\s+)?")
_PLAIN_BAN = re.compile(r"\b(?:never|always|must|do not|don['’]t)\b", re.IGNORECASE)
_LONGEST = 300


@dataclass(frozen=True, slots=True)
class Removal:
    cause: Cause
    # The file as it was before the edit.
    reading: Reading


def removal(scene: Scene) -> Removal | None:
    """The latest edit that took the rule out of a file that the agent reads."""
    for file in _files_read(scene):
        for edit in scene.library.removals(file):
            if scene.read(file, edit.removed).sayings:
                before = scene.read(file, edit.before)
                said = sorted((each for each in before.sayings if not each.opposes), key=lambda each: -each.closeness)
                if lines := [line_of(before, saying, scene) for saying in said]:
                    return Removal(Cause(Why.REMOVED, _sentence(file, edit), lines, edit.commit), before)
    return None


def line_of(reading: Reading, saying: Saying, scene: Scene) -> Line:
    """The saying as it stands in the file, wrong facts and all."""
    passage = saying.passage
    stale = {fact.line: fact.old for fact in reading.facts}
    old = "\n".join(stale.get(number, line) for number, line in enumerate(passage.source.split("\n"), passage.line))
    note = scene.why_unread(reading.file, passage.end)
    new = passage.source if passage.source != old else ""
    return Line.of(reading.file, replace(passage, source=old), new=new, loaded=not note, note=note)


def best_sentence(readings: list[Reading], exceptions: list[str]) -> str:
    """The person's own wording that stands best alone: an outright rule, close to what they keep saying."""
    sayings = [saying for reading in readings for saying in reading.sayings if not saying.opposes]
    usable = [
        saying
        for saying in sayings
        if is_rule(saying.passage) and saying.passage.kind != "row" and len(saying.passage.text) <= _LONGEST
        if not saying.passage.text.endswith(":")
    ]
    if not usable:
        return ""
    passage = max(usable, key=lambda each: each.closeness + bool(_PLAIN_BAN.search(each.passage.text))).passage
    said = statement(passage)
    text = one_line(_BULLET.sub("", passage.source)) if said == passage.text else said
    text = re.sub(r"\s*<!--.*?-->", "", text)
    if not exceptions:
        return text
    stop = "" if re.search(r"[.!?][*_`]*$", text) else "."
    return f"{text}{stop} The exception is {' and '.join(f'`/{name}`' for name in exceptions)}."


def _files_read(scene: Scene) -> Iterator[RulesFile]:
    """Those that it loaded, and a memory file that it would have if it had not been deleted."""
    files = [reading.file for reading in scene.readings if not scene.why_unread(reading.file, 1)]
    yield from sorted(files, key=lambda file: file.kind != Skill.Kind.MEMORY)
    names = [scene.reader.client.memory_file] if scene.reader else layout.MEMORY_FILES
    for path in (scene.root / name for name in names) if scene.root else ():
        if not path.exists():
            yield RulesFile(path, path.name, Skill.Kind.MEMORY, is_local=True)


def _sentence(file: RulesFile, edit: Edit) -> str:
    day = f" on {edit.at.day} {edit.at:%B %Y}" if edit.at else ""
    if edit.commit:
        return f"Commit {edit.commit} (“{clip(edit.subject, 60)}”) took it out of {file.file}{day}."
    return f"An edit that is in no commit took it out of {file.file}{day}."
