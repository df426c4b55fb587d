"""A client's JSON settings, in which several top-level members change in one write."""

from pathlib import Path
from typing import Any

from tracker.agents.install.json_text import JsonObject
from tracker.agents.install.plan import Step, TextFile
from tracker.lib.errors import Refusal


class SettingsFile:
    def __init__(self, path: Path, *, comments: bool = False, private: bool = False) -> None:
        self.path, self.file, self._comments = path, TextFile(path, private=private), comments
        self._summaries: list[str] = []
        self._read(self.file.text)

    @property
    def value(self) -> dict[str, Any]:
        return self._document.value

    def member(self, name: str) -> dict[str, Any]:
        found = self.value.get(name, {})
        if not isinstance(found, dict):
            raise self.unusable(f'"{name}" must be an object')
        return found

    def change(self, name: str, value: dict[str, Any], summary: str) -> None:
        """An empty value takes the member out."""
        if value == self.member(name):
            return
        try:
            self._read(self._document.with_member(name, value) if value else self._document.without_member(name))
        except ValueError as error:
            raise self.unusable(error) from error
        self._summaries.append(summary)

    def steps(self) -> list[Step]:
        return self.file.write(self._text, f"{' and '.join(self._summaries)} in {self.path}") if self._summaries else []

    def unusable(self, cause: object) -> Refusal:
        return Refusal(f"{self.path} cannot be used: {cause}. Nothing was changed.")

    def _read(self, text: str) -> None:
        try:
            self._text, self._document = text, JsonObject(text, comments=self._comments)
        except ValueError as error:
            raise self.unusable(error) from error
