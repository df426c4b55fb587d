"""The files that there are, and which of them the agent had when it was corrected."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from tracker import watches
from tracker.issues.snapshots import rows_of
from tracker.loading import Loaded, real_file
from tracker.loading.clients import OVERRIDE
from tracker.models import Correction, Issue, Project, Skill, SkillUse
from tracker.predicates.plain import from_words
from tracker.projects import surviving
from tracker.rules.diagnosis.library import Library
from tracker.rules.facts import StaleFact
from tracker.skills.homes import lasting_file
from tracker.skills.readers import Reader, paths_behind, readers_behind
from tracker.skills.sayings import Saying, Wordings
from tracker.skills.shelf import NOTE, RulesFile, shown
from tracker.watches.drafting.exceptions import with_own_exceptions

_CORRECTIONS = 50
_WORDINGS = 4
_ON_USE = {
    Skill.Kind.SKILL: "A skill that was not loaded then.",
    Skill.Kind.COMMAND: "Read only when this command is run.",
    Skill.Kind.SUBAGENT: "Read only by this subagent.",
}


@dataclass(frozen=True, slots=True)
class Reading:
    """One file, held against the rule and the repository."""

    file: RulesFile
    facts: list[StaleFact]
    # Found in the text with its facts mended, so that "never commit to main" answers "not on master".
    sayings: list[Saying]


class Scene:
    def __init__(self, issue: Issue, library_of: Callable[[Project | None], Library]) -> None:
        self.issue = issue
        self.corrections = rows_of(issue, Correction)[::-1][:_CORRECTIONS]
        heard_in = Counter(correction.project for correction in self.corrections if correction.project)
        project = issue.skill.project or issue.project or next((each for each, _ in heard_in.most_common(1)), None)
        self.library = library_of(surviving(project) if project else None)
        self.root = self.library.root
        self.paths = paths_behind(self.corrections, self.library.roots)
        readers = readers_behind(self.corrections) or self.library.usual_readers
        self.reader: Reader | None = next((reader for reader, _ in readers.most_common(1)), None)
        said = Counter(correction.title for correction in self.corrections)
        titles = [title for title, _ in said.most_common(_WORDINGS)]
        self.wordings = Wordings([issue.title, issue.expected, issue.written_rule, *titles], meaning=True)

    @property
    def last_heard(self) -> datetime | None:
        return self.corrections[0].said_at if self.corrections else self.issue.filed_at

    @property
    def agent(self) -> str:
        return self.reader.client.label if self.reader else "the agent"

    @cached_property
    def predicate(self) -> dict[str, Any] | None:
        """The issue's own, else the plain form of its words. No conversation is read for it."""
        if watch := watches.watch_of(self.issue):
            return dict(watch.predicate)
        plain = next(filter(None, map(from_words, self.wordings.texts)), None)
        return with_own_exceptions(plain.data, self.issue.skill) if plain else None

    @cached_property
    def own_file(self) -> RulesFile | None:
        """The file that a change for this issue goes to."""
        skill, copy = self.issue.skill, self.library.copy_of(self.issue.skill)
        if copy is None:
            return None
        path = lasting_file(copy, [self.issue])
        return RulesFile(path, shown(path, self.root), skill.kind, skill.pk, copy.project_id is not None)

    @cached_property
    def readings(self) -> list[Reading]:
        files, own = self.library.files(self.reader), self.own_file
        if own and all(file.path != own.path for file in files):
            real = real_file(own.path)
            files = {file: text for file, text in files.items() if file.path.resolve() != real} | {own: own.text}
        return [self.read(file, text) for file, text in files.items()]

    def read(self, file: RulesFile, text: str) -> Reading:
        facts, right = self.library.checked(file, text)
        return Reading(file, facts, self.wordings.found_in(right))

    @property
    def loaded(self) -> dict[Path, Loaded]:
        return self.library.loaded(self.reader)

    def why_unread(self, file: RulesFile, line: int) -> str:
        """Empty if the agent had that line."""
        if file.kind in _ON_USE:
            # That some subagent ran does not make its file the corrected agent's.
            is_its_own = file.kind != Skill.Kind.SUBAGENT or file.skill == self.issue.skill_id
            return "" if is_its_own and self._was_used(file.skill) else _ON_USE[Skill.Kind(file.kind)]
        if file.kind == NOTE:
            return "An auto-memory note: only its line in the index is sent."
        loaded = self.loaded.get(file.path.resolve())
        if loaded is None and self.own_file and file.path == self.own_file.path:
            # A generator's source reaches the agent through the file that is made from it.
            copy = self.library.copy_of(self.issue.skill)
            loaded = self.loaded.get(Path(copy.path).resolve()) if copy and file.path.name != OVERRIDE else None
        if loaded is None:
            is_hidden = file.path.name == "AGENTS.md" and file.path.with_name(OVERRIDE).resolve() in self.loaded
            return (
                f"{OVERRIDE} hides it."
                if is_hidden
                else f"{self.agent[0].upper()}{self.agent[1:]} does not load this file."
            )
        if not loaded.applies_to(self.paths):
            return f"Loaded only after the agent has touched {', '.join(loaded.globs)}."
        is_cut = loaded.cut is not None and len("\n".join(file.text.split("\n")[:line]).encode()) > loaded.cut
        return f"Past the {loaded.cut:,} bytes of this file that {self.agent} reads." if is_cut else ""

    def _was_used(self, skill: str) -> bool:
        """In most of the conversations. With none to go by, the issue's own skill was, unless it never fired."""
        conversations = {correction.conversation_id for correction in self.corrections} - {None}
        if not conversations:
            return skill == self.issue.skill_id and self.issue.gap != "not_fired"
        return 2 * self._uses[skill] > len(conversations)

    @cached_property
    def _uses(self) -> Counter[str]:
        said_at = {correction.conversation_id: correction.said_at for correction in reversed(self.corrections)}
        uses = SkillUse.objects.filter(conversation__in=[key for key in said_at if key], skill__isnull=False)
        rows = uses.values_list("skill", "conversation", "used_at")
        return Counter(skill for skill, _ in {(skill, key) for skill, key, at in rows if at <= said_at[key]})
