from argparse import ArgumentParser
from pathlib import Path

from audit import lessons
from audit.scores.auditing import named_skill
from tracker.lib.checkouts import locate
from tracker.lib.errors import BadInput
from tracker.management.action import Action


class Lesson(Action):
    """Append a dated lesson to LESSONS.md, once, or list its lessons."""

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("text", nargs="?", metavar="TEXT", help="the lesson")
        add("--lesson", metavar="TEXT", help="the same, as a flag")
        add("--file", type=Path, metavar="F", help="default: LESSONS.md at the top of this checkout")
        for name in lessons.NOTES:
            add(f"--{name}", default="", metavar="TEXT")
        add("--skill", metavar="S", help="the skill that was audited")
        add("--score", type=int, metavar="N", help="its total out of 50 (default: its latest run's)")
        add("--tags", default="", metavar="A,B")
        add("--list", action="store_true", help="list the lessons instead")
        add("--tag", default="", help="list those with this in a tag")

    def run(self) -> None:
        options = self.options
        path = options.file or Path(locate(str(Path.cwd())).root) / lessons.FILE_NAME
        texts = [text for text in (options.text, options.lesson) if text is not None]
        if len(texts) + bool(options.list or options.tag) != 1:
            raise BadInput("Give either one lesson, or --list.")
        if texts:
            self._add(path, texts[0])
        else:
            self._list(path)

    def _add(self, path: Path, text: str) -> None:
        options = self.options
        skill = named_skill(options.skill) if options.skill else None
        notes = {name: getattr(options, name) for name in lessons.NOTES}
        added = lessons.add_lesson(path, text, skill=skill, score=options.score, tags=options.tags, **notes)
        if added and added.score is None:
            mend = f"{skill.pk} has no scored run; --score" if skill else "--skill or --score"
            self.command.warn(f"warning: This lesson has no measurement. {mend} gives it one.")
        line = f"Added to {path}." if added else f"{path} has this lesson already; nothing was added."
        self.report({"file": path, "added": added is not None, "score": added and added.score}, [line])

    def _list(self, path: Path) -> None:
        found = lessons.list_lessons(path, self.options.tag)
        listed = [{**each.notes, "date": each.date, "lesson": each.lesson, "tags": each.tags} for each in found]
        lines = [
            f"{each.date or 'undated':<10}  {each.lesson}" + (f"  [{', '.join(each.tags)}]" if each.tags else "")
            for each in found
        ]
        self.report({"file": path, "lessons": listed}, lines or [f"No such lesson in {path}."])
