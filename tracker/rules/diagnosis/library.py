"""What the diagnoses of one project's issues share, so that each file and its history is read once."""

from functools import cache
from pathlib import Path

from tracker.loading import Client, Loaded, loaded_by
from tracker.models import Project
from tracker.projects import project_roots
from tracker.rules.facts import Repository, StaleFact, mended, stale_facts
from tracker.rules.hooks import existing_hooks
from tracker.skills import writable_copy
from tracker.skills.past import Edit, removals
from tracker.skills.readers import Reader, usual_readers
from tracker.skills.shelf import RulesFile, shelf_of


class Library:
    """A snapshot: make a new one after any file may have changed."""

    def __init__(self, project: Project | None) -> None:
        self.project = project
        self.roots = project_roots(project) if project else []
        self.root = self.roots[0] if self.roots else None
        self.repository = Repository(self.root) if self.root else None
        self.usual_readers = usual_readers(project)
        self.hooks = existing_hooks(self.root)
        self.files, self.loaded = cache(self._files), cache(self._loaded)
        self.copy_of = cache(writable_copy)
        self.checked, self.removals = cache(self._checked), cache(self._removals)

    def _files(self, reader: Reader | None) -> dict[RulesFile, str]:
        return {file: file.text for file in shelf_of(self.project, [reader] if reader else [])}

    def _loaded(self, reader: Reader | None) -> dict[Path, Loaded]:
        """By real path. With no client known, what any of them loads."""
        readers = [reader] if reader else [Reader(client) for client in Client]
        files = (loaded_by(each.client, self.root or Path.home(), profile=each.profile) for each in readers)
        return {file.path.resolve(): file for listed in files for file in listed}

    def _checked(self, file: RulesFile, text: str) -> tuple[list[StaleFact], str]:
        """The text's wrong facts, and the text with them mended."""
        facts = stale_facts(text, self.repository, file.path.parent) if self.repository and file.is_local else []
        return facts, mended(text, facts)

    def _removals(self, file: RulesFile) -> list[Edit]:
        return list(removals(file.path, file.skill))
