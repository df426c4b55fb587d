"""LESSONS.md: dated lessons with their measurement. The file is the record; the admin lists what was added to it."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from django.utils import timezone
from filelock import FileLock

from audit.models import Lesson
from correctionloop import home
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.redact import redact
from tracker.lib.text import decode, fingerprint
from tracker.models import Project, Skill, SkillCopy
from tracker.projects import project_roots
from tracker.skillfiles.editing.document import Document
from tracker.skillfiles.editing.files import write_atomically
from tracker.skillfiles.editing.outline import append_block, outline
from tracker.skillfiles.editing.quoting import inline
from tracker.wording import rule_key

FILE_NAME = "LESSONS.md"
NOTES = ("expected", "actual", "why", "fix")
_HEADING = re.compile(r"(?:(\d{4}-\d\d-\d\d)\s*(?:--|[-–—:|])\s*)?(.*)", re.DOTALL)
_BULLET = re.compile(r"\s*[-*+]\s+[*_]*([A-Za-z ]+?)[*_]*:[*_]*\s*(.*)")


@dataclass(frozen=True, slots=True)
class Entry:
    date: str | None
    lesson: str
    # The bullets, by their label in lower case.
    notes: dict[str, str] = field(default_factory=dict)

    @property
    def tags(self) -> list[str]:
        return _split_tags(self.notes.get("tags", ""))


def file_of(project: Project) -> Path:
    """In this machine's checkout of the project."""
    roots = project_roots(project)
    if not roots:
        raise Refusal(f"{project} has no checkout on this machine. Add the lesson on a machine that has one.")
    path = roots[0] / FILE_NAME
    if not path.resolve().is_relative_to(roots[0].resolve()):
        raise Refusal(f"{path} is a link that leaves the project.")
    return path


def list_lessons(path: Path, tag: str = "") -> list[Entry]:
    """`tag` matches any part of a tag, in any case."""
    entries = _entries(decode(_read(path)))
    return [entry for entry in entries if not tag or any(tag.casefold() in own.casefold() for own in entry.tags)]


def add_lesson(
    path: Path, text: str, *, skill: Skill | None = None, score: int | None = None, tags: str = "", **notes: str
) -> Lesson | None:
    """Append it, with the skill's latest total unless `score` is given. None if the file has this lesson already."""
    text = _inert(text)
    if not text:
        raise BadInput("A lesson needs its text.")
    if score is not None and not 5 <= score <= 50:
        raise BadInput(f"The score is a total from 5 to 50, not {score}.")
    path = path.resolve()
    _require_no_skill(path)
    if score is None and skill:
        score = skill.scored_runs.order_by("ran_at", "pk").values_list("total", flat=True).last()
    fields = {name: _inert(notes.get(name, "")) for name in NOTES}
    fields |= {"text": text, "tags": ", ".join(_split_tags(_inert(tags))), "file": str(path)}
    with FileLock(home.private_folder() / "lessons.lock"):
        document = Document.from_bytes(_read(path))
        if rule_key(document.writable(text)) in {rule_key(entry.lesson) for entry in _entries(document.text)}:
            return None
        title = "" if document.text.strip() else "# Lessons\n\n"
        block = title + _markdown(Lesson(skill=skill, score=score, **fields))
        write_atomically(path, append_block(document, block).to_bytes())
    defaults = {"skill": skill, "score": score, "written_on": timezone.localdate(), **fields}
    return Lesson.objects.update_or_create(key=fingerprint(path, rule_key(text)), defaults=defaults)[0]


def _read(path: Path) -> bytes:
    if path.is_dir():
        raise BadInput(f"{path} is a folder. Name the file, such as {path / FILE_NAME}.")
    return path.read_bytes() if path.exists() else b""


def _require_no_skill(path: Path) -> None:
    named_so = path.name.upper() in ("SKILL.MD", "CLAUDE.MD", "AGENTS.MD", "GEMINI.MD")
    if named_so or SkillCopy.objects.filter(machine=home.machine_id(), path=str(path)).exists():
        raise Refusal(f"{path} holds rules, which change only on a GO. Use `record`, then `apply`.")


def _markdown(lesson: Lesson) -> str:
    total = f"({lesson.score}/50)" if lesson.score else ""
    measurement = _inert(f"{lesson.skill_id or ''} {total}")
    bullets = {name.capitalize(): getattr(lesson, name) for name in NOTES}
    bullets |= {"From audit": measurement, "tags": lesson.tags}
    lines = [f"- {label}: {value}" for label, value in bullets.items() if value]
    return "\n".join([f"## {lesson.written_on} -- {lesson.text}", "", *lines])


def _entries(text: str) -> list[Entry]:
    found = outline(text.replace("\xa0", " "))
    headings = [heading for heading in found.headings if re.match(r" *##\s", found.lines[heading.start])]
    ends = [*(heading.start for heading in headings[1:]), len(found.lines)]
    entries = []
    for heading, end in zip(headings, ends, strict=False):
        bullets = filter(None, map(_BULLET.match, found.lines[heading.end : end]))
        date, lesson = _HEADING.findall(heading.title)[0]
        entries.append(Entry(date or None, lesson, {bullet[1].lower(): bullet[2].strip() for bullet in bullets}))
    return entries


def _split_tags(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, (tag.strip() for tag in text.split(",")))))


def _inert(text: str) -> str:
    """Agents load this file, so nothing in it may run."""
    return inline(redact(text))
