"""Whether a rule is written down already, and whether it was when the person complained."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from tracker.lib.text import one_line
from tracker.models import Project, Skill
from tracker.skills import writable_copy
from tracker.skills.past import text_then
from tracker.skills.readers import usual_readers
from tracker.skills.sayings import Wordings
from tracker.skills.shelf import current_text, shelf_of


@dataclass(frozen=True, slots=True)
class WrittenLine:
    # The key of the file's skill, if it is tracked as one.
    skill: str
    file: str
    line: int
    text: str


def already_written(text: str, project: Project | None, *, limit: int = 3) -> list[WrittenLine]:
    """The closest line of each file that says this rule, memory files first. Words alone decide, so it is quick."""
    wordings = Wordings([text])
    found: list[tuple[bool, float, int, WrittenLine]] = []
    for file in shelf_of(project, usual_readers(project)):
        prose = [saying for saying in wordings.said_in(file.text) if saying.passage.kind != "code"]
        if best := max(prose, key=lambda saying: saying.closeness, default=None):
            line = WrittenLine(file.skill, file.file, best.passage.line, best.passage.text)
            found.append((file.kind != Skill.Kind.MEMORY, -best.closeness, len(found), line))
    return [line for *_, line in sorted(found)[:limit]]


def added_since(skill: Skill, line: str, said_at: datetime, rule: str = "") -> bool:
    """Whether the skill gained `line`, or another line that says `rule`, after that time."""
    copy = writable_copy(skill) if line or rule else None
    path = Path(copy.path) if copy else None
    sayings = Wordings([rule]).said_in(current_text(path)) if path and rule else []
    if not (lines := [*filter(None, [line]), *(saying.passage.source for saying in sayings)]):
        return False
    text = text_then(path, skill.pk, said_at)
    if text is None:
        # Only the file's date is left to go by, which is too little to act on a likeness of words.
        return bool(line) and skill.versions.exists()
    return any(one_line(each) not in one_line(text) for each in lines)
